import { type Given, type Goal, isGiven } from "../goals.js";
import { canonicalJson } from "../json.js";
import type { Tool } from "../record.js";

/** A goal made ready for the search. Equal goals, and equal givens, are one object. */
export interface Need {
  reach: string;
  using: (Need | Given)[];
  /** The givens at any depth. */
  givens: Set<Given>;
  /** Whether it counts only when it feeds an optional parameter. */
  optional: boolean;
}

/** The top-level goals, and the goals at any depth. */
export function readNeeds(goals: Goal[]): { top: Need[]; all: Need[] } {
  const givens = new Map<string, Given>();
  const needs = new Map<string, Need>();
  const numbers = new Map<Need | Given, number>();
  const share = <Part extends Need | Given>(known: Map<string, Part>, key: string, part: Part): Part => {
    const shared = known.get(key);
    if (shared) return shared;
    known.set(key, part);
    numbers.set(part, numbers.size);
    return part;
  };
  const read = ({ reach, using: parts, optional = false }: Goal): Need => {
    const using = parts.map((part) =>
      isGiven(part) ? share(givens, `${part.kind} ${canonicalJson(part.value)}`, part) : read(part),
    );
    const beneath = new Set(using.flatMap((part) => ("reach" in part ? [...part.givens] : [part])));
    const key = `${using.map((part) => numbers.get(part))} ${optional} ${reach}`;
    return share(needs, key, { reach, using, givens: beneath, optional });
  };
  return { top: goals.map(read), all: [...needs.values()] };
}

/** A tool applied to its inputs. Equal derivations are one object, and so one step of a plan. */
export interface Derivation {
  tool: Tool;
  inputs: Map<string, Source>;
  outputs: Output[];
  /** Itself and the derivations beneath it, each after those that it uses. */
  steps: Set<Derivation>;
  /** The givens that it rests on, and the goals that are reached and passed on beneath it. */
  beneath: Set<Need | Given>;
}

interface Output {
  from: Derivation;
  field: string;
  kind: string;
  /** The goals that are met by passing this field on. */
  meets: Need[];
}

export type Source = Given | Output;

export function isOutput(source: Source): source is Output {
  return "from" in source;
}

/** Whether a derivation rests on all that the goal is using, and on no given from elsewhere. */
export function restsOn({ beneath }: Derivation, need: Need): boolean {
  if (!need.using.every((part) => beneath.has(part))) return false;
  for (const part of beneath) if (!("reach" in part) && !need.givens.has(part)) return false;
  return true;
}

/** Whether a tool makes the change, or states the fact: in the one field, if a field is named. */
export function canReach({ effects }: Tool, reach: string, field?: string): boolean {
  if (!effects) return false;
  if (effects.changes === reach) return true;
  if (field !== undefined) return effects.gives[field]?.fact === reach;
  return Object.values(effects.gives).some(({ fact }) => fact === reach);
}

/**
 * Whether a plan is another with something left out: some calls, however the rest are then wired, or else some optional
 * arguments. So a detour through one more tool is no rival to a plan, but other tools, or other wiring alone, are.
 */
export function isWithin(plan: Derivation[], other: Derivation[]): boolean {
  if (plan.length !== other.length) return hasFewerCalls(toolsOf(plan), toolsOf(other));
  return plan.every((step) => other.some((otherStep) => hasNoMoreArguments(step, otherStep)));
}

/** Whether the first list of tools is the second with some taken out. Repeats count. */
export function hasFewerCalls(names: string[], others: string[]): boolean {
  const left = [...others];
  for (const name of names) {
    const index = left.indexOf(name);
    if (index === -1) return false;
    left.splice(index, 1);
  }
  return left.length > 0;
}

export function toolsOf(steps: Derivation[]): string[] {
  return steps.map((step) => step.tool.name);
}

function hasNoMoreArguments(step: Derivation, other: Derivation): boolean {
  if (step === other || step.tool !== other.tool) return step === other;
  return [...step.inputs].every(([name, source]) => {
    const otherSource = other.inputs.get(name);
    if (!otherSource || !isOutput(source) || !isOutput(otherSource)) return source === otherSource;
    return source.field === otherSource.field && hasNoMoreArguments(source.from, otherSource.from);
  });
}
