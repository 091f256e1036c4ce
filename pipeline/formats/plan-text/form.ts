import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { ARGUMENT_KEYS, readCalls } from "../calls.js";
import { tryParseExact } from "../exact-json.js";

/** A stretch of a model's text, read. Its entries are calls in any spelling that `readCalls` takes. */
export interface Passage {
  /**
   * `calls` add to the plan. A `plan` is all of it, though it may be said twice. A `mention` is a call named in passing,
   * which must repeat one that the plan makes.
   */
  role: "calls" | "plan" | "mention";
  entries: Json[];
  /** Where reading goes on. */
  end: number;
}

/** One way in which models write calls. */
export interface Form {
  /** Where the form may begin. It has no flags but `m`, and no capturing group. */
  opening: RegExp;
  /** Undefined when the text there is only prose. Throws `Unreadable` when it is a call that cannot be read. */
  read(text: string, start: number, tools: Tool[]): Passage | undefined;
}

/** Ends the reading of a plan. A plan with one call left out would be scored for a fault that it does not have. */
export class Unreadable extends Error {
  override readonly name: string = "Unreadable";
}

const EXCERPT_LENGTH = 60;

export function excerpt(text: string, start = 0): string {
  return JSON.stringify(text.slice(start, start + EXCERPT_LENGTH));
}

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text) ?? undefined;
}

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

/** The offered tool that a name means. Several APIs forbid `.` in a name, so their models write `_` for it. */
export function findTool(name: string, tools: Tool[]): Tool | undefined {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;
  const alike = tools.filter((tool) => tool.name.replaceAll(".", "_") === name);
  return alike.length === 1 ? alike[0] : undefined;
}
