import { tryParseExact } from "../../formats/exact-json.js";
import { idAt } from "../../records/calls.js";
import { isJsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import type { NativeCall } from "../../records/reply.js";

const UNREADABLE = "The arguments are not a JSON object, so the tool was not called.";

/** A turn's calls, numbered after those before it. Nothing is repaired: a real tool would not do that either. */
export function readCalls(calls: NativeCall[], { turn, before }: { turn: number; before: number }): Call[] {
  return calls.map(({ name, arguments: given }, index) => {
    const id = idAt(before + index);
    // Some servers send no text at all for a tool that takes nothing.
    const values = typeof given === "string" ? tryParseExact(given.trim() || "{}") : given;
    return isJsonObject(values)
      ? { id, name, arguments: values, turn }
      : { id, name, arguments: {}, error: UNREADABLE, turn };
  });
}

export function reachedItsTool({ error }: Call): boolean {
  return error !== UNREADABLE;
}
