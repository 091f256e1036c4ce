import type { InputError, Warn } from "../../records/errors.js";
import type { Json } from "../../records/json.js";

export type Cell = Json | undefined;

/** A row of a table in any format, before its columns have a meaning. */
export interface TableRow {
  /** The same list for as long as the columns stay the same. */
  headers: string[];
  cells: Cell[];
  /** The line on which it starts. In Parquet, its number from 1. */
  line: number;
  /** The line of the header, in formats that have one. */
  headerLine?: number;
}

export interface TableOptions {
  /** Column names to look for, which tell the header from a title above it. */
  expected: readonly string[];
  warn: Warn;
  /** Takes the fault of a row that cannot be read. Unless it throws, reading goes on. */
  onInvalid(error: InputError): void;
}

/** Gives rows many at a time. A batch is read as it is iterated, so faults come in the order of their lines. */
export type TableReader = (path: string, options: TableOptions) => AsyncIterable<Iterable<TableRow>>;

/** A name without its case, spaces, dashes and underscores. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}
