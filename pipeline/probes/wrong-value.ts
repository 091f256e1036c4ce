import { readWire, valueAt } from "../records/arguments.js";
import { changesState } from "../records/changes-state.js";
import { groupBy } from "../records/group-by.js";
import { canonicalJson, isJsonObject, type Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { schemaAt, toolNamed } from "../records/schema-parts.js";
import { overlap, wordsOf } from "../records/text/words.js";
import { type Random, shuffled } from "../stats/random.js";
import { isId } from "./mentions.js";
import { keyOf, leavesOf, MOST_TRIES, type Place, placesIn, withCall, withValueAt } from "./places.js";
import type { CallProbe, EditContext } from "./probe.js";
import { statedIn } from "./stated.js";

export const wrongValue: CallProbe = {
  name: "wrong-value",
  group: "meaning",
  kind: "value",
  description: "an argument has another value than the query gives",
  evidence: ["request"],
  needs: "a number, date, id or choice that the query states",
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, record, random, asReleased } = context;
    const places = placesIn(calls).filter(({ path, value }) => !readWire(value) && !path.includes("$join"));
    const spare = spareLookupsIn(context);
    const isGiven = statedIn(record);
    const stated = shuffled(places, random)
      .filter(({ call, value }) => isGiven(value) && (asReleased || !spare.has(call)))
      .slice(0, record.trace ? MOST_TRIES : undefined);
    if (!asReleased) {
      const swaps = stated.flatMap((place) => lookAlikesOf(place, context).map((other) => ({ place, other })));
      // Half of the tries on a trace are kept for slips.
      for (const { place, other } of swaps.slice(0, MOST_TRIES / 2)) yield* withValue(place, other, calls);
    }
    for (const place of stated) {
      const schema = schemaAt(toolNamed(place.call.name, record.tools)?.parameters, place.path);
      for (const other of otherValues(place, { places, schema, random })) yield* withValue(place, other, calls);
    }
  },
};

/** Lookups that are optional, or that another call repeats. With a wrong value, each is only one more lookup. */
function spareLookupsIn({ calls, steps, record }: EditContext): Set<Call> {
  const alike = groupBy(calls, (call) => canonicalJson([call.name, call.arguments]));
  const repeated = [...alike.values()].filter(({ length }) => length > 1).flat();
  const optional = calls.filter((_call, at) => steps[at]?.optional);
  return new Set([...repeated, ...optional].filter(({ name }) => !changesState(record, name)));
}

/** The plan with another value in one place, unless that would only repeat another of its calls. */
function withValue({ call, path, value }: Place, other: Json, calls: Call[]): Call[][] {
  const args = withValueAt(call.arguments, path, other);
  const text = canonicalJson(args);
  if (calls.some((made) => made.name === call.name && canonicalJson(made.arguments) === text)) return [];
  const output = call.output === undefined ? {} : { output: withEcho(call.output, value, other) };
  return [withCall(calls, call, { arguments: args, ...output })];
}

/** Words with which a user names a thing only to rule it out. */
const RULING_OUT = /\b(not|other|except|instead)\b|n['’]t\b/i;

/**
 * Up to two other ids of the same form, from the query or from earlier calls. A search for the value finds these, where
 * it would not find a slip.
 */
function lookAlikesOf({ call, path, value }: Place, { calls, record, random }: EditContext): string[] {
  if (typeof value !== "string" || !isId(value)) return [];
  const query = Object.values(record.queries).join("\n");
  if (record.trace && query.split(/[.?!]\s|\n/).some((part) => part.includes(value) && RULING_OUT.test(part)))
    return [];
  const formOf = (id: string): string => id.replace(/[A-Z\d]/g, "X");
  const asked = record.trace ? [] : (query.match(/[\w-]+/g) ?? []);
  const sortOf = (at: string[]): string | undefined => wordsOf(keyOf(at))[0];
  const earlier = calls
    .slice(0, calls.indexOf(call))
    .flatMap((other) => leavesOf([other.arguments, other.output ?? null]))
    .filter((leaf) => String(leaf.value).length === value.length && sortOf(leaf.path) === sortOf(path));
  const seen = new Set([...asked, ...earlier.map((leaf) => String(leaf.value))]);
  const form = formOf(value);
  const others = [...seen].filter((id) => id !== value && id.length === value.length && formOf(id) === form);
  return shuffled(others.filter(isId), random).slice(0, 2);
}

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
export function withEcho(output: Json, old: Json, value: Json): Json {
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
