import type { Warn } from "../records/errors.js";
import type { JsonObject } from "../records/json.js";
import type { Collection } from "./collection.js";
import type { Note } from "./exact-json.js";
import type { Row, Source } from "./source.js";
import type { OnUnknownType } from "./tools.js";

export interface ReadContext {
  /** Takes what the format reads, and holds the records of the formats before it. */
  collection: Collection;
  warn: Warn;
  seed: number;
  /** Reads one row. Its fault is given the row's place, and ends the reading unless invalid rows are skipped. */
  attempt(row: Pick<Row, "file" | "placeOf">, read: (note: Note) => void): void;
  /** Adds a place to the warning with this text, which is shown once with a count. */
  note(what: string, place: string): void;
  /** Counts the unknown type names in a row's tools, for one warning. */
  unknownTypesIn(row: Row): OnUnknownType;
}

/** A kind of file that holds records or plans. To add one, write a module of this shape and list it in dataset.ts. */
export interface Format {
  name: string;
  /** Whether a file that starts with this row is of this format. */
  detects(firstRow: JsonObject): boolean;
  /** Gets all of the format's files at once, so that it can join those that belong together. */
  read(sources: Source[], context: ReadContext): Promise<void>;
}
