import { InputError, messageOf } from "../../records/errors.js";
import { openZip } from "../zip.js";
import { chooseHeader, type Header, isBlank, LINES_SEARCHED, titleWarning } from "./header.js";
import type { TableOptions, TableRow } from "./table-row.js";

const SAVE_AGAIN = "Save the table as .xlsx, with no password, or as CSV.";
const ERROR = /<c r="([A-Z]+)(\d+)"[^>]* t="e"[^>]*>(?:<f[^<]*(?:<\/f>)?)?<v>([^<]*)/g;
const UNSAVED_FORMULA =
  /<c r="([A-Z]+)(\d+)"(?![^>]* t="str")[^>]*><f[^>]*>(?:([^<]*)<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

interface Worksheet {
  name: string;
  rows: string[][];
}

/** The rows of an .xlsx file's worksheet whose header fits best. Cells are text, as they would be in its CSV. */
export async function* workbookRows(path: string, options: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const texts = await worksheetTexts(path);
  const sheets = await readWorksheets(path);
  const header = chooseHeader(sheets.map(candidatesIn), options.expected);
  if (!header) return;
  const { names: headers, line: headerLine, sheet } = header;
  const others = sheets.filter((other) => other !== sheet && other.rows.length > 0).map(({ name }) => `"${name}"`);
  if (others.length > 0) {
    options.warn(`${path}: only the worksheet "${sheet.name}" is read, and not ${others.join(", ")}.`);
  }
  if (restoreValueless(sheet, texts[sheets.indexOf(sheet)] ?? "") > 0) {
    options.warn(`${path}: formulas with no saved result are read as text. To get results, save it in a spreadsheet.`);
  }
  if (header.titles > 0) options.warn(titleWarning(path, header));
  yield sheet.rows
    .map((cells, at) => ({ headers, cells, line: at + 1, headerLine }))
    .filter(({ cells, line }) => line > headerLine && !cells.every(isBlank));
}

/** The XML of each worksheet, in order. All parts are unpacked here first, since the library sets no limit on size. */
async function worksheetTexts(path: string): Promise<string[]> {
  const zip = await openZip(path);
  const parts = new Map<string, string>();
  try {
    for (const name of zip.names) if (/\.(xml|rels)$/.test(name)) parts.set(name, await zip.readText(name));
  } finally {
    zip.close();
  }
  const workbook = parts.get("xl/workbook.xml");
  if (workbook === undefined) throw notXlsx(path);
  const links = parts.get("xl/_rels/workbook.xml.rels")?.split("<") ?? [];
  return [...workbook.matchAll(/<(?:\w+:)?sheet [^>]*:id="([^"]+)"/g)].flatMap(([, id]) => {
    const link = links.find((tag) => tag.includes(` Id="${id}"`)) ?? "";
    return parts.get(`xl/${/Target="[^"]*(worksheets\/[^"]+)"/.exec(link)?.[1]}`) ?? [];
  });
}

/**
 * The library reads an error such as #REF!, and a formula with no saved result, as an empty cell, which would pass for
 * a failed verdict. This gives them their text, and returns how many such formulas there are.
 */
function restoreValueless({ rows }: Worksheet, xml: string): number {
  const restore = ([, letters = "", line, text = ""]: RegExpMatchArray, lead: string): void => {
    const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
    const cells = rows[Number(line) - 1];
    if (!cells || column > cells.length) return;
    cells[column - 1] = lead + text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);
  };
  for (const error of xml.matchAll(ERROR)) restore(error, "");
  const formulas = [...xml.matchAll(UNSAVED_FORMULA)];
  for (const formula of formulas) restore(formula, "=");
  return formulas.length;
}

export function notXlsx(path: string): InputError {
  return new InputError("this is an archive, or a workbook that is not a plain .xlsx", {
    place: path,
    fix: SAVE_AGAIN,
  });
}

async function readWorksheets(path: string): Promise<Worksheet[]> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  try {
    const sheets = await readWorkbook(path, { trim: false, parseNumber: numberText });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellText)) }));
  } catch (cause) {
    throw new InputError(`this workbook cannot be read (${messageOf(cause)})`, { place: path, fix: SAVE_AGAIN, cause });
  }
}

/** Excel shows 15 digits and stores 17, so its 0.3 may be 0.30000000000000004. An integer may be an id, and stays. */
function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)));
}

function cellText(cell: unknown): string {
  return cell instanceof Date ? (cell.toJSON() ?? "").replace("T00:00:00.000Z", "") : String(cell ?? "");
}

function candidatesIn(sheet: Worksheet): (Header & { sheet: Worksheet })[] {
  return sheet.rows
    .slice(0, LINES_SEARCHED)
    .map((cells, at) => ({ names: cells.map((cell) => cell.trim()), line: at + 1, sheet }))
    .filter(({ names }) => !names.every(isBlank))
    .map((row, titles) => ({ ...row, titles }));
}
