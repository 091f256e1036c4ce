import type { InputError, Warn } from "../records/errors.js";
import { type Answer, FAULTS, type Fault } from "../records/labels/label.js";
import { FORMAT_VERSION } from "../records/package-files.js";
import { suggest } from "../records/suggest.js";
import { asNumber, badCell, isMissing, textIn } from "./tables/cells.js";
import { readTable, TableError } from "./tables/read-table.js";
import { plainName, type TableRow } from "./tables/table-row.js";
import { csvText } from "./tables/write-csv.js";
import { workbookBytes } from "./tables/write-workbook.js";
import { replaceFile } from "./write-file.js";

export interface LabelRow extends Answer {
  /** A blind id, or an item. */
  id: string;
  annotator?: string;
  /** Whether the table shows a ground truth beside the plan. */
  sawGroundTruth: boolean;
  /** Null if the table does not say, or a spreadsheet has rewritten the time. */
  sheetExportedAt: string | null;
  line: number;
}

export interface LabelTableOptions {
  warn: Warn;
  onInvalid(error: InputError): void;
}

/** The names that each column may have, the likeliest first. */
const COLUMNS = {
  id: ["id", "item"],
  label: ["label", "pass", "verdict"],
  annotator: ["annotator", "labeller", "labeler", "rater"],
  faults: ["faults", "fault"],
  note: ["note", "notes", "comment"],
  groundTruth: ["groundtruth"],
  exportedAt: ["exportedat"],
  formatVersion: ["formatversion"],
};
const LABELS = "Write pass, fail or unsure.";
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const UNSURE = /^(unsure|not sure|u|\?|skip(ped)?)$/i;
const FAULT_WORDS = new RegExp(FAULTS.map((fault) => fault.replace("_", "[\\s_-]*")).join("|"), "gi");

/** Gives each row that has a label, and returns how many have none. An `InputError` from `onRow` gets the row's place. */
export async function readLabelTable(
  path: string,
  options: LabelTableOptions,
  onRow: (row: LabelRow) => void,
): Promise<number> {
  let [blank, hasLabels] = [0, false];
  await readTable(path, { ...options, expected: Object.values(COLUMNS).flat() }, (row) => {
    const cell = (field: keyof typeof COLUMNS): string | undefined => cellOf(row, field, path);
    hasLabels ||= columnOf(row, "label") >= 0;
    if (row.headerLine !== undefined && (!hasLabels || columnOf(row, "id") < 0)) throw noColumns(path);
    checkVersion(cell("formatVersion"), path);
    const [id, label, faults, note = ""] = [cell("id"), cell("label"), faultsIn(cell("faults")), cell("note")];
    if (isMissing(label)) {
      if (faults.length > 0 || note !== "")
        throw badCell("label", undefined, "is empty, beside faults or a note", LABELS);
      blank++;
      return undefined;
    }
    const pass = passIn(label);
    if (id === undefined) throw badCell("id", undefined, "is empty", "Keep the id column as it was exported.");
    if (faults.length > 0 && pass !== false) throw badCell("label", label, "has faults", "Only a fail has faults.");
    const sawGroundTruth = cell("groundTruth") !== undefined;
    const sheetExportedAt = cell("exportedAt")?.match(ISO_TIME)?.[0] ?? null;
    onRow({ id, annotator: cell("annotator"), pass, faults, note, sawGroundTruth, sheetExportedAt, line: row.line });
    return undefined;
  });
  if (!hasLabels) throw noColumns(path);
  return blank;
}

function columnOf({ headers }: TableRow, field: keyof typeof COLUMNS): number {
  const plain = headers.map(plainName);
  return COLUMNS[field].map((name) => plain.indexOf(name)).find((at) => at >= 0) ?? -1;
}

