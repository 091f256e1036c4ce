import { locateJsonValues } from "../../formats/json-in-text.js";
import type { Json } from "../../records/json.js";
import { type Field, fieldsOf, parseKeepingRepeats, parsePlainObject } from "./fields.js";

/** An object in which a verdict may stand. */
export interface Sheet {
  fields: Field[];
  reason?: string;
  repaired: boolean;
}

/** An answer, taken apart into its JSON objects and the text around them. */
export interface ReplyParts {
  sheets: Sheet[];
  prose: string;
}

/** Only these are opened. Any other object may be a piece of the plan, quoted, with a `score` of its own. */
const WRAPPER = /^(?:scores|metrics|evaluation|results?|verdict|judge?ment|assessment|ratings|grades)$/;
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
  const plain = parsePlainObject(answer);
  if (plain) return { sheets: sheetsIn(plain, { repaired: false }), prose: "" };
  const sheets: Sheet[] = [];
  let prose = "";
  let from = 0;
  for (const { json, repaired, start, end } of locateJsonValues(answer)) {
    // An array without objects stays in the prose, as in `Rating: [[8]]`.
    if (!json.includes("{")) continue;
    for (const sheet of sheetsIn(parseKeepingRepeats(json), { repaired })) sheets.push(sheet);
    prose += `${answer.slice(from, start)}\n`;
    from = end;
  }
  return { sheets, prose: prose + answer.slice(from) };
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
  if (Array.isArray(value)) return value.flatMap((entry) => sheetsIn(entry, outer));
  const fields = fieldsOf(value);
  if (fields.length === 0) return [];
  const sheet = { fields, reason: reasonIn(fields) ?? outer.reason, repaired: outer.repaired };
  return [sheet, ...fields.filter(({ key }) => WRAPPER.test(key)).flatMap((field) => sheetsIn(field.value, sheet))];
}
