import type { Execution, FailedExecution } from "../../records/execution.js";
import type { Outcome } from "./outcomes.js";
import { type Change, isSameChange, type State } from "./state.js";
import { statesAnswer } from "./states-answer.js";

type Fault = Omit<FailedExecution, "status">;

/** Passes a state that is one of the outcomes. Otherwise it gives the first fault against the nearest of them. */
export function verifyState(state: State, answer: string | undefined, outcomes: Outcome[]): Execution {
  const [nearest = []] = outcomes
    .map((outcome) => faultsOf(state, answer, outcome))
    .sort((a, b) => a.length - b.length);
  return nearest[0] ? { status: "failed", ...nearest[0] } : { status: "passed" };
}

function faultsOf({ changes, learnt }: State, text: string | undefined, outcome: Outcome): Fault[] {
  const unasked = [...changes];
  const missing = outcome.changes.filter((wanted) => !takeOut(unasked, (made) => isSameChange(made, wanted)));
  const unmet = missing.map((wanted): Fault => {
    // A wrong value may come from a wrong tool before it, so its stage is not known here.
    const made = takeOut(unasked, ({ what }) => what === wanted.what);
    const found = made ? `was made as ${describe(made)}, not as ${describe(wanted)}` : "was not made";
    return { reason: `The change "${wanted.what}" ${found}.` };
  });
  const unlearnt = outcome.answers
    .filter(({ key }) => !learnt.has(key))
    .map(({ fact }): Fault => ({ reason: `No call gave the ${fact} that was asked for.` }));
  // With work left undone, the change may be a wrong tool's try at it, which only the calls can show.
  const isWorkDone = unmet.length + unlearnt.length === 0;
  const forbidden = unasked.map((made): Fault => {
    const how = outcome.changes.some(({ what }) => what === made.what) ? "one time too many" : "and was not asked for";
    const reason = `The change "${made.what}" was made ${how}: ${describe(made)}.`;
    return isWorkDone ? { stage: "forbidden-write", reason } : { reason };
  });
  const untold = outcome.answers
    .filter((answer) => text !== undefined && !statesAnswer(text, answer))
    .map(({ fact, value }): Fault => {
      return { stage: "wrong-answer", reason: `The answer does not give the ${fact}, ${JSON.stringify(value)}.` };
    });
  return [...forbidden, ...unmet, ...unlearnt, ...untold];
}

function takeOut(changes: Change[], isWanted: (change: Change) => boolean): Change | undefined {
  const index = changes.findIndex(isWanted);
  return index < 0 ? undefined : changes.splice(index, 1)[0];
}

function describe({ tool, arguments: args }: Change): string {
  return `${tool}(${JSON.stringify(args)})`;
}
