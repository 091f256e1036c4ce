import { plainName } from "./table-row.js";

/** A row with text that may be a table's header. */
export interface Header {
  names: string[];
  /** The line on which it ends. */
  line: number;
  /** How many rows with text stand above it. */
  titles: number;
}

export const LINES_SEARCHED = 40;

/**
 * The row with the most expected names or, if none has two, the widest first full row. Each reading is the first rows
 * of one way to see the file, such as one delimiter or one worksheet.
 */
export function chooseHeader<Row extends Header>(readings: Row[][], expected: readonly string[]): Row | undefined {
  const known = new Set(expected.map(plainName));
  const matches = ({ names }: Header): number => new Set(names.map(plainName).filter((name) => known.has(name))).size;
  const [named] = readings.flat().sort((a, b) => matches(b) - matches(a));
  if (named && matches(named) >= 2) return named;
  const [widest] = readings.flatMap((rows) => firstFullRow(rows) ?? []).sort((a, b) => filled(b) - filled(a));
  return widest ?? named;
}

export function titleWarning(path: string, { line }: Header): string {
  return `${path}:${line} is the header, and the text above it is passed over.`;
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

function firstFullRow<Row extends Header>(rows: Row[]): Row | undefined {
  const widths = rows.map(({ names }) => names.length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length / 2)] ?? 0;
  return rows.find((row) => row.names.length >= usual && filled(row) > usual / 2);
}

function filled({ names }: Header): number {
  return names.filter((name) => name !== "").length;
}