function cellOf(row: TableRow, field: keyof typeof COLUMNS, path: string): string | undefined {
  const at = columnOf(row, field);
  const name = plainName(row.headers[at] ?? "");
  if (at >= 0 && row.headers.filter((header) => plainName(header) === name).length > 1) {
    throw new TableError(`there are two columns called "${name}"`, {
      place: path,
      fix: "Give each label a row of its own.",
    });
  }
  // The quote is the one that kept a spreadsheet from running the text as a formula.
  return textIn(row.cells[at], field)?.replace(/^'(?=[=+\-@＝＋－＠])/, "");
}

/** Refuses a sheet of another format version. A table that the user made has no version, and is accepted. */
function checkVersion(version: string | undefined, place: string): void {
  if (version === undefined || asNumber(version) === FORMAT_VERSION) return;
  throw new TableError(`this sheet has the format version ${version}, and this voirdire reads ${FORMAT_VERSION}`, {
    place,
    fix: "Upgrade voirdire, or keep that column as it was exported.",
  });
}

function passIn(typed: string): boolean | null {
  const label = typed.normalize("NFKC").replace(/(?<=[a-z])\.$/i, "");
  if (UNSURE.test(label)) return null;
  const number = /^[pf]$/i.test(label) ? Number(/p/i.test(label)) : asNumber(label);
  if (number !== 0 && number !== 1) throw badCell("label", typed, "is not known", LABELS);
  return number === 1;
}

function faultsIn(text: string | undefined): Fault[] {
  if (isMissing(text)) return [];
  const named = text.match(FAULT_WORDS)?.map(plainName) ?? [];
  const other = text
    .replace(FAULT_WORDS, ",")
    .split(/[,;|/&+\n]|\band\b/)
    .find((word) => word.trim() !== "");
  if (other !== undefined)
    throw badCell("fault", other.trim(), "is not a metric or a kind of fault", suggest(other.trim(), FAULTS));
  return FAULTS.filter((fault) => named.includes(plainName(fault)));
}

function noColumns(path: string): TableError {
  return new TableError('this table needs a column "id" (or "item"), a column "label", and a row below them', {
    place: path,
    fix: 'Start from the sheet that "voirdire label --export" writes.',
  });
}

export interface SheetRow {
  id: string;
  annotator: string;
  answer: Answer | undefined;
  /** What the annotator reads, by column. */
  shown: Record<string, string>;
}

/** Excel takes 32,767 characters in a cell, and spills the rest over the rows below. */
const LONGEST_CELL = 32_000;

/**
 * Writes .xlsx if the path ends so, and otherwise CSV, whose byte order mark tells Excel that it is UTF-8. A column that
 * is empty throughout is left out. Text that is too long for a cell goes on in the next: `calls`, `calls 2` and so on.
 */
export async function writeLabelSheet(path: string, rows: SheetRow[], exportedAt: string): Promise<void> {
  const shownColumns = Object.keys(rows[0]?.shown ?? {}).flatMap((name) => {
    const parts = rows.map(({ shown }) => cellsFor(shown[name] ?? ""));
    const length = parts.reduce((most, cells) => Math.max(most, cells.length), 0);
    return Array.from({ length }, (_, at) => ({
      name: at === 0 ? name : `${name} ${at + 1}`,
      cells: parts.map((cells) => cells[at] ?? ""),
    }));
  });
  const lines = rows.map(({ id, annotator, answer }, at) => [
    id,
    annotator,
    answer ? (answer.pass === null ? "unsure" : answer.pass ? "pass" : "fail") : "",
    answer?.faults.join(", ") ?? "",
    answer?.note ?? "",
    ...shownColumns.map(({ cells }) => cells[at] ?? ""),
    exportedAt,
    String(FORMAT_VERSION),
  ]);
  const shownNames = shownColumns.map(({ name }) => name);
  const table = [
    ["id", "annotator", "label", "faults", "note", ...shownNames, "exportedAt", "formatVersion"],
    ...lines,
  ];
  const isWorkbook = /\.xlsx$/i.test(path);
  replaceFile(path, isWorkbook ? await workbookBytes(table) : `\uFEFF${csvText(table, { newline: "\r\n" })}`);
}

/** Parts that each fit a cell. One ends with a line where it can, and never inside a character. */
function cellsFor(text: string): string[] {
  const cells: string[] = [];
  let rest = text;
  while (rest.length > LONGEST_CELL) {
    const most = rest.slice(0, LONGEST_CELL).replace(/[\uD800-\uDBFF]$/, "");
    const lineEnd = most.lastIndexOf("\n") + 1;
    const end = lineEnd > LONGEST_CELL / 2 ? lineEnd : most.length;
    cells.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return rest === "" ? cells : [...cells, rest];
}
