import { isJsonObject, type Json, type JsonObject, tryParseJson } from "../../records/json.js";
import { Recent } from "../../records/recent.js";

export interface Field {
  /** As `plainKey` gives it. */
  key: string;
  value: Json;
}

const STRING_OR_KEY = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g;
/** Matches at every key, and now and then inside a string. */
const END_OF_KEY = /"\s*:/g;
const DEEPEST_PLAIN = 8;

/** A judge's replies have the same few keys. */
const plainKeys = new Recent<string, string>(1024);

/** A key without case or punctuation, so that `Tool Selection` finds `tool_selection`. */
export function plainKey(key: string): string {
  return plainKeys.get(key, () => key.toLowerCase().replace(/[\s_*\\-]/g, ""));
}

/** Parses JSON with a number before every key. `JSON.parse` alone would hide a repeated key's earlier values. */
export function parseKeepingRepeats(json: string): Json {
  let count = 0;
  return JSON.parse(json.replace(STRING_OR_KEY, (text, key, colon) => (colon ? `"${count++}:${key}":` : text)));
}

/** The usual reply, which needs neither searching nor numbering: a JSON object alone, in which no key is repeated. */
export function parsePlainObject(text: string): JsonObject | undefined {
  const value = text.startsWith("{") ? tryParseJson(text) : undefined;
  return isJsonObject(value) && countKeys(value, 0) === text.match(END_OF_KEY)?.length ? value : undefined;
}

/** NaN where the value is not plain: it is very deep, or a key could be taken for a numbered one or change places. */
function countKeys(value: Json, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > DEEPEST_PLAIN) return Number.NaN;
  const keys = Array.isArray(value) ? [] : Object.keys(value);
  if (keys.some((key) => /^\d|:/.test(key))) return Number.NaN;
  return Object.values(value).reduce((sum: number, inner) => sum + countKeys(inner, depth + 1), keys.length);
}

/** Every field of an object from either parser, repeats included. */
export function fieldsOf(object: Json): Field[] {
  if (!isJsonObject(object)) return [];
  return Object.entries(object).map(([key, value]) => ({ key: plainKey(key.slice(key.indexOf(":") + 1)), value }));
}
