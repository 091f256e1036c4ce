import { InputError } from "../../records/errors.js";
import { readLineBatches } from "../text-file.js";
import { findHeader, type Header } from "./header.js";
import { RowParser, unclosedQuote } from "./row-parser.js";
import type { TableOptions, TableRow } from "./table-row.js";

/** The rows of a table with commas, semicolons, tabs or bars between its cells. Cells keep their spaces. */
export async function* delimitedRows(path: string, options: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const header = await findHeader(path, options.expected);
  if (!header) return;
  if (header.titles > 0) options.warn(`${path}:${header.line} is the header, and the text above it is passed over.`);
  const parser = new RowParser(header.delimiter);
  let [line, start] = [0, 0];

  function* rowsIn(lines: string[], { names: headers, line: headerLine }: Header): Iterable<TableRow> {
    for (const text of lines) {
      if (++line <= headerLine) continue;
      if (!parser.isInsideQuotes) start = line;
      let cells: string[] | undefined;
      try {
        cells = parser.cellsOf(text);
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

function isBlank(cell: string): boolean {
  return cell.trim() === "";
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
