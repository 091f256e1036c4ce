import { stepsAsCalls } from "../../records/calls.js";
import type { BrokenWorld } from "../../records/execution.js";
import { type Goal, isGiven, partsWithin } from "../../records/goals.js";
import type { TaskRecord } from "../../records/record.js";
import type { Things } from "./call-problem.js";
import { Facts } from "./facts.js";
import { type Outcome, outcomesOf } from "./outcomes.js";
import { References } from "./references.js";
import { addThing, type Setting, State } from "./state.js";

export interface Seeded {
  status: "seeded";
  setting: Setting;
  outcomes: Outcome[];
}

/** The state before any call, and the outcomes that meet the goals. */
export function seedWorld({ id, tools, expected, alternatives = [] }: TaskRecord, goals: Goal[]): Seeded | BrokenWorld {
  const givens = partsWithin(goals).filter(isGiven);
  const things: Things = new Map();
  for (const { kind, value } of givens) addThing(things, kind, value);
  const setting = { tools, things, facts: new Facts(id, givens), references: new References(tools, givens) };

  for (const steps of [expected, ...alternatives]) {
    if (steps.every(({ output }) => output === undefined)) continue;
    const state = new State(setting);
    for (const call of stepsAsCalls(steps)) state.make(call, call.output);
  }
  const solved = outcomesOf(goals, setting);
  if (typeof solved === "string") return { status: "broken", reason: solved };
  setting.facts.endSeeding();
  for (const [kind, values] of solved.found) for (const value of values) addThing(things, kind, value);
  return { status: "seeded", setting, outcomes: solved.outcomes };
}
