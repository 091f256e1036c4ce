import { InputError, type Warn } from "../records/errors.js";
import type { Json } from "../records/json.js";

/** One row of a file, with its place, such as `plans.jsonl:12`. */
export interface PlacedValue {
  value: Json;
  place: string;
}

/** Receives the errors and warnings that come up while a file's rows are read. */
export interface Listener {
  /** Receives the error of one row. Unless it throws, the row is left out and reading goes on. */
  onInvalid(error: InputError): void;
  /** Adds a place to the warning with this text, which is shown once with a count. */
  note(what: string, place: string): void;
  /** Receives a warning about a whole file. */
  warn: Warn;
}

/** What `read` returns, or undefined once its input error has gone to `onInvalid`. With no `onInvalid`, it throws. */
export function unlessInvalid<T>(read: () => T, onInvalid?: Listener["onInvalid"]): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!onInvalid || !(error instanceof InputError)) throw error;
    onInvalid(error);
    return undefined;
  }
}
