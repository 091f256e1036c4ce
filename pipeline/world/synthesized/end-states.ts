import { valueAt } from "../../records/arguments.js";
import { stepsAsCalls } from "../../records/calls.js";
import type { BrokenWorld } from "../../records/execution.js";
import { type Goal, isGiven, partsWithin, withoutOptionalGoals } from "../../records/goals.js";
import { canonicalJson, type Json } from "../../records/json.js";
import type { TaskRecord, Tool } from "../../records/record.js";
import { schemaAt } from "../../records/schema-parts.js";
import { type Derivation, isOutput } from "../../records/solving/derivation.js";
import { type Solution, searchPlans } from "../../records/solving/search.js";
import { Facts, factKey } from "./facts.js";
import { addKnown, type Change, IdKinds, type KnownValues, State, type WorldBasis } from "./state.js";

/** A fact that the query asks for. */
export interface AskedFact {
  fact: string;
  key: string;
  kind: string;
  value: Json;
  schema: Json | undefined;
  /** What an answer may call its subject: the values in its goal, and those that its call was given. */
  subject: Json[];
}

/** A state that meets the goals: the changes that were made, and the facts to tell. */
export interface EndState {
  changes: Change[];
  answers: AskedFact[];
}

/** Beyond so many optional goals, their combinations are too many to solve. */
const MOST_OPTIONAL_GOALS = 6;

/**
 * What the proof's minimal plans leave behind, with each optional goal met or not: the fullest first. The ground truth
 * has no part in it. `found` are the values that those plans look up without changing anything.
 */
function endStatesOf(goals: Goal[], basis: WorldBasis): { endStates: EndState[]; found: KnownValues } | string {
  const optional = partsWithin(goals).filter((part) => !isGiven(part) && part.optional);
  const names = [...new Set(optional.map(canonicalJson))];
  if (names.length > MOST_OPTIONAL_GOALS) return `The record has over ${MOST_OPTIONAL_GOALS} optional goals.`;

  const endStates: EndState[] = [];
  const found: KnownValues = new Map();
  for (let dropped = 0; dropped < 2 ** names.length; dropped++) {
    const kept = withoutOptionalGoals(goals, (goal) => (dropped & (1 << names.indexOf(canonicalJson(goal)))) !== 0);
    const result = searchPlans(kept, basis.tools);
    if (result.found === "none") return `No plan reaches the record's goal "${result.unreached}".`;
    if (result.found === "too-many") return "The record's goals can be reached in too many ways to search.";
    endStates.push(...result.minimal.map((solution) => endStateOf(solution, kept, new State(basis), found)));
  }
  return { endStates, found };
}

function endStateOf({ steps, ends }: Solution, goals: Goal[], state: State, found: KnownValues): EndState {
  const results = new Map<Derivation, { output: Json; subject: string; args: Json[] }>();
  const read = (step: Derivation, field: string): Json => valueAt(results.get(step)?.output, field.split(".")) ?? null;
  for (const step of steps) {
    const args = [...step.inputs].map(([name, source]) => [
      name,
      isOutput(source) ? read(source.from, source.field) : source.value,
    ]);
    results.set(step, {
      ...state.apply(step.tool, Object.fromEntries(args)),
      args: args.map(([, value = null]) => value),
    });
    if ([...step.steps].some(({ tool }) => tool.effects?.changes !== undefined)) continue;
    for (const { kind, field } of step.outputs) addKnown(found, kind, read(step, field));
  }
  const answers = ends.flatMap((end, index): AskedFact[] => {
    const fact = goals[index]?.reach ?? "";
    const field = fieldStating(fact, end.tool);
    if (field === undefined) return [];
    const key = factKey(end.tool, field, results.get(end)?.subject ?? "");
    const kind = end.tool.effects?.gives[field]?.kind ?? "";
    const givens = partsWithin(goals.slice(index, index + 1)).filter(isGiven);
    const subject = [...givens.map(({ value }) => value), ...(results.get(end)?.args ?? [])];
    return [
      { fact, key, kind, subject, value: read(end, field), schema: schemaAt(end.tool.returns, field.split(".")) },
    ];
  });
  return { changes: state.changes, answers };
}

function fieldStating(fact: string, { effects }: Tool): string | undefined {
  if (effects?.changes === fact) return undefined;
  return Object.entries(effects?.gives ?? {}).find(([, given]) => given.fact === fact)?.[0];
}

export interface Seeded {
  status: "seeded";
  basis: WorldBasis;
  endStates: EndState[];
}

/** The state before any call, and the end states that meet the goals. */
export function seedWorld({ id, tools, expected, alternatives = [], goals = [] }: TaskRecord): Seeded | BrokenWorld {
  const givens = partsWithin(goals).filter(isGiven);
  const known: KnownValues = new Map();
  for (const { kind, value } of givens) addKnown(known, kind, value);
  const basis = { tools, known, facts: new Facts(id, givens), idKinds: new IdKinds(tools, givens) };

  for (const steps of [expected, ...alternatives]) {
    if (steps.every(({ output }) => output === undefined)) continue;
    const state = new State(basis);
    for (const call of stepsAsCalls(steps)) state.make(call, call.output);
  }
  const solved = endStatesOf(goals, basis);
  if (typeof solved === "string") return { status: "broken", reason: solved };
  basis.facts.endSeeding();
  for (const [kind, values] of solved.found) for (const value of values) addKnown(known, kind, value);
  return { status: "seeded", basis, endStates: solved.endStates };
}
