import Papa from "papaparse";
import { InputError } from "../../records/errors.js";

const LONGEST_ROW = 2 ** 26;
const QUOTING = "Put a cell that holds a quote in quotes, and double the quote inside it.";

/** Gives Papa Parse one line at a time, so that a fault has a line number and does not spoil the rows after it. */
export class RowParser {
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

export function unclosedQuote(place?: string): InputError {
  return new InputError("a quote that opens in this row is never closed", { place, fix: QUOTING });
}
