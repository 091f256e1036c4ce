import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../records/arguments.js";
import { canonicalJson, type Json, type JsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import type { Tool } from "../../records/record.js";
import { defaultOf, schemaOfPart } from "../../records/schema-parts.js";
import { parametersOf } from "../../records/solving/deriver.js";
import { suggest } from "../../records/suggest.js";
import { plainText } from "../../records/text/matching.js";
import { resolveWires } from "../resolve-wires.js";
import { callProblem, type Things } from "./call-problem.js";
import { type Facts, factKey } from "./facts.js";
import type { References } from "./references.js";

/** What stays the same from one attempt to the next. */
export interface Setting {
  tools: Tool[];
  facts: Facts;
  references: References;
  /** What exists before any call. */
  things: Things;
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
  readonly things: Things;
  readonly #setting: Setting;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.things = new Map([...setting.things].map(([kind, values]) => [kind, new Set(values)]));
  }

  /** `recorded` is an output that the world is to adopt as its own, while it is seeded. */
  make({ output: _output, error: _error, ...call }: Call, recorded?: Json): void {
    this.calls.push({ ...call, ...this.#resultOf(call, recorded) });
  }

  /** Does a tool's work, with no check of its arguments. */
  apply(tool: Tool, args: JsonObject, recorded?: Json): { output: Json; subject: string } {
    const { facts } = this.#setting;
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
      addThing(this.things, kind, valueAt(output, field.split(".")) ?? null);
      this.learnt.add(factKey(tool, field, subject));
    }
    return { output, subject };
  }

  #resultOf(call: Call, recorded: Json | undefined): { output: Json } | { error: string } {
    const { tools, references } = this.#setting;
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) {
      const names = tools.map(({ name }) => name);
      return { error: `There is no tool named ${JSON.stringify(call.name)}. ${suggest(call.name, names)}` };
    }
    const resolved = resolveWires(call.arguments, this.calls);
    if ("error" in resolved) return resolved;
    const error = callProblem(tool, resolved.arguments, this.things, references);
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
        const isId = this.#setting.references.mustExist(kind, schemaOfPart(tool.parameters, name));
        return [isLone ? kind : `${kind} ${name}`, typeof value === "string" && !isId ? gistOf(value) : value];
      });
    return canonicalJson(Object.fromEntries(entries));
  }
}

export function isSameChange(change: Change, other: Change): boolean {
  return change.what === other.what && change.subject === other.subject;
}

export function addThing(things: Things, kind: string, value: Json): void {
  things.set(kind, (things.get(kind) ?? new Set<Json>()).add(value));
}

/** A message is the same message in another case, or with a full stop. */
function gistOf(text: string): string {
  return plainText(text).replace(/\.$/, "");
}
