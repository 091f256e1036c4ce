import { InputError } from "../../records/errors.js";
import { firstLines, looksLikeJson } from "../json-rows.js";
import { fileError, openBytes } from "../text-file.js";
import { delimitedRows } from "./delimited.js";
import { jsonRows } from "./json.js";
import { parquetRows } from "./parquet.js";
import type { TableOptions, TableReader, TableRow } from "./table-row.js";
import { notXlsx, workbookRows } from "./workbook.js";

/**
 * Streams a CSV, TSV, .xlsx, JSON, JSON Lines or Parquet table, told by its content, until `onRow` returns "stop". An
 * `InputError` from `onRow` is given the row's place here, which spares every good row the making of one.
 */
export async function readTable(
  path: string,
  options: TableOptions & { reader?: TableReader },
  onRow: (row: TableRow) => "stop" | undefined,
): Promise<void> {
  const read = options.reader ?? (await readerFor(path));
  for await (const rows of read(path, options)) {
    for (const row of rows) {
      try {
        if (onRow(row) === "stop") return;
      } catch (cause) {
        if (!(cause instanceof InputError) || cause instanceof TableError) throw cause;
        options.onInvalid(new InputError(cause.message, { place: `${path}:${row.line}`, cause }));
      }
    }
  }
}

/** A fault of the whole table, such as a missing column, which leaving out a row would not mend. */
export class TableError extends InputError {}

async function readerFor(path: string): Promise<TableReader> {
  const start = await firstBytes(path);
  if (start.startsWith("PAR1")) return parquetRows;
  if (start === "PK\x03\x04") return workbookRows;
  // An .xls file starts so, and so does a workbook with a password.
  if (start === "\xd0\xcf\x11\xe0") throw notXlsx(path);
  const [, secondLine = ""] = await firstLines(path, 2);
  // Under a first line that is broken, it is the JSON reader that can say what is wrong.
  return /^\{"[^"]*":/.test(secondLine) || (await looksLikeJson(path)) ? jsonRows : delimitedRows;
}

async function firstBytes(path: string): Promise<string> {
  try {
    for await (const bytes of await openBytes(path)) return bytes.toString("latin1", 0, 4);
    return "";
  } catch (error) {
    throw fileError(path, error);
  }
}
