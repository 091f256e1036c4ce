import { valueAt } from "../../records/arguments.js";
import { type Goal, isGiven, partsWithin, withoutOptionalGoals } from "../../records/goals.js";
import { canonicalJson, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { schemaOfPart } from "../../records/schema-parts.js";
import { type Derivation, isOutput } from "../../records/solving/derivation.js";
import { type Solution, searchPlans } from "../../records/solving/search.js";
import type { Things } from "./call-problem.js";
import { factKey } from "./facts.js";
import { addThing, type Change, type Setting, State } from "./state.js";

/** A fact that the query asks for. */
export interface Answer {
  fact: string;
  key: string;
  value: Json;
  schema: Json | undefined;
}

/** One way in which the world may be left. */
export interface Outcome {
  changes: Change[];
  answers: Answer[];
}

/** Beyond so many optional goals, their combinations are too many to solve. */
const MOST_OPTIONAL_GOALS = 6;

/**
 * What the proof's minimal plans leave behind, with each optional goal met or not: the fullest first. The ground truth
 * has no part in it. `found` are the things that those plans look up without changing anything.
 */
export function outcomesOf(goals: Goal[], setting: Setting): { outcomes: Outcome[]; found: Things } | string {
  const optional = partsWithin(goals).filter((part) => !isGiven(part) && part.optional);
  const names = [...new Set(optional.map(canonicalJson))];
  if (names.length > MOST_OPTIONAL_GOALS) return `The record has over ${MOST_OPTIONAL_GOALS} optional goals.`;

  const outcomes: Outcome[] = [];
  const found: Things = new Map();
  for (let dropped = 0; dropped < 2 ** names.length; dropped++) {
    const kept = withoutOptionalGoals(goals, (goal) => (dropped & (1 << names.indexOf(canonicalJson(goal)))) !== 0);
    const result = searchPlans(kept, setting.tools);
    if (result.found === "none") return `No plan reaches the record's goal "${result.unreached}".`;
    if (result.found === "too-many") return "The record's goals can be reached in too many ways to search.";
    outcomes.push(...result.minimal.map((solution) => carryOut(solution, kept, new State(setting), found)));
  }
  return { outcomes, found };
}

function carryOut({ steps, ends }: Solution, goals: Goal[], state: State, found: Things): Outcome {
  const results = new Map<Derivation, { output: Json; subject: string }>();
  const read = (step: Derivation, field: string): Json => valueAt(results.get(step)?.output, field.split(".")) ?? null;
  for (const step of steps) {
    const args = [...step.inputs].map(([name, source]) => [
      name,
      isOutput(source) ? read(source.from, source.field) : source.value,
    ]);
    results.set(step, state.apply(step.tool, Object.fromEntries(args)));
    if ([...step.steps].some(({ tool }) => tool.effects?.changes !== undefined)) continue;
    for (const { kind, field } of step.outputs) addThing(found, kind, read(step, field));
  }
  const answers = ends.flatMap((end, index): Answer[] => {
    const fact = goals[index]?.reach ?? "";
    const field = fieldStating(fact, end.tool);
    if (field === undefined) return [];
    const key = factKey(end.tool, field, results.get(end)?.subject ?? "");
    return [{ fact, key, value: read(end, field), schema: field.split(".").reduce(schemaOfPart, end.tool.returns) }];
  });
  return { changes: state.changes, answers };
}

function fieldStating(fact: string, { effects }: Tool): string | undefined {
  if (effects?.changes === fact) return undefined;
  return Object.entries(effects?.gives ?? {}).find(([, given]) => given.fact === fact)?.[0];
}
