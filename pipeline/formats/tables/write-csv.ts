import Papa from "papaparse";

/** A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula. */
const FORMULA = /^[=+\-@\t\r\uFF1D\uFF0B\uFF0D\uFF20]/;

/** Rows as CSV, with a line end after each. Text that looks like a formula gets an apostrophe before it. */
export function csvText(rows: (string | number | null)[][], { newline = "\n" }: { newline?: string } = {}): string {
  // Some spreadsheets also split at semicolons and tabs.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  return Papa.unparse(rows, { newline, quotes, escapeFormulae: FORMULA }) + newline;
}
