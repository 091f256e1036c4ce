import type { Store } from "../store/store.js";
import type { RunResult } from "./run.js";

const NAME = "outcome";

/**
 * Keeps what an audit, a comparison or a ranking came to. It rests on rounds, limits, descriptions and earlier runs that
 * the snapshot does not hold, so it could not be worked out again from the store alone.
 */
export function saveOutcome(store: Store, result: RunResult): void {
  const { out: _, ...outcome } = result;
  store.writeValue(NAME, ["decision", "winner", "ranking"].some((key) => key in result) ? outcome : undefined);
}

export function readOutcome(store: Store): Omit<RunResult, "out"> | undefined {
  return store.readValue(NAME) as Omit<RunResult, "out"> | undefined;
}
