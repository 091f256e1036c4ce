import type { Json } from "../records/json.js";
import { type Random, shuffled } from "../stats/random.js";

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
