import { stepsAsCalls } from "../../records/calls.js";
import type { BrokenWorld, Execution, FailedExecution } from "../../records/execution.js";
import type { Call } from "../../records/plan.js";
import { oncePerObject } from "../../records/recent.js";
import type { TaskRecord } from "../../records/record.js";
import type { Played, World } from "../world.js";
import { type EndState, type Seeded, seedWorld } from "./end-states.js";
import { factsNotTold } from "./final-answer.js";
import { type Change, isSameChange, State } from "./state.js";

const seeded = oncePerObject(seedWorld);

/** The world that a record's goals and its tools' effects describe. Undefined when it lacks either. */
export function synthesizedWorld(record: TaskRecord): World | undefined {
  if (!describesWorld(record)) return undefined;
  return {
    async play(calls): Promise<Played | BrokenWorld> {
      const world = seeded(record);
      return world.status === "broken" ? world : { status: "played", calls: stateAfter(calls, world).calls };
    },
    async verify({ calls, answer }): Promise<Execution> {
      const world = seeded(record);
      return world.status === "broken" ? world : verifyState(stateAfter(calls, world), answer, world.endStates);
    },
  };
}

/** A final answer that passes after the ground truth's calls. Undefined when the record has no working world. */
export function oracleAnswer(record: TaskRecord): string | undefined {
  const world = describesWorld(record) ? seeded(record) : undefined;
  if (world?.status !== "seeded") return undefined;
  const state = stateAfter(stepsAsCalls(record.expected), world);
  const reached = world.endStates.find((endState) => verifyState(state, undefined, [endState]).status === "passed");
  const told = (reached ?? world.endStates[0])?.answers.map(
    ({ fact, value }) => `The ${fact} is ${typeof value === "string" ? value : JSON.stringify(value)}.`,
  );
  return ["Done.", ...(told ?? [])].join(" ");
}

function describesWorld({ goals = [], tools }: TaskRecord): boolean {
  return goals.length > 0 && tools.length > 0 && tools.every(({ effects }) => effects);
}

function stateAfter(calls: Call[], { basis }: Seeded): State {
  const state = new State(basis);
  for (const call of calls) state.make(call);
  return state;
}

type Shortfall = Omit<FailedExecution, "status">;

/** Passes a state that is one of the end states. Otherwise it gives the first fault against the nearest of them. */
function verifyState(state: State, answer: string | undefined, endStates: EndState[]): Execution {
  const [nearest = []] = endStates
    .map((endState) => shortfallsOf(state, answer, endState))
    .sort((a, b) => a.length - b.length);
  return nearest[0] ? { status: "failed", ...nearest[0] } : { status: "passed" };
}

function shortfallsOf({ changes, learnt, known }: State, text: string | undefined, endState: EndState): Shortfall[] {
  const unasked = [...changes];
  const missing = endState.changes.filter((wanted) => !takeOut(unasked, (made) => isSameChange(made, wanted)));
  const unmet = missing.map((wanted): Shortfall => {
    // A wrong value may come from a wrong tool before it, so its stage is not known here.
    const made = takeOut(unasked, ({ what }) => what === wanted.what);
    const found = made ? `was made as ${describe(made)}, not as ${describe(wanted)}` : "was not made";
    return { reason: `The change "${wanted.what}" ${found}.` };
  });
  const unlearnt = endState.answers
    .filter(({ key }) => !learnt.has(key))
    .map(({ fact }): Shortfall => ({ reason: `No call gave the ${fact} that was asked for.` }));
  // With work left undone, the change may be a wrong tool's try at it, which only the calls can show.
  const isWorkDone = unmet.length + unlearnt.length === 0;
  const forbidden = unasked.map((made): Shortfall => {
    const how = endState.changes.some(({ what }) => what === made.what) ? "one time too many" : "and was not asked for";
    const reason = `The change "${made.what}" was made ${how}: ${describe(made)}.`;
    return isWorkDone ? { stage: "forbidden-write", reason } : { reason };
  });
  const untold = (text === undefined ? [] : factsNotTold(text, endState.answers, known)).map(
    ({ fact, value }): Shortfall => ({
      stage: "wrong-answer",
      reason: `The answer does not give the ${fact}, ${JSON.stringify(value)}.`,
    }),
  );
  return [...forbidden, ...unmet, ...unlearnt, ...untold];
}

function takeOut(changes: Change[], isWanted: (change: Change) => boolean): Change | undefined {
  const index = changes.findIndex(isWanted);
  return index < 0 ? undefined : changes.splice(index, 1)[0];
}

function describe({ tool, arguments: args }: Change): string {
  return `${tool}(${JSON.stringify(args)})`;
}
