import { valueAt } from "../../records/arguments.js";
import type { Json } from "../../records/json.js";
import { integerBetween, pick, type Random } from "../../stats/random.js";

export interface ValueShape {
  schema: Json | undefined;
  kind: string;
  /** A value of this kind that the query states. A new id is made to look like it. */
  like?: Json;
}

const FIRST_DAY = Date.UTC(2027, 0, 1);
const DAY_MS = 86_400_000;
/** Wide enough that a guess is seldom right. */
const RANGES = { percent: [11, 99], integer: [11, 499], number: [100, 9999] } as const;
const LEAST_DIGITS_TO_IMITATE = 5;

export function typeOf(schema: Json | undefined): Json | undefined {
  return [valueAt(schema, ["type"]) ?? []].flat().find((type) => type !== "null");
}

/** A single value that fits its schema's type, choices, range and format. */
export function drawValue(shape: ValueShape, random: Random): Json {
  const { schema } = shape;
  const [constant, choices] = [valueAt(schema, ["const"]), valueAt(schema, ["enum"])];
  if (constant !== undefined) return constant;
  if (Array.isArray(choices) && choices.length > 0) return pick(choices, random);
  const type = typeOf(schema);
  if (type === "boolean") return random() < 0.5;
  return type === "integer" || type === "number" ? drawNumber(schema, type, random) : drawText(shape, random);
}

function drawNumber(schema: Json | undefined, type: "integer" | "number", random: Random): number {
  const [low, high] = RANGES[/percent/i.test(String(valueAt(schema, ["description"]))) ? "percent" : type];
  const [minimum, maximum] = ["minimum", "maximum"].map((key) => valueAt(schema, [key]));
  const most = typeof maximum === "number" ? maximum : Math.max(high, Number(minimum ?? 0) + high - low);
  const least = typeof minimum === "number" ? minimum : most > low ? low : Math.min(0, most);
  const parts = type === "integer" ? 1 : 100;
  return integerBetween(Math.ceil(least * parts), Math.floor(most * parts), random) / parts;
}

function drawText({ schema, kind, like }: ValueShape, random: Random): string {
  const format = valueAt(schema, ["format"]);
  if (format === "date" || format === "date-time") {
    const time = new Date(FIRST_DAY + integerBetween(0, 729, random) * DAY_MS).toISOString();
    return format === "date" ? time.slice(0, 10) : time;
  }
  if (typeof like === "string" && like.replace(/\D/g, "").length >= LEAST_DIGITS_TO_IMITATE) {
    return like.replace(/\d/g, () => String(integerBetween(0, 9, random)));
  }
  const words = kind.slice(kind.lastIndexOf(".") + 1).match(/[a-z]+/gi) ?? ["ref"];
  const number = integerBetween(100_000, 999_999, random);
  if (format === "email" || words.at(-1) === "email") return `user${number}@example.com`;
  if (format === "uri" || words.at(-1) === "url") return `https://example.com/${words[0]}/${number}`;
  return `${words[0].slice(0, 3).toUpperCase()}-${number}`;
}
