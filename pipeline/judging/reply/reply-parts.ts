import { locateJsonValues } from "../../formats/json-in-text.js";
import type { Span } from "../../formats/json-spans.js";
import type { Json } from "../../records/json.js";
import { type Field, fieldsOf, parseKeepingRepeats, parsePlainObject } from "./fields.js";
import { ReplyLayout } from "./reply-layout.js";

/** An object in which a verdict may stand. */
export interface Sheet extends Span {
  fields: Field[];
  reason?: string;
  repaired: boolean;
  /** Whether it is inside another, whose own grade comes first. */
  inner?: boolean;
}

/** An answer, taken apart into its JSON objects and the text around them. */
export interface ReplyParts {
  sheets: Sheet[];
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

export function takeApart(answer: string): ReplyParts {
  const plain = parsePlainObject(FENCED.exec(answer)?.[1] ?? answer);
  if (plain) return { sheets: sheetsIn(plain, { start: 0, end: answer.length, repaired: false }) };
  // An array without objects stays in the prose, as in `Rating: [[8]]`.
  const objects = locateJsonValues(answer).filter(({ json }) => json.includes("{"));
  return {
    sheets: objects.flatMap(({ json, start, end, repaired }) => {
      const value = parseKeepingRepeats(json);
      return objects.length > 1 && isStepNote(value) ? [] : sheetsIn(value, { start, end, repaired });
    }),
    layout: new ReplyLayout(answer, objects),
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

function sheetsIn(value: Json, outer: Omit<Sheet, "fields">): Sheet[] {
  if (Array.isArray(value)) return value.flatMap((entry) => (isStepNote(entry) ? [] : sheetsIn(entry, outer)));
  const fields = fieldsOf(value);
  if (fields.length === 0) return [];
  const sheet = { ...outer, fields, reason: reasonIn(fields) ?? outer.reason };
  const wrapped = fields.filter(({ key }) => WRAPPER.test(key));
  return [sheet, ...wrapped.flatMap((field) => sheetsIn(field.value, { ...sheet, inner: true }))];
}

/** Among others, an object such as `{"step": 2, "score": 0}` is a note on that step. */
function isStepNote(object: Json): boolean {
  return fieldsOf(object).some(
    ({ key, value }) => STEP_KEY.test(key) && typeof value !== "object" && /\d$/.test(String(value)),
  );
}
