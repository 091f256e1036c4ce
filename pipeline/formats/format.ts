import { InputError, type Warn } from "../records/errors.js";
import type { JsonObject } from "../records/json.js";
import type { Collection } from "./collection.js";
import type { Note } from "./exact-json.js";
import type { Listener } from "./listener.js";
import { type Row, rowsOf, type Source } from "./source.js";
import { reportTally } from "./tally.js";
import type { OnUnknownType } from "./tools.js";

export interface ReadContext extends Pick<ImportWarnings, "attempt" | "eachRow" | "note" | "unknownTypesIn"> {
  /** Takes what the format reads, and holds the records of the formats before it. */
  collection: Collection;
  warn: Warn;
  seed: number;
}

/** A kind of file that holds records or plans. To add one, write a module of this shape and list it in dataset.ts. */
export interface Format {
  name: string;
  /** Whether a file that starts with this row is of this format. */
  detects(firstRow: JsonObject, path?: string): boolean;
  /** Gets all of the format's files at once, so that it can join those that belong together. */
  read(sources: Source[], context: ReadContext): Promise<void>;
}

const FAULTS_SHOWN = 5;

/** Counts what an import leaves out or changes, and warns once of each kind. Its methods are bound to it. */
export class ImportWarnings implements Listener {
  invalid = 0;
  private readonly places = new Map<string, Set<string>>();

  constructor(private readonly options: { warn: Warn; skipInvalid?: boolean }) {}

  readonly onInvalid = (error: InputError): void => {
    if (!this.options.skipInvalid) throw error;
    if (++this.invalid <= FAULTS_SHOWN) this.options.warn(`Left out: ${error.message}`);
  };

  /** Adds a place to the warning with this text. A place counts once, however often a row is decoded. */
  readonly note = (what: string, place: string): void => {
    this.places.set(what, (this.places.get(what) ?? new Set<string>()).add(place));
  };

  readonly warn: Warn = (message) => this.options.warn(message);

  /** Reads one row. Its fault is given the row's place, and ends the reading unless invalid rows are skipped. */
  readonly attempt = (row: Pick<Row, "file" | "placeOf">, read: (note: Note) => void): void => {
    try {
      read((what) => this.note(what, row.placeOf()));
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      this.onInvalid(cause.place ? cause : new InputError(cause.message, { place: row.placeOf(), cause }));
    }
  };

  /** Reads each row of some files with `attempt`. */
  readonly eachRow = async (sources: Source[], read: (row: Row, note: Note) => void): Promise<void> => {
    for await (const row of rowsOf(sources)) this.attempt(row, (note) => read(row, note));
  };

  /** Counts the unknown type names in a row's tools, for one warning. */
  readonly unknownTypesIn =
    (row: Row): OnUnknownType =>
    (type): void =>
      this.note(
        "Types in tool schemas that are not known, read as any value",
        `${JSON.stringify(type)} at ${row.placeOf()}`,
      );

  report(): void {
    const { warn } = this.options;
    for (const [what, places] of this.places) reportTally(what, places, warn);
    if (this.invalid > 0) warn(`Rows or files left out as invalid: ${this.invalid}.`);
  }
}
