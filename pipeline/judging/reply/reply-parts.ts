import { locateJsonValues } from "../../formats/json-in-text.js";
import type { Span } from "../../formats/json-spans.js";
import { isJsonObject, type Json, type JsonObject, tryParseJson } from "../../records/json.js";
import { Recent } from "../../records/recent.js";
import { ReplyLayout } from "./reply-layout.js";

/** An object in which a verdict may stand. */
export interface ReplyObject extends Span {
  fields: Field[];
  reason?: string;
  repaired: boolean;
  /** Whether it is inside another, whose own grade comes first. */
  inner?: boolean;
}

/** An answer, taken apart into its JSON objects and the text around them. */
export interface ReplyParts {
  objects: ReplyObject[];
  /** Absent when the answer is one object and nothing else, in a fence or not. */
  layout?: ReplyLayout;
}

/** Only these are opened. Any other object may be a piece of the plan, quoted, with a `score` of its own. */
const WRAPPER = /^(?:scores|metrics|evaluation|results?|verdict|judge?ment|assessment|ratings|grades)$/;
const FENCED = /^```(?:json)?\n(.*)\n```$/s;
const STEP_KEY = /^(?:step|call|turn)(?:id|index|number)?$/;
const REASON_KEYS = [
  "justification",
  "reason",
  "explanation",
  "rationale",
  "reasoning",
  "feedback",
  "overallassessment",
];

export function splitReply(answer: string): ReplyParts {
  const plain = parsePlainObject(FENCED.exec(answer)?.[1] ?? answer);
  if (plain) return { objects: replyObjectsIn(plain, { start: 0, end: answer.length, repaired: false }) };
  // An array without objects stays in the prose, as in `Rating: [[8]]`.
  const found = locateJsonValues(answer).filter(({ json }) => json.includes("{"));
  return {
    objects: found.flatMap(({ json, start, end, repaired }) => {
      const value = parseKeepingRepeats(json);
      return found.length > 1 && isStepNote(value) ? [] : replyObjectsIn(value, { start, end, repaired });
    }),
    layout: new ReplyLayout(answer, found),
  };
}

/** The judge's reason among some fields, under a key such as `reason` or `<prefix>reason`. */
export function reasonIn(fields: Field[], prefix = ""): string | undefined {
  for (const name of REASON_KEYS) {
    const value = fields.find(({ key }) => key === prefix + name)?.value;
    if (typeof value === "string" && value !== "") return value;
  }
  return undefined;
}

function replyObjectsIn(value: Json, outer: Omit<ReplyObject, "fields">): ReplyObject[] {
  if (Array.isArray(value)) return value.flatMap((entry) => (isStepNote(entry) ? [] : replyObjectsIn(entry, outer)));
  const fields = fieldsOf(value);
  if (fields.length === 0) return [];
  const object = { ...outer, fields, reason: reasonIn(fields) ?? outer.reason };
  const wrapped = fields.filter(({ key }) => WRAPPER.test(key));
  return [object, ...wrapped.flatMap((field) => replyObjectsIn(field.value, { ...object, inner: true }))];
}

/** Among others, an object such as `{"step": 2, "score": 0}` is a note on that step. */
function isStepNote(object: Json): boolean {
  return fieldsOf(object).some(
    ({ key, value }) => STEP_KEY.test(key) && typeof value !== "object" && /\d$/.test(String(value)),
  );
}

interface Field {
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
function parsePlainObject(text: string): JsonObject | undefined {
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
