import type { Given } from "../goals.js";
import { groupBy } from "../group-by.js";
import { oncePerObject } from "../recent.js";
import type { Tool } from "../record.js";
import { isRequired } from "../schema-parts.js";
import { canReach, type Derivation, isOutput, type Need, restsOn, type Source } from "./derivation.js";

/** How many calls and plans one search may try. */
export const SEARCH_BOUND = 50_000;

export class BoundReached extends Error {}

/** Counts the tries of one search, and throws `BoundReached` past the bound. */
export class Budget {
  #tries = 0;

  /** Every way to pick one item of each list. They are counted before they are made. */
  combine<Item>(lists: Item[][]): Item[][] {
    this.#tries += lists.reduce((count, list) => count * list.length, 1);
    if (this.#tries > SEARCH_BOUND) throw new BoundReached();
    if (lists.some((list) => list.length === 0)) return [];
    return lists.reduce<Item[][]>((picks, list) => picks.flatMap((pick) => list.map((item) => [...pick, item])), [[]]);
  }
}

interface Parameter {
  name: string;
  kind: string;
  required: boolean;
}

interface Input {
  parameter: Parameter;
  source: Source;
}

/** Finds every way to reach a goal, by applying tools to its givens until nothing new comes of it. */
export class Deriver {
  readonly #tools: Tool[];
  readonly #needs: Need[];
  readonly #budget: Budget;
  readonly #known = new Map<string, Derivation | undefined>();
  readonly #numbers = new Map<Source, number>();

  constructor(tools: Tool[], needs: Need[], budget: Budget) {
    const named = new Set(needs.map((need) => need.reach));
    this.#tools = tools.filter(({ effects }) => effects?.changes === undefined || named.has(effects.changes));
    this.#needs = needs;
    this.#budget = budget;
  }

  waysTo(need: Need): Derivation[] {
    const tools = this.#toolsLeadingTo(need);
    const sources = groupBy<Source, string>(need.givens, (given) => given.kind);
    const found = new Set<Derivation>();
    const waiting = new Set(tools);
    // A set's iterator also visits what is put back on the way.
    for (const tool of waiting) {
      waiting.delete(tool);
      for (const derivation of this.#apply(tool, sources)) {
        if (found.has(derivation)) continue;
        found.add(derivation);
        for (const output of derivation.outputs) {
          const ofKind = sources.get(output.kind) ?? [];
          sources.set(output.kind, ofKind);
          ofKind.push(output);
          for (const next of tools) if (next !== tool && takes(next, output.kind)) waiting.add(next);
        }
      }
    }
    return [...found].filter((derivation) => canReach(derivation.tool, need.reach) && restsOn(derivation, need));
  }

  /** The tools that could reach the goal or feed one that does, those furthest from it first. */
  #toolsLeadingTo(need: Need): Tool[] {
    const leading = new Set(this.#tools.filter((tool) => canReach(tool, need.reach)));
    for (const tool of leading) {
      for (const other of this.#tools) {
        if (Object.values(other.effects?.gives ?? {}).some(({ kind }) => takes(tool, kind))) leading.add(other);
      }
    }
    return [...leading].reverse();
  }

  #apply(tool: Tool, sources: Map<string, Source[]>): Derivation[] {
    const options = parametersOf(tool).map((parameter): (Input | undefined)[] => {
      const fitting = (sources.get(parameter.kind) ?? []).filter((source) => !comesThrough(source, tool));
      const inputs = fitting.map((source) => ({ parameter, source }));
      return parameter.required ? inputs : [undefined, ...inputs];
    });
    return this.#budget.combine(options).flatMap((pick) => {
      const key = `${pick.map((input) => input && this.#numberOf(input.source))} ${tool.name}`;
      const inputs = pick.filter((input) => input !== undefined);
      if (!this.#known.has(key)) this.#known.set(key, this.#derive(tool, inputs));
      return this.#known.get(key) ?? [];
    });
  }

  #derive(tool: Tool, inputs: Input[]): Derivation | undefined {
    const beneath = broughtBy(inputs);
    // An optional argument that brings nothing new can be dropped from any plan, so no minimal plan has it.
    const isIdle = (input: Input): boolean =>
      !input.parameter.required && broughtBy(inputs.filter((other) => other !== input)).size === beneath.size;
    if (inputs.some(isIdle)) return undefined;

    const derivation: Derivation = {
      tool,
      inputs: new Map(inputs.map(({ parameter, source }) => [parameter.name, source])),
      outputs: [],
      steps: new Set(inputs.flatMap(({ source }) => (isOutput(source) ? [...source.from.steps] : []))),
      beneath,
    };
    derivation.steps.add(derivation);
    for (const [field, { kind }] of Object.entries(tool.effects?.gives ?? {})) {
      const meets = this.#needs.filter((need) => canReach(tool, need.reach, field) && restsOn(derivation, need));
      derivation.outputs.push({ from: derivation, field, kind, meets });
    }
    return derivation;
  }

  #numberOf(source: Source): number {
    const number = this.#numbers.get(source) ?? this.#numbers.size;
    this.#numbers.set(source, number);
    return number;
  }
}

function broughtBy(inputs: Input[]): Set<Need | Given> {
  const brought = new Set<Need | Given>();
  for (const { parameter, source } of inputs) {
    if (isOutput(source)) {
      for (const part of source.from.beneath) brought.add(part);
      for (const need of source.meets) if (!(need.optional && parameter.required)) brought.add(need);
    } else brought.add(source);
  }
  return brought;
}

function comesThrough(source: Source, tool: Tool): boolean {
  return isOutput(source) && [...source.from.steps].some((step) => step.tool === tool);
}

function takes(tool: Tool, kind: string): boolean {
  return parametersOf(tool).some((parameter) => parameter.kind === kind);
}

/** With no schema, nothing says that a parameter may be left out, so each is required. */
export const parametersOf: (tool: Tool) => Parameter[] = oncePerObject((tool) => {
  const kinds = Object.entries(tool.effects?.takes ?? {});
  return kinds.map(([name, kind]) => ({ name, kind, required: !tool.parameters || isRequired(tool, name) }));
});
