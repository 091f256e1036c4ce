import { createScanner } from "jsonc-parser";
import { type Json, tryParseJson } from "../records/json.js";
import { DEEPEST, tooDeep } from "./limits.js";

/** Adds the row that is being read to a counted warning, such as "Images, shown by their type alone". */
export type Note = (what: string) => void;

export const LONG_INTEGERS = "Integers above 2^53, read as text so that no digit changes";
export const NON_FINITE = "Numbers that JSON forbids, with NaN read as null and Infinity as text";

/** The keywords of JSON Schema that bound a number. */
export const BOUND_KEY: RegExp = /^(?:m|exclusiveM)(?:in|ax)imum$/;
/** The bounds of schemas and the times of spans. Their readers make numbers of them again, so they need no warning. */
const BOUND_OR_TIME = /("(?:(?:m|exclusiveM)(?:in|ax)imum|\w*UnixNano)\\*"\s*:\s*)-?\d+/g;
const LONG_NUMBER = /(?:^|[\s:,[-])\d{16}/;
const LONG_INTEGER = /^(-?\d{16,})(\.0+)?$/;

/** A string, number, word, comment or punctuation mark, as it is written. */
export interface JsonToken {
  text: string;
  start: number;
  /** Counted from 1. */
  line: number;
}

/** The tokens of a text, which need not be valid JSON. White space is left out. */
export function* jsonTokens(source: string): Generator<JsonToken> {
  const scanner = createScanner(source);
  while (scanner.getPosition() < source.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const text = source.slice(start, scanner.getPosition());
    if (text.trim() !== "") yield { text, start, line: scanner.getTokenStartLine() + 1 };
  }
}

/** The same text, with each token for which `replacement` returns a string replaced by that string. */
export function replaceTokens(source: string, replacement: (token: JsonToken) => string | undefined): string {
  let [result, copied] = ["", 0];
  for (const token of jsonTokens(source)) {
    const text = replacement(token);
    if (text === undefined) continue;
    result += source.slice(copied, token.start) + text;
    copied = token.start + token.text.length;
  }
  return result + source.slice(copied);
}

/** Refuses JSON that is nested too deeply. It reads tokens, so that it can stop at the first level too many. */
export function checkNesting(source: string, place?: string): void {
  if (source.split(/[[{]/, DEEPEST + 2).length <= DEEPEST + 1) return;
  let depth = 0;
  for (const { text } of jsonTokens(source)) {
    if (text === "]" || text === "}") depth--;
    else if ((text === "[" || text === "{") && ++depth > DEEPEST) throw tooDeep(place);
  }
}

/** The same JSON with quotes around each integer that a double cannot be trusted to hold. */
export function quoteLongIntegers(source: string): string {
  if (!LONG_NUMBER.test(source)) return source;
  return replaceTokens(source, ({ text }) => {
    const [, digits, point] = LONG_INTEGER.exec(text) ?? [];
    if (digits === undefined || Number.isSafeInteger(Number(digits))) return undefined;
    // With ".0" after it, it is a floating-point number, unless reading it as one would change its digits.
    return point && String(Number(digits)) === digits ? undefined : `"${digits}"`;
  });
}

/** Python's `json` module writes NaN and Infinity bare. NaN is how pandas marks a missing value, so it becomes null. */
export function withoutNonFinite(source: string): string {
  if (!/NaN|Infinity/.test(source)) return source;
  return replaceTokens(source, ({ text, start }) => {
    if (text === "NaN") return "null";
    // The minus sign is a token of its own.
    if (source.startsWith("-Infinity", start)) return "";
    if (text === "Infinity") return source[start - 1] === "-" ? '"-Infinity"' : '"Infinity"';
    return undefined;
  });
}

/** Whether the user should be told that a JSON text has integers which are read as text. */
export function holdsLongIntegers(source: string): boolean {
  const rest = source.replace(BOUND_OR_TIME, (_, key: string) => `${key}0`);
  return quoteLongIntegers(rest) !== rest;
}

/** The value of a JSON text, with its long integers as text. Undefined when the text is not JSON. */
export function tryParseExact(text: string): Json | undefined {
  return tryParseJson(quoteLongIntegers(text));
}

/** Exported data often holds JSON as text, and at times as text twice over. Other text stays as it is. */
export function decoded(value: Json | undefined): Json | undefined {
  const inner = typeof value === "string" ? tryParseExact(value) : undefined;
  // A long integer decodes to the same text, so decoding it again would never end.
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
  if (exact !== value && holdsLongIntegers(value)) note(LONG_INTEGERS);
  return typeof inner === "object" ? inner : value;
}
