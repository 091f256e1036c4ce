import type { Json } from "../../records/json.js";
import { SLOT } from "../../records/phrases.js";
import type { Tool } from "../../records/record.js";
import { integerBetween, pick, type Random } from "../../stats/random.js";

/** A meaning, such as an incident's number. An output feeds only a parameter of its own kind. */
export interface Kind {
  name: string;
  description: string;
  pattern?: string;
  examples?: string[];
  /** Each allowed value, with its paraphrase. */
  choices?: Record<string, string>;
  range?: [least: number, most: number, step?: number];
  date?: boolean;
  /** How a query states a value. Without it, a value can only come from a tool. */
  say?: string[];
  noun?: string;
}

export interface Parameter {
  name: string;
  kind: Kind;
  required: boolean;
  default?: Json;
}

export interface Output {
  field: string;
  kind: Kind;
  noun: string;
  phrase?: string;
}

export interface CatalogueTool {
  name: string;
  parameters: Parameter[];
  outputs: Output[];
  /** The outputs that a query has words for, and that can therefore feed another tool. */
  feeds: Output[];
  changes?: string;
  ask?: string[];
  verb?: string;
  excludes: string[];
  /** As a record offers it. */
  definition: Tool;
  lookAlikes: Tool[];
}

export interface Catalogue {
  domain: string;
  prefix: string;
  openers: string[];
  kinds: Kind[];
  tools: CatalogueTool[];
}

export interface LookAlikeEntry {
  name: string;
  description: string;
  /** The name of its one output field. */
  gives: string;
  writes?: boolean;
}

export interface ToolEntry {
  description: string;
  takes?: Record<string, string>;
  optional?: Record<string, { kind: string; default?: Json }>;
  changes?: string;
  gives: Record<string, { kind: string; noun: string; phrase?: string }>;
  ask?: string[];
  verb?: string;
  alike?: LookAlikeEntry[];
  excludes?: string[];
}

/** A catalogue as it is written. */
export interface CatalogueFile {
  domain: string;
  prefix: string;
  openers?: string[];
  kinds: Record<string, Omit<Kind, "name">>;
  tools: Record<string, ToolEntry>;
}

export type Literal = string | number | boolean;

const FIRST_DAY = Date.UTC(2027, 0, 1);
const DAY_MS = 86_400_000;
const DAYS_BETWEEN_DATES = 9;

export function isBoolean({ choices = {} }: Pick<Kind, "choices">): boolean {
  return Object.keys(choices).sort().join() === "false,true";
}

/**
 * Draws the values of one record. Dates come later in the order in which the catalogue lists their kinds, so that an end
 * never precedes its start.
 */
export function valueDrawer(kinds: Kind[], random: Random): (kind: Kind) => Literal {
  const firstDay = integerBetween(0, 330, random);
  return (kind): Literal => {
    const { choices, range, date, pattern = "", examples } = kind;
    if (choices) {
      const choice = pick(Object.keys(choices), random);
      return isBoolean(kind) ? choice === "true" : choice;
    }
    if (range) return drawNumber(range, random);
    if (date) {
      const rank = kinds.filter((other) => other.date).indexOf(kind);
      const day = firstDay + rank * DAYS_BETWEEN_DATES + integerBetween(0, DAYS_BETWEEN_DATES - 2, random);
      return new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10);
    }
    const text = examples
      ? pick(examples, random)
      : pattern.replace(/\?/g, () => pick([..."ABCDEFGHJKLMNPRSTUVWXY"], random));
    return text.replace(/#/g, () => String(integerBetween(0, 9, random)));
  };
}

function drawNumber([least, most, step = 1]: NonNullable<Kind["range"]>, random: Random): number {
  const value = least + step * integerBetween(0, Math.floor((most - least) / step), random);
  return Number(value.toFixed(6));
}

const OPTIONAL_PART = /\[([^\]]*)\]/g;

export function slotsIn(template: string): string[] {
  return [...template.matchAll(SLOT)].map(([, name = ""]) => name);
}

/** Keeps each part in square brackets only if all its slots are used. */
export function withParts(template: string, isUsed: (slot: string) => boolean): string {
  return template.replace(OPTIONAL_PART, (_, part: string) => (slotsIn(part).every(isUsed) ? part : ""));
}

/** A phrase that is only a slot marks a lookup that people take for granted. */
export function isBareSlot(template: string): boolean {
  return /^\{\w+\}$/.test(template);
}
