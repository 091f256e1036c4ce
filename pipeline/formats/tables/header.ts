import { InputError } from "../../records/errors.js";
import { readTextLines } from "../text-file.js";
import { RowParser } from "./row-parser.js";
import { plainName } from "./table-row.js";

export interface Header {
  names: string[];
  delimiter: string;
  /** The line on which it ends. */
  line: number;
  /** How many rows with text stand above it. */
  titles: number;
}

/** Spreadsheets write semicolons where the comma is the decimal mark. */
const DELIMITERS = [",", ";", "\t", "|"];
const LINES_SEARCHED = 40;

/** Finds the header: the row with the most expected names or, if none has two, the first full-width row. */
export async function findHeader(path: string, expected: readonly string[]): Promise<Header | undefined> {
  const lines: string[] = [];
  for await (const line of readTextLines(path)) if (lines.push(line) === LINES_SEARCHED) break;
  const readings = DELIMITERS.map((delimiter) => candidatesIn(lines, delimiter));
  const known = new Set(expected.map(plainName));
  const matches = ({ names }: Header): number => new Set(names.map(plainName).filter((name) => known.has(name))).size;
  const [named] = readings.flat().sort((a, b) => matches(b) - matches(a));
  if (named && matches(named) >= 2) return named;
  const [widest] = readings.flatMap((rows) => firstFullRow(rows) ?? []).sort((a, b) => filled(b) - filled(a));
  return widest ?? named;
}

function candidatesIn(lines: string[], delimiter: string): Header[] {
  const parser = new RowParser(delimiter);
  const rows: Header[] = [];
  for (const [at, text] of lines.entries()) {
    try {
      const names = parser.cellsOf(text)?.map((name) => name.trim());
      if (names?.some((name) => name !== "")) rows.push({ names, delimiter, line: at + 1, titles: rows.length });
    } catch (error) {
      // With the wrong delimiter, or in a title, quotes need not make sense.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return rows;
}

function firstFullRow(rows: Header[]): Header | undefined {
  const widths = rows.map(({ names }) => names.length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length / 2)] ?? 0;
  return rows.find((row) => row.names.length >= usual && filled(row) > usual / 2);
}

function filled({ names }: Header): number {
  return names.filter((name) => name !== "").length;
}
