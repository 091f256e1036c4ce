import { setTimeout } from "node:timers/promises";
import type { Warn } from "../../records/errors.js";
import type { Store } from "../../store/store.js";
import type { Caller } from "../caller.js";
import type { KnownReplies } from "../known-replies.js";
import type { BatchOptions } from "./options.js";

/** Where `--export-requests` may write. */
export interface RequestOutput {
  open(name: string): { write(text: string): void };
  commit(): void;
  discard(): void;
}

export interface BatchSettings extends BatchOptions {
  /** A folder for this command's working files. It is made on first use, and emptied before and after. */
  scratch: string;
  requests?: RequestOutput;
}

/** What batches share with the live calls of a command. */
export interface BatchContext extends BatchSettings {
  store: Store;
  known: KnownReplies;
  caller: Caller;
  warn: Warn;
  signal?: AbortSignal;
}

/** Ends early, with no error, when the command is interrupted. */
export async function sleep(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  await setTimeout(seconds * 1000, undefined, { signal }).catch(() => undefined);
}
