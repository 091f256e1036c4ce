import { readWire, valueAt } from "../records/arguments.js";
import { canonicalJson, isJsonObject, type Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { schemaAt, toolNamed } from "../records/schema-parts.js";
import { overlap, wordsOf } from "../records/text/words.js";
import { type Random, shuffled } from "../stats/random.js";
import { type Place, placesIn, withCall, withValueAt } from "./places.js";
import type { Probe } from "./probe.js";
import { isStated } from "./stated.js";

export const wrongValue: Probe = {
  name: "wrong-value",
  group: "meaning",
  kind: "value",
  description: "an argument has another value than the query gives",
  evidence: ["request"],
  needs: "a number, date, id or choice that the query states",
  *edits({ calls, record, random }): Iterable<Call[]> {
    const places = placesIn(calls).filter(({ path, value }) => !readWire(value) && !path.includes("$join"));
    for (const place of shuffled(places, random)) {
      const { call, path, value } = place;
      if (!isStated(value, record)) continue;
      const schema = schemaAt(toolNamed(call.name, record.tools)?.parameters, path);
      for (const other of otherValues(place, { places, schema, random })) {
        const args = withValueAt(call.arguments, path, other);
        if (calls.some((made) => made.name === call.name && canonicalJson(made.arguments) === canonicalJson(args))) {
          continue;
        }
        const output = call.output === undefined ? {} : { output: withEcho(call.output, value, other) };
        yield withCall(calls, call, { arguments: args, ...output });
      }
    }
  },
};

function otherValues(
  { call, path, value }: Place,
  { places, schema, random }: { places: Place[]; schema?: Json; random: Random },
): Json[] {
  // "New York" for "New York City", or "usd" for "USD", would not be wrong.
  const isDistinct = (other: Json): boolean =>
    typeof other === typeof value && overlap(wordsOf(String(other)), wordsOf(String(value))) === 0;
  const choices = valueAt(schema, ["enum"]);
  if (Array.isArray(choices)) return shuffled(choices.filter(isDistinct), random);
  const mixedUp = places.filter((other) => other.call.name === call.name && other.path.join() === path.join());
  return [...nearValues(value, random), ...mixedUp.map((other) => other.value).filter(isDistinct)];
}

/** An output with the new value wherever the tool echoed the old one. */
function withEcho(output: Json, old: Json, value: Json): Json {
  if (Array.isArray(output)) return output.map((item) => withEcho(item, old, value));
  if (!isJsonObject(output)) return output === old && typeof old !== "boolean" ? value : output;
  return Object.fromEntries(Object.entries(output).map(([key, inner]) => [key, withEcho(inner, old, value)]));
}

/** A difference of one can be a matter of counting the end of a range, so none is that small. */
const SHIFTS = [-3, -2, 2, 3];

/** The digits to change in a text, with the range that keeps it in its format. The first that matches is used. */
const FIELDS = [
  { pattern: /(?<=\b\d{4}-\d\d-)\d\d/, least: 1, most: 28 },
  // Either a day or a month, depending on the country.
  { pattern: /\b\d\d?(?=[/.-]\d\d?[/.-]\d{4}\b)/, least: 1, most: 12 },
  { pattern: /\b\d\d?(?=(:\d\d)?\s*[ap]m\b)/i, least: 1, most: 11 },
  { pattern: /\b\d\d?(?=:\d\d)/, least: 0, most: 23 },
  { pattern: /(?<=^\d{4}-)\d\d$/, least: 1, most: 12 },
  { pattern: /(?<!\d)\d(?=\d*\.\d+\D*$)/, least: 1, most: 9 },
  { pattern: /\d(?=\D*$)/, least: 1, most: 9 },
];

/** Values in the same format that a slip could give, and that no rounding explains. Plain words have none. */
export function nearValues(value: Json, random: Random): Json[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return shuffled(nearNumbers(value), random);
  return typeof value === "string" ? shuffled(nearTexts(value), random) : [];
}

function nearNumbers(value: number): number[] {
  const isCountOrYear = Number.isInteger(value) && ((value >= 0 && value < 32) || (value > 1900 && value < 2100));
  if (isCountOrYear) return SHIFTS.map((shift) => value + shift).filter((other) => other > 0);
  return shifted(String(value), { pattern: /[1-9]/, least: 1, most: 9 }, [-1, 1]).map(Number);
}

function nearTexts(text: string): string[] {
  const field = FIELDS.find(({ pattern }) => pattern.test(text));
  return field ? shifted(text, field, SHIFTS) : [];
}

function shifted(text: string, { pattern, least, most }: (typeof FIELDS)[number], shifts: number[]): string[] {
  const digits = pattern.exec(text)?.[0] ?? "";
  return shifts
    .map((shift) => Number(digits) + shift)
    .filter((number) => number >= least && number <= most)
    .map((number) => text.replace(pattern, String(number).padStart(digits.length, "0")));
}
