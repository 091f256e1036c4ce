import { valueAt } from "../../records/arguments.js";
import type { Given } from "../../records/goals.js";
import type { Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";

const NAMES_AN_ID = /(^|_)(id|number|code|reference|url)$/;
const LOOKS_LIKE_AN_ID = /^\S*[\d@]\S*$/;

/** Which kinds of value point to something that must exist, as an id does. A date, a choice or a message does not. */
export class References {
  readonly #known: Set<string>;
  readonly #made: Set<string>;

  constructor(tools: Tool[], givens: Given[]) {
    const kindsFrom = (writes: boolean): string[] =>
      tools
        .filter(({ effects }) => (effects?.changes !== undefined) === writes)
        .flatMap(({ effects }) => Object.values(effects?.gives ?? {}).map(({ kind }) => kind));
    const stated = givens.filter(({ value }) => typeof value === "string" && LOOKS_LIKE_AN_ID.test(value));
    this.#known = new Set([...kindsFrom(false), ...stated.map(({ kind }) => kind)]);
    this.#made = new Set(kindsFrom(true));
  }

  mustExist(kind: string, schema: Json | undefined): boolean {
    if (valueAt(schema, ["enum"]) || String(valueAt(schema, ["format"])).startsWith("date")) return false;
    return this.#known.has(kind) || this.#made.has(kind) || NAMES_AN_ID.test(kind);
  }

  /** Whether nothing of this kind exists until some tool has made it. */
  mustBeMade(kind: string): boolean {
    return this.#made.has(kind) && !this.#known.has(kind);
  }
}
