import { stepsAsCalls } from "../../records/calls.js";
import type { BrokenWorld, Execution } from "../../records/execution.js";
import type { Goal } from "../../records/goals.js";
import type { Call } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Played, World } from "../world.js";
import { type Seeded, seedWorld } from "./seed.js";
import { State } from "./state.js";
import { verifyState } from "./verify-state.js";

const seededWorlds = new WeakMap<TaskRecord, Seeded | BrokenWorld>();

/** The world that a record's goals and its tools' effects describe. Undefined when it lacks either. */
export function synthesizedWorld(record: TaskRecord): World | undefined {
  const goals = goalsOf(record);
  if (!goals) return undefined;
  return {
    async play(calls): Promise<Played | BrokenWorld> {
      const world = seeded(record, goals);
      return world.status === "broken" ? world : { status: "played", calls: stateAfter(calls, world).calls };
    },
    async verify({ calls, answer }): Promise<Execution> {
      const world = seeded(record, goals);
      return world.status === "broken" ? world : verifyState(stateAfter(calls, world), answer, world.outcomes);
    },
  };
}

/** A final answer that passes after the ground truth's calls. Undefined when the record has no working world. */
export function oracleAnswer(record: TaskRecord): string | undefined {
  const goals = goalsOf(record);
  const world = goals && seeded(record, goals);
  if (world?.status !== "seeded") return undefined;
  const state = stateAfter(stepsAsCalls(record.expected), world);
  const reached = world.outcomes.find((outcome) => verifyState(state, undefined, [outcome]).status === "passed");
  const told = (reached ?? world.outcomes[0])?.answers.map(
    ({ fact, value }) => `The ${fact} is ${typeof value === "string" ? value : JSON.stringify(value)}.`,
  );
  return ["Done.", ...(told ?? [])].join(" ");
}

function goalsOf({ goals, tools }: TaskRecord): Goal[] | undefined {
  return goals?.length && tools.length > 0 && tools.every(({ effects }) => effects) ? goals : undefined;
}

function seeded(record: TaskRecord, goals: Goal[]): Seeded | BrokenWorld {
  const world = seededWorlds.get(record) ?? seedWorld(record, goals);
  seededWorlds.set(record, world);
  return world;
}

function stateAfter(calls: Call[], { setting }: Seeded): State {
  const state = new State(setting);
  for (const call of calls) state.make(call);
  return state;
}
