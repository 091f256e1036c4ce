import { on } from "node:events";
import { statSync } from "node:fs";
import { InputError } from "../../records/errors.js";
import { startWorker } from "../second-thread.js";
import { findHeader, type Header } from "./header.js";
import { readLineBlocks } from "./line-blocks.js";
import { LineCursor } from "./line-cursor.js";
import { type PackedRows, unpackRows } from "./packed-rows.js";
import { Splitter, unclosedQuote } from "./splitter.js";
import type { TableOptions, TableRow } from "./table-row.js";

/** In bytes. A second thread takes as long to start as a smaller file would gain by it. */
const LARGE_FILE = 2 ** 25;
const BLOCKS_AHEAD = 8;
const ALL_LINES = Number.POSITIVE_INFINITY;

/** CSV and its kin. Cells keep their spaces. */
export async function* delimitedRows(path: string, options: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const header = await findHeader(path, options.expected);
  if (!header) return;
  if (header.titles > 0) options.warn(`${path}:${header.line} is the header, and the text above it is passed over.`);
  const linesRead = statSync(path).size < LARGE_FILE ? 0 : yield* rowsFromWorker(header, path);
  if (linesRead < ALL_LINES) yield* rowsBelow(header, path, options.onInvalid, linesRead);
}

/**
 * Has a second thread cut the lines into cells, up to the first fault. Returns how many lines it got through, so that
 * this thread can go on from there and name the fault.
 */
async function* rowsFromWorker(header: Header, path: string): AsyncGenerator<Iterable<TableRow>, number> {
  const worker = startWorker(new URL("./delimited-worker.js", import.meta.url), { header, path });
  let linesRead = 0;
  if (!worker) return linesRead;
  try {
    for (let block = 0; block < BLOCKS_AHEAD; block++) worker.postMessage("next");
    for await (const [packed] of on(worker, "message") as AsyncIterable<[PackedRows | null]>) {
      if (!packed) break;
      worker.postMessage("next");
      yield unpackRows(packed, header);
      linesRead = Math.max(linesRead, packed.lastLine);
    }
    return ALL_LINES;
  } catch {
    return linesRead;
  } finally {
    await worker.terminate();
  }
}

/** The rows under a header, but for those that start in the lines already read. */
export async function* rowsBelow(
  header: Header,
  path: string,
  onInvalid: TableOptions["onInvalid"],
  linesRead = 0,
): AsyncGenerator<Iterable<TableRow>> {
  const splitter = new Splitter(header.delimiter);
  const cursor = new LineCursor(header.delimiter);
  let [line, start] = [0, 0];

  function* rowsIn(block: Buffer, { names: headers, line: headerLine }: Header): Iterable<TableRow> {
    cursor.open(block);
    for (; line < headerLine && cursor.hasLine; line++) cursor.takeText();
    while (cursor.hasLine) {
      line++;
      if (!splitter.isInsideQuotes) start = line;
      let cells: string[] | undefined;
      try {
        cells = (splitter.isInsideQuotes ? undefined : cursor.takeCells()) ?? splitter.split(cursor.takeText());
        if (!cells || cells.every(isBlank)) continue;
        if (cells.length !== headers.length) checkWidth(cells, headers);
      } catch (cause) {
        if (!(cause instanceof InputError)) throw cause;
        const error = new InputError(cause.message, { place: `${path}:${start}`, cause });
        // A stray quote swallows the lines after it, and there is no telling how many rows they were.
        if (line > start) throw error;
        onInvalid(error);
        continue;
      }
      if (start > linesRead) yield { headers, cells, line: start, headerLine };
    }
  }

  for await (const block of readLineBlocks(path)) yield rowsIn(block, header);
  if (splitter.isInsideQuotes) throw unclosedQuote(`${path}:${start}`);
}

function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** Only empty cells, and columns with no name, may hang over the end. */
function checkWidth(cells: string[], headers: string[]): void {
  if (cells.slice(headers.length).every(isBlank) && headers.slice(cells.length).every(isBlank)) return;
  throw new InputError(`this row has ${cells.length} cells, and the header has ${headers.length}`, {
    fix: "Check that it is whole, and quote any cell that holds a separator.",
  });
}
