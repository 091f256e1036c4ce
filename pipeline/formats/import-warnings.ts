import { InputError, type Warn } from "../records/errors.js";
import type { Note } from "./exact-json.js";
import type { Listener } from "./listener.js";
import type { Row } from "./source.js";
import { reportTally } from "./tally.js";
import type { OnUnknownType } from "./tools.js";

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

  /** A place counts once, however often a row is decoded. */
  readonly note = (what: string, place: string): void => {
    this.places.set(what, (this.places.get(what) ?? new Set<string>()).add(place));
  };

  readonly attempt = (row: Pick<Row, "file" | "placeOf">, read: (note: Note) => void): void => {
    try {
      read((what) => this.note(what, row.placeOf()));
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      this.onInvalid(cause.place ? cause : new InputError(cause.message, { place: row.placeOf(), cause }));
    }
  };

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
