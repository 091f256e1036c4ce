import { valueAt } from "../../records/arguments.js";
import type { Given } from "../../records/goals.js";
import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { propertiesOf, typesOf } from "../../records/schema-parts.js";
import { integerBetween, pick, type Random, seededRandom } from "../../stats/random.js";

const MOST_DRAWS = 20;

/** Names one fact about one subject, whichever tool states it. */
export function factKey(tool: Tool, field: string, subject: string): string {
  const given = valueAt(tool.effects?.gives, [field]);
  return JSON.stringify([valueAt(given, ["fact"]) ?? [tool.name, field], valueAt(given, ["kind"]), subject]);
}

/**
 * All that the tools can tell. A fact is drawn from its own name, so it is the same whatever was asked before. Those
 * that the task turns on are drawn first and kept, and no other takes their values: a wrong lookup is never right by luck.
 */
export class Facts {
  readonly #seed: string;
  readonly #givens: Given[];
  readonly #kept = new Map<string, Json>();
  readonly #taken: Set<Json>;
  readonly #recorded = new Map<string, Json>();
  #isSeeding = true;

  constructor(seed: string, givens: Given[]) {
    this.#seed = seed;
    this.#givens = givens;
    this.#taken = new Set(givens.map(({ value }) => value));
  }

  /** From here on, nothing that is asked changes any answer. */
  endSeeding(): void {
    this.#isSeeding = false;
  }

  /** Makes the tool give an output that a record holds. */
  adopt(tool: Tool, subject: string, output: Json): void {
    this.#recorded.set(`${tool.name} ${subject}`, output);
    for (const field of Object.keys(tool.effects?.gives ?? {})) {
      const value = valueAt(output, field.split("."));
      if (value !== undefined) this.#keep(factKey(tool, field, subject), value);
    }
  }

  outputOf(tool: Tool, subject: string): Json {
    const gives = tool.effects?.gives ?? {};
    const build = (schema: Json | undefined, path: string[]): Json => {
      const field = path.join(".");
      const key = factKey(tool, field, subject);
      const kept = this.#kept.get(key);
      if (kept !== undefined) return kept;
      const [type] = typesOf(schema);
      if (type === "array") return [build(valueAt(schema, ["items"]), [...path, "0"])];
      const names = fieldsUnder(schema, path, Object.keys(gives));
      if (names.length === 0 && (path.length > 0 || schema) && type !== "object") {
        return this.#draw(key, schema, String(valueAt(gives, [field, "kind"]) ?? field));
      }
      return Object.fromEntries(
        names.map((name) => [name, build(valueAt(schema, ["properties", name]), [...path, name])]),
      );
    };
    const [drawn, recorded] = [build(tool.returns, []), this.#recorded.get(`${tool.name} ${subject}`)];
    if (recorded === undefined) return drawn;
    return structuredClone(isJsonObject(drawn) && isJsonObject(recorded) ? { ...drawn, ...recorded } : recorded);
  }

  #draw(key: string, schema: Json | undefined, kind: string): Json {
    const random = seededRandom("world", this.#seed, key);
    const shape = { schema, kind, like: this.#givens.find((given) => given.kind === kind)?.value };
    let value = drawValue(shape, random);
    // A choice has too few values to keep any for one fact.
    const isChoice = typeof value === "boolean" || valueAt(schema, ["enum"]) !== undefined;
    for (let draws = 1; !isChoice && this.#taken.has(value) && draws < MOST_DRAWS; draws++) {
      value = drawValue(shape, random);
    }
    if (this.#isSeeding) this.#keep(key, value);
    return value;
  }

  #keep(key: string, value: Json): void {
    this.#kept.set(key, value);
    this.#taken.add(value);
  }
}

/** The fields that the schema lists there, and those that only the effects name. */
function fieldsUnder(schema: Json | undefined, path: string[], given: string[]): string[] {
  const prefix = path.map((key) => `${key}.`).join("");
  const named = given
    .filter((field) => field.startsWith(prefix))
    .flatMap((field) => field.split(".")[path.length] ?? []);
  return [...new Set([...Object.keys(propertiesOf(schema)), ...named])];
}

interface ValueShape {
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

/** A single value that fits its schema's type, choices, range and format. */
function drawValue(shape: ValueShape, random: Random): Json {
  const { schema } = shape;
  const [constant, choices] = [valueAt(schema, ["const"]), valueAt(schema, ["enum"])];
  if (constant !== undefined) return constant;
  if (Array.isArray(choices) && choices.length > 0) return pick(choices, random);
  const [type] = typesOf(schema);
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
