import type { Store } from "../store/store.js";
import { linkFirstRun } from "./first-format.js";
import { runIn, type StoredRun } from "./stored-run.js";

/** The store's last run, in today's format whichever it was stored in. */
export async function readRun(store: Store, env: NodeJS.ProcessEnv): Promise<StoredRun | undefined> {
  const snapshot = store.readSnapshot();
  return snapshot && (runIn(snapshot, store.place) ?? linkFirstRun(snapshot, store, env));
}
