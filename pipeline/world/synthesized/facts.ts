import { valueAt } from "../../records/arguments.js";
import type { Given } from "../../records/goals.js";
import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { seededRandom } from "../../stats/random.js";
import { drawValue, typeOf } from "./draw-value.js";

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
      if (typeOf(schema) === "array") return [build(valueAt(schema, ["items"]), [...path, "0"])];
      const names = fieldsUnder(schema, path, Object.keys(gives));
      if (names.length === 0 && (path.length > 0 || schema) && typeOf(schema) !== "object") {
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
  const properties = valueAt(schema, ["properties"]);
  const prefix = path.map((key) => `${key}.`).join("");
  const named = given
    .filter((field) => field.startsWith(prefix))
    .flatMap((field) => field.split(".")[path.length] ?? []);
  return [...new Set([...Object.keys(isJsonObject(properties) ? properties : {}), ...named])];
}
