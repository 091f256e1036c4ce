import type { JsonObject } from "./json.js";

/** How a call ended. Every ending is final and stored; a call that may yet succeed gives no reply. */
export type Ending = "complete" | "truncated" | "refused" | "too-long" | "error";

/** Token counts, in one convention for all providers. A missing count is unknown, not zero. */
export interface Usage {
  /** Cache reads and writes included. */
  input?: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** Reasoning included. */
  output?: number;
  reasoning?: number;
}

export interface NativeCall {
  id?: string;
  name: string;
  /** Text where the provider sends text, which may not be valid JSON. */
  arguments: string | JsonObject;
}

/** What a model or a user's judge answered, before anything is read from it. */
export interface Reply {
  ending: Ending;
  /** The provider's own finish reason, or the message of its error. */
  detail?: string;
  text: string;
  reasoning?: string;
  calls?: NativeCall[];
  /** What the provider must get back with the results of these calls, in its own terms, such as signed thinking. */
  thinkingState?: JsonObject;
  usage?: Usage;
}

export interface StoredReply extends Reply {
  /** In US dollars. Absent when the price or the usage is unknown. */
  cost?: number;
  /** Absent for a reply that came in a batch or a file. */
  latencyMs?: number;
  /** Milliseconds since 1970. */
  receivedAt: number;
  /** Its place in the store from which it was read. */
  row?: number;
}

/** A reply as a store gives it back. */
export type SavedReply = StoredReply & { row: number };
