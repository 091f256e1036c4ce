import type { Store } from "../store/store.js";
import type { Draw } from "./ask.js";

/** Calls that timed out or were cut. They gave no reply, and may have been billed all the same. */
export interface LostCalls extends Pick<Draw, "role" | "name" | "rubric"> {
  calls: number;
  /** The most that they can have cost, in US dollars. Null if the price is unknown. */
  costAtMost: number | null;
}

const NAME = "lost-calls";

/** One entry for each command and model, under an id of its own, so that merging stores counts none twice. */
export function readLostCalls(store: Store): Record<string, LostCalls> {
  return (store.readValue(NAME) ?? {}) as Record<string, LostCalls>;
}

export function saveLostCalls(store: Store, entries: Record<string, LostCalls>): void {
  store.writeValue(NAME, { ...readLostCalls(store), ...entries });
}
