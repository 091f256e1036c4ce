import { valueAt } from "../../records/arguments.js";
import type { Json } from "../../records/json.js";
import { hasPhrase, plainText } from "../../records/text/matching.js";
import { readDates, readNumbers } from "../../records/text/read-values.js";
import type { AskedFact } from "./end-states.js";

/** From here up, an amount without its decimals is still that amount. */
const LEAST_TO_ROUND = 100;

/** Whether a final answer tells the value. A yes, a no or a choice has too many wordings to look for, so it is not. */
export function statesAnswer(text: string, { value, schema }: AskedFact): boolean {
  if (valueAt(schema, ["enum"])) return true;
  return statesValue(withoutStyle(text), value);
}

function statesValue(text: string, value: Json): boolean {
  if (value === null || typeof value === "boolean") return true;
  if (typeof value === "object") return Object.values(value).every((part) => statesValue(text, part));
  const { dates, rest } = readDates(text);
  if (typeof value === "string") return dates.has(value) || hasPhrase(text, withoutStyle(value));
  const numbers = readNumbers(rest);
  return numbers.has(value) || (Math.abs(value) >= LEAST_TO_ROUND && numbers.has(Math.round(value)));
}

/** Models set values in Markdown, and write ids with typographic hyphens. */
function withoutStyle(text: string): string {
  return plainText(text.replace(/[*`]|\b_+|_+\b/g, "").replace(/[\u2010\u2011]|(?<=\p{L})[\u2012\u2013](?=\d)/gu, "-"));
}
