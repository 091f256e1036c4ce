import Papa from "papaparse";

/** A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula. */
const FORMULA = /^[=+\-@\t\r\uFF1D\uFF0B\uFF0D\uFF20]/;

/** Rows as CSV, with a line end after each. Text that looks like a formula gets an apostrophe before it. */
export function csvText(rows: (string | number | null)[][], { newline = "\n" }: { newline?: string } = {}): string {
  // Some spreadsheets also split at semicolons and tabs.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  // Papa Parse's own `escapeFormulae` also puts the cell in quotes, which it does not need.
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? cell.replace(FORMULA, "'$&") : cell)));
  return Papa.unparse(cells, { newline, quotes }) + newline;
}
