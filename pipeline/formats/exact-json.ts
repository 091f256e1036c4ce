import { type Json, tryParseJson } from "../records/json.js";
import { DEEPEST, tooDeep } from "./limits.js";

/** Counts one kind of oddity, such as "Images, shown by their type alone", at the row that is being read. */
export type Note = (what: string) => void;

export const LONG_INTEGERS = "Integers above 2^53, read as text so that no digit changes";

/** A string need not be closed, or each quote in a cut-off one would start a new search to its end. */
export const JSON_STRING: RegExp = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/;
/** Bounds in a schema and the times of spans must stay numbers, and their last digits do not matter. */
const ROUGH_NUMBER = /"(?:\w*(?:[mM]aximum|[mM]inimum|UnixNano))"\s*:\s*-?\d+/;
const TOKEN = new RegExp(`${ROUGH_NUMBER.source}|${JSON_STRING.source}|(-?\\d[\\d.eE+-]*)`, "g");
const LONG_NUMBER = /(?:^|[\s:,[-])\d{16}/;
const STRING_OR_BRACKET = new RegExp(`${JSON_STRING.source}|[[\\]{}]`, "g");

/** Looks at the text, so that it can stop at the first level too many. */
export function checkNesting(text: string, place?: string): void {
  if (text.length <= 2 * DEEPEST) return;
  let depth = 0;
  for (const [token] of text.matchAll(STRING_OR_BRACKET)) {
    if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && ++depth > DEEPEST) throw tooDeep(place);
  }
}

/** The same JSON with quotes around each integer that a double cannot be trusted to hold. */
export function quoteLongIntegers(text: string): string {
  if (!LONG_NUMBER.test(text)) return text;
  return text.replace(TOKEN, (token, number?: string) =>
    number && /^-?\d+$/.test(number) && !Number.isSafeInteger(Number(number)) ? `"${number}"` : token,
  );
}

/** The value of a JSON text, with its long integers as text. Undefined when the text is not JSON. */
export function tryParseExact(text: string): Json | undefined {
  return tryParseJson(quoteLongIntegers(text));
}

/** Exported data often holds JSON as text, and at times as text twice over. Other text stays as it is. */
export function decoded(value: Json | undefined): Json | undefined {
  const inner = typeof value === "string" ? tryParseExact(value) : undefined;
  // A long integer is its own decoding.
  return inner === undefined || inner === value ? value : decoded(inner);
}

/** The list or object that a text holds as JSON, however often it was encoded. Any other value stays as it is. */
export function unpack(value: Json | undefined, note: Note): Json | undefined {
  if (typeof value !== "string" || !/^\s*["[{]/.test(value)) return value;
  const exact = quoteLongIntegers(value);
  const parsed = tryParseJson(exact);
  if (parsed === undefined) return value;
  checkNesting(exact);
  const inner = unpack(parsed, note);
  if (exact !== value) note(LONG_INTEGERS);
  return typeof inner === "object" ? inner : value;
}
