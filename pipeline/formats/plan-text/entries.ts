import { isJsonObject, type Json } from "../../records/json.js";
import { ARGUMENT_KEYS, readCalls } from "../calls.js";
import { tryParseExact } from "../exact-json.js";

const LIST_KEYS = ["tool_calls", "function_calls", "calls", "plan", "steps"];

/** The list of calls that a value is, or that it wraps as `{"tool_calls": [...]}` does. */
export function listIn(value: Json): Json[] | undefined {
  if (Array.isArray(value)) return value.map(spellOut);
  if (!isJsonObject(value) || isCall(value)) return undefined;
  return LIST_KEYS.map((key) => value[key])
    .find((list) => Array.isArray(list))
    ?.map(spellOut);
}

export function isCall(entry: Json): boolean {
  return readCalls([entry]) !== undefined;
}

/** BFCL keeps a call as `{"<name>": "<arguments as JSON>"}`. */
function spellOut(entry: Json): Json {
  const [only, ...others] = isJsonObject(entry) && !isCall(entry) ? Object.entries(entry) : [];
  if (!only || others.length > 0) return entry;
  const [name, given] = only;
  const args = typeof given === "string" ? tryParseExact(given) : given;
  return isJsonObject(args) && !["function", ...ARGUMENT_KEYS].includes(name) ? { name, arguments: args } : entry;
}
