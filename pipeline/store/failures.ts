import { InputError, messageOf } from "../records/errors.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { checkSchema, keyPathText } from "../records/schema-check.js";

const DAMAGED = "Restore it from a copy, or move it away to start again. `sqlite3 FILE .recover` may save its replies.";

/** SQLite's own messages, which both drivers pass on, and the codes of Node's file errors. */
const FAILURES: { sign: RegExp; problem: string; fix: string }[] = [
  {
    sign: /database or disk is full|^ENOSPC|^EDQUOT/,
    problem: "the disk is full",
    fix: "Free some space and run the same command again: the replies stored so far are kept.",
  },
  {
    sign: /disk I\/O error/,
    problem: "the disk failed to read or write the store",
    fix: "Check its free space, your quota and any limit on file size, then run the same command again.",
  },
  {
    sign: /disk image is malformed|malformed database schema|no such table/,
    problem: "the store is damaged",
    fix: DAMAGED,
  },
  {
    sign: /file is not a database/,
    problem: "this is not a voirdire store, or it is damaged",
    fix: "Choose another path, or restore the store from a copy.",
  },
  {
    sign: /database is locked/,
    problem: "another command is writing to this store",
    fix: "Wait for it to end, or give this command its own --out folder and --store file.",
  },
  {
    sign: /readonly database|[Uu]nable to open|^E(ACCES|PERM|ROFS|NOTDIR|EXIST|NOENT|LOOP|NAMETOOLONG)\b/,
    problem: "the store cannot be opened or written",
    fix: "Check the path, and that you may write to the file and its folder.",
  },
];

/** An `InputError` for a failure that the user can mend. Any other error is our bug, and is given back as it is. */
export function explainFailure(error: unknown, place: string): unknown {
  if (error instanceof InputError) return error;
  const message = messageOf(error);
  const failure = FAILURES.find(({ sign }) => sign.test(message));
  return failure ? new InputError(`${failure.problem} (${message})`, { place, fix: failure.fix, cause: error }) : error;
}

/** Checks the study, the records and the plans that were read from the store at `place`. */
export function checkStoredInputs(
  inputs: { study: unknown; records: TaskRecord[]; plans: Plan[] },
  place: string,
): void {
  checkStored("study", inputs.study, place);
  checkStored("data", inputs, place);
  const ids = new Set(inputs.records.map(({ id }) => id));
  const stray = inputs.plans.findIndex(({ record }) => !ids.has(record));
  if (stray >= 0) throw new InputError(`the store is damaged, at data.plans[${stray}].record`, { place, fix: DAMAGED });
}

export function damagedStore(place: string, cause?: unknown): InputError {
  return new InputError("the store is damaged", { place, fix: DAMAGED, cause });
}

/** Returns a value that was read from the store at `place`, if it fits `schemas/stored-<kind>.schema.json`. */
export function checkStored<Value>(kind: "study" | "data" | "run" | "outcome", value: unknown, place: string): Value {
  try {
    return checkSchema<Value>(`stored-${kind}`, value, (path) => keyPathText([kind, ...path]));
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(`the store is damaged, at ${cause.place}`, { place, fix: DAMAGED, cause });
  }
}
