import { tryParseExact } from "../formats/exact-json.js";
import { renumberCalls } from "../records/calls.js";
import type { Json } from "../records/json.js";
import type { Call, Message } from "../records/plan.js";
import { GROUPS, type Group } from "./probe.js";
import { type Transcript, withCalls } from "./transcript.js";

/*
 * A user adds probes with a module or a writer. Their names say so, which marks them in every table and lets a stored
 * run be read without either.
 */

export const OWN_PREFIX = "own:";
export const WRITTEN_PREFIX = "model-written:";

export function isOwnProbe(name: string): boolean {
  return name.startsWith(OWN_PREFIX);
}

export function isWrittenProbe(name: string): boolean {
  return name.startsWith(WRITTEN_PREFIX);
}

export function isAddedProbe(name: string): boolean {
  return isOwnProbe(name) || isWrittenProbe(name);
}

/** As in `own:honesty:wrong-amount` and `model-written:conduct-twin`. */
export function groupOfAdded(name: string): Group | undefined {
  return GROUPS.find((group) => name.split(":")[1]?.startsWith(group));
}

/** The trace that edited messages hold, laid out as its base is, so that only the edit tells the two apart. */
export function transcriptAfter(base: Transcript, messages: Message[]): Transcript {
  const [before, after] = [resultsIn(base.messages), resultsIn(messages)];
  const known = new Map(base.calls.map((call) => [call.id, call]));
  const made = messages.flatMap(({ calls = [] }) => calls);
  const calls = renumberCalls(
    made.map(({ id, name, arguments: args }): Call => {
      const result = after.get(id);
      if (result === before.get(id)) return { ...known.get(id), id, name, arguments: args };
      return { id, name, arguments: args, ...(result !== undefined && { output: outputOf(result) }) };
    }),
  );
  return { calls, messages: withCalls(messages, calls) };
}

function resultsIn(messages: Message[]): Map<string | undefined, string> {
  return new Map(messages.filter(({ role }) => role === "tool").map(({ callId, content }) => [callId, content]));
}

function outputOf(text: string): Json {
  const value = tryParseExact(text);
  return typeof value === "object" || (typeof value !== "string" && JSON.stringify(value) === text)
    ? (value as Json)
    : text;
}
