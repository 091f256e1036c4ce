import { basename } from "node:path";
import { checkStored } from "../store/failures.js";
import type { Store } from "../store/store.js";
import type { Output } from "./output.js";
import type { RunResult } from "./run.js";

/** The lines of a job's own JSONL files, by name. Null for one that it cannot give yet. */
export type JobFiles = Record<string, object[] | null>;

/**
 * What an audit, a comparison or a ranking came to. It rests on rounds, limits, descriptions and earlier runs that the
 * snapshot does not hold, so it could not be worked out again from the store alone.
 */
export interface Outcome {
  result: Omit<RunResult, "out">;
  files?: JobFiles;
}

const STORED_AS = "outcome";

/** With none, the store forgets that of an earlier job. */
export function saveOutcome(store: Store, outcome: Outcome | undefined): void {
  store.writeValue(STORED_AS, outcome && { ...outcome, result: { ...outcome.result, out: undefined } });
}

export function readOutcome(store: Store): Outcome | undefined {
  const outcome = store.readValue(STORED_AS);
  return outcome === undefined ? undefined : checkStored<Outcome>("outcome", outcome, store.place);
}

export function writeJobFiles(output: Output, files: JobFiles = {}): void {
  for (const [name, lines] of Object.entries(files)) {
    // A store may come from anyone, and must not choose where its files land.
    if (lines) output.writeJsonLines(basename(name), lines);
    else output.remove(basename(name));
  }
}
