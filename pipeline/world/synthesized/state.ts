import { isDeepStrictEqual } from "node:util";
import { readChoice, valueAt } from "../../records/arguments.js";
import type { Given } from "../../records/goals.js";
import { canonicalJson, type Json, type JsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import type { Tool } from "../../records/record.js";
import { defaultOf, schemaOfPart, toolNamed } from "../../records/schema-parts.js";
import { parametersOf } from "../../records/solving/deriver.js";
import { suggest } from "../../records/suggest.js";
import { plainText } from "../../records/text/matching.js";
import { schemaProblems } from "../../records/tool-schema.js";
import { resolveWires } from "../resolve-wires.js";
import { type Facts, factKey } from "./facts.js";

/** What stays the same from one attempt to the next. */
export interface WorldBasis {
  tools: Tool[];
  facts: Facts;
  idKinds: IdKinds;
  /** What exists before any call. */
  known: KnownValues;
}

export interface Change {
  /** The tool's `changes`. */
  what: string;
  /** Equal for two changes that leave the same state. */
  subject: string;
  tool: string;
  arguments: JsonObject;
}

/** One attempt's state. A new one is a reset. */
export class State {
  readonly calls: Call[] = [];
  readonly changes: Change[] = [];
  /** The keys of the facts that a call has given. */
  readonly learnt: Set<string> = new Set();
  readonly known: KnownValues;
  readonly #basis: WorldBasis;

  constructor(basis: WorldBasis) {
    this.#basis = basis;
    this.known = new Map([...basis.known].map(([kind, values]) => [kind, new Set(values)]));
  }

  /** `recorded` is an output that the world is to adopt as its own, while it is seeded. */
  make({ output: _output, error: _error, ...call }: Call, recorded?: Json): void {
    this.calls.push({ ...call, ...this.#resultOf(call, recorded) });
  }

  /** Does a tool's work, with no check of its arguments. */
  apply(tool: Tool, args: JsonObject, recorded?: Json): { output: Json; subject: string } {
    const { facts } = this.#basis;
    const what = tool.effects?.changes;
    let subject = this.#subjectOf(tool, args);
    if (what !== undefined) {
      const change = { what, subject, tool: tool.name, arguments: args };
      this.changes.push(change);
      // A change that is made twice makes two things.
      subject += ` ${what} ${this.changes.filter((other) => isSameChange(other, change)).length}`;
    }
    if (recorded !== undefined) facts.adopt(tool, subject, recorded);
    const output = facts.outputOf(tool, subject);
    for (const [field, { kind }] of Object.entries(tool.effects?.gives ?? {})) {
      addKnown(this.known, kind, valueAt(output, field.split(".")) ?? null);
      this.learnt.add(factKey(tool, field, subject));
    }
    return { output, subject };
  }

  #resultOf(call: Call, recorded: Json | undefined): { output: Json } | { error: string } {
    const { tools, idKinds } = this.#basis;
    const tool = toolNamed(call.name, tools);
    if (!tool) {
      const names = tools.map(({ name }) => name);
      return { error: `There is no tool named ${JSON.stringify(call.name)}. ${suggest(call.name, names)}` };
    }
    const resolved = resolveWires(call.arguments, this.calls);
    if ("error" in resolved) return resolved;
    const error = callProblem(tool, resolved.arguments, this.known, idKinds);
    return error === undefined ? { output: this.apply(tool, resolved.arguments, recorded).output } : { error };
  }

  /** What a call is about: its values by their kinds, so that neither a parameter's name nor a stated default counts. */
  #subjectOf(tool: Tool, args: JsonObject): string {
    const parameters = parametersOf(tool);
    const entries = Object.entries(args)
      .filter(([name, value]) => !isDeepStrictEqual(value, defaultOf(tool, name)))
      .map(([name, value]) => {
        const kind = parameters.find((parameter) => parameter.name === name)?.kind ?? name;
        const isLone = parameters.filter((parameter) => parameter.kind === kind).length === 1;
        const isId = this.#basis.idKinds.mustExist(kind, schemaOfPart(tool.parameters, name));
        return [
          isLone ? kind : `${kind} ${name}`,
          typeof value === "string" && !isId ? normalizedMessage(value) : value,
        ];
      });
    return canonicalJson(Object.fromEntries(entries));
  }
}

export function isSameChange(change: Change, other: Change): boolean {
  return change.what === other.what && change.subject === other.subject;
}

export function addKnown(known: KnownValues, kind: string, value: Json): void {
  known.set(kind, (known.get(kind) ?? new Set<Json>()).add(value));
}

/** A message is the same message in another case, or with a full stop. */
function normalizedMessage(text: string): string {
  return plainText(text).replace(/\.$/, "");
}

/** The values that exist, by kind. */
export type KnownValues = Map<string, Set<Json>>;

/** Why a tool refuses these arguments. It speaks of the call and the tool's schema alone, never of what would be right. */
function callProblem(tool: Tool, args: JsonObject, known: KnownValues, idKinds: IdKinds): string | undefined {
  const misfits = schemaProblems([{ name: tool.name, arguments: args }], [tool]).map(({ message }) => message);
  if (misfits.length > 0) return misfits.join(" ");

  for (const { name, kind, required } of parametersOf(tool)) {
    const [value, schema] = [valueAt(args, [name]), schemaOfPart(tool.parameters, name)];
    const place = `${tool.name}, argument "${name}"`;
    if (value === undefined && required) return `${tool.name} needs the argument "${name}".`;
    if (readChoice(value)) return `${place}: give one value, not a choice of them.`;
    if (typeof value !== "string" || known.get(kind)?.has(value)) continue;
    if (valueAt(schema, ["format"]) === "date" && !isDate(value)) {
      return `${place}: ${JSON.stringify(value)} is not a date. Write it as YYYY-MM-DD.`;
    }
    if (!idKinds.mustExist(kind, schema)) continue;
    return idKinds.mustBeMade(kind) && !known.has(kind)
      ? `${place}: ${JSON.stringify(value)} does not exist, as none has been created yet. Create it first.`
      : `${place}: ${JSON.stringify(value)} does not exist. Use a value from the request or from a tool's output.`;
  }
  return undefined;
}

function isDate(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}

const NAMES_AN_ID = /(^|_)(id|number|code|reference|url)$/;
const LOOKS_LIKE_AN_ID = /^\S*[\d@]\S*$/;

/** Which kinds of value point to something that must exist, as an id does. A date, a choice or a message does not. */
export class IdKinds {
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
