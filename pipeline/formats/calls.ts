import { idAt } from "../records/calls.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { decoded } from "./exact-json.js";
import { fitsIn } from "./limits.js";

const NAME_KEYS = ["name", "tool", "tool_name", "function", "function_name"];
export const ARGUMENT_KEYS: string[] = ["arguments", "args", "parameters", "params", "input", "tool_input"];
const ID_KEYS = ["call_id", "id"];
/** What may stand beside the name of a call that has no arguments. Any other key may be an argument, misplaced. */
const BARE_CALL_KEYS = new Set([...NAME_KEYS, ...ID_KEYS, "type", "index", "output", "error", "turn", "dependsOn"]);
/** Everything that walks arguments recurses, and a model stuck in a loop can nest them without end. */
const DEEPEST = 64;

type DraftCall = Omit<Call, "id"> & { id?: string };

/** A list of calls in any common spelling, or the JSON text of one. Undefined if any of them cannot be read. */
export function readCalls(value: Json): Call[] | undefined {
  const list = decoded(value);
  if (!Array.isArray(list)) return undefined;
  const drafts = list.map(readCall);
  if (!drafts.every((draft) => draft !== undefined)) return undefined;
  const taken = new Set(drafts.map((draft) => draft.id));
  return drafts.map(({ id, ...call }, position) => ({ id: id ?? freeId(position, taken), ...call }));
}

function readCall(entry: Json): DraftCall | undefined {
  if (!isJsonObject(entry)) return undefined;
  const body = isJsonObject(entry.function) ? entry.function : entry;
  const name = NAME_KEYS.map((key) => body[key]).find((value) => typeof value === "string");
  const args = readArguments(body);
  if (!name || !args) return undefined;
  const id = ID_KEYS.map((key) => entry[key]).find(
    (value) => typeof value === "number" || (value && typeof value === "string"),
  );
  return {
    ...(id !== undefined && { id: String(id) }),
    name,
    arguments: args,
    ...(entry.output !== undefined && { output: entry.output }),
    ...(typeof entry.error === "string" && { error: entry.error }),
    ...(typeof entry.turn === "number" && { turn: entry.turn }),
  };
}

function readArguments(body: JsonObject): JsonObject | undefined {
  const key = ARGUMENT_KEYS.find((candidate) => Object.hasOwn(body, candidate));
  if (key === undefined) return Object.keys(body).every((other) => BARE_CALL_KEYS.has(other)) ? {} : undefined;
  const given = body[key] ?? "";
  // Providers send "" or null for a tool that takes nothing.
  const args = given === "" ? {} : decoded(given);
  return isJsonObject(args) && fitsIn(args, DEEPEST) ? args : undefined;
}

function freeId(position: number, taken: Set<string | undefined>): string {
  let id = idAt(position);
  while (taken.has(id)) id += "_";
  return id;
}
