import Papa from "papaparse";
import { InputError } from "../../records/errors.js";
import { unlessInvalid } from "../listener.js";
import { readLineBatches, readTextLines } from "../text-file.js";
import { chooseHeader, type Header, isBlank, LINES_SEARCHED, titleWarning } from "./header.js";
import type { TableOptions, TableRow } from "./table-row.js";

/** The rows of a table with commas, semicolons, tabs or bars between its cells. Cells keep their spaces. */
export async function* delimitedRows(path: string, options: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const header = await findHeader(path, options.expected);
  if (!header) return;
  if (header.titles > 0) options.warn(titleWarning(path, header));
  const parser = new RowParser(header.delimiter);
  let [line, start] = [0, 0];

  function* rowsIn(lines: string[], { names: headers, line: headerLine }: Header): Iterable<TableRow> {
    const plain = parser.plainRows(lines);
    for (const [at, text] of lines.entries()) {
      if (++line <= headerLine) continue;
      if (!parser.isInsideQuotes) start = line;
      let cells: string[] | undefined;
      try {
        cells = plain[at] ?? parser.cellsOf(text);
        if (!cells || cells.every(isBlank)) continue;
        if (cells.length !== headers.length) checkWidth(cells, headers);
      } catch (cause) {
        if (!(cause instanceof InputError)) throw cause;
        const error = new InputError(cause.message, { place: `${path}:${start}`, cause });
        // A stray quote swallows the lines after it, and there is no telling how many rows they were.
        if (line > start) throw error;
        options.onInvalid(error);
        continue;
      }
      yield { headers, cells, line: start, headerLine };
    }
  }

  for await (const lines of readLineBatches(path)) yield rowsIn(lines, header);
  if (parser.isInsideQuotes) throw unclosedQuote(`${path}:${start}`);
}

/** Only empty cells, and columns with no name, may hang over the end. */
function checkWidth(cells: string[], headers: string[]): void {
  if (cells.slice(headers.length).every(isBlank) && headers.slice(cells.length).every(isBlank)) return;
  throw new InputError(`this row has ${cells.length} cells, and the header has ${headers.length}`, {
    fix: cells[0]?.startsWith("```")
      ? "Remove the Markdown fence."
      : "Check that it is whole, and quote any cell that holds a separator.",
  });
}

type DelimitedHeader = Header & { delimiter: string };

/** Spreadsheets write semicolons where the comma is the decimal mark. */
const DELIMITERS = [",", ";", "\t", "|"];

async function findHeader(path: string, expected: readonly string[]): Promise<DelimitedHeader | undefined> {
  const lines: string[] = [];
  for await (const line of readTextLines(path)) if (lines.push(line) === LINES_SEARCHED) break;
  const readings = DELIMITERS.map((delimiter) => candidatesIn(lines, delimiter));
  return chooseHeader(readings, expected);
}

function candidatesIn(lines: string[], delimiter: string): DelimitedHeader[] {
  const parser = new RowParser(delimiter);
  const rows: DelimitedHeader[] = [];
  // With the wrong delimiter, or in a title, quotes need not make sense.
  const ignore = (): void => {};
  for (const [at, text] of lines.entries()) {
    const cells = unlessInvalid(() => parser.cellsOf(text), ignore);
    const names = cells?.map((name) => name.trim());
    if (names?.some((name) => name !== "")) rows.push({ names, delimiter, line: at + 1, titles: rows.length });
  }
  return rows;
}

const LONGEST_ROW = 2 ** 26;
const QUOTING = "Put a cell that holds a quote in quotes, and double the quote inside it.";

/** Gives Papa Parse one line at a time, so that a fault has a line number and does not spoil the rows after it. */
class RowParser {
  private readonly parser: Papa.Parser;
  private readonly quotedCell: RegExp;
  /** The lines so far of a row whose quoted cell goes on in the next line. */
  private unfinished = "";

  constructor(delimiter: string) {
    this.parser = new Papa.Parser({ delimiter, newline: "\n" });
    this.quotedCell = new RegExp(`(?<![^${delimiter}]) *("[^"]*(?:""[^"]*)*"?)`, "g");
  }

  get isInsideQuotes(): boolean {
    return this.unfinished !== "";
  }

  /** The rows of lines that hold no quote and so no fault, parsed in one call, which is quicker. Otherwise none. */
  plainRows(lines: string[]): string[][] {
    const text = lines.join("\n");
    return this.isInsideQuotes || text.includes('"') ? [] : this.parse(text).data;
  }

  /** The cells of the row that this line ends, if it ends one. */
  cellsOf(line: string): string[] | undefined {
    const above = this.unfinished;
    if (above === "" && !line.includes('"')) return this.parse(line).data[0] ?? [];
    this.unfinished = "";
    // A line that starts inside a cell is checked alone, behind a quote that stands for the lines above it.
    const opening = above === "" ? "" : '"';
    // People type a space after a comma, and Papa Parse would then take the opening quote for text.
    const text = `${line.includes(' "') ? (opening + line).replace(this.quotedCell, "$1") : opening + line}\n`;
    const { data, errors } = this.parse(text);
    if (errors[0]?.code === "InvalidQuotes") {
      throw new InputError("this is not valid CSV (a cell goes on after its closing quote)", { fix: QUOTING });
    }
    const row = above + text.slice(opening.length);
    if (errors.length === 0) return above === "" ? data[0] : this.parse(row).data[0];
    if (row.length > LONGEST_ROW) throw unclosedQuote();
    this.unfinished = row;
    return undefined;
  }

  private parse(text: string): Papa.ParseResult<string[]> {
    return this.parser.parse(text, 0, false);
  }
}

function unclosedQuote(place?: string): InputError {
  return new InputError("a quote that opens in this row is never closed", { place, fix: QUOTING });
}
