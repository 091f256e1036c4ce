import type { Execution, FailedExecution } from "../../records/execution.js";
import type { Outcome } from "./outcomes.js";
import { type Change, isSameChange, type State } from "./state.js";
import { statesAnswer } from "./states-answer.js";

type Fault = Omit<FailedExecution, "status">;

/** Passes a state that is one of the outcomes. Otherwise it gives the first fault against the nearest of them. */
export function verifyState(state: State, answer: string | undefined, outcomes: Outcome[]): Execution {
  const [nearest = []] = outcomes
    .map((outcome) => [...changeFaults(state, outcome), ...answerFaults(state, answer, outcome)])
    .sort((a, b) => a.length - b.length);
  return nearest[0] ? { status: "failed", ...nearest[0] } : { status: "passed" };
}

function changeFaults({ changes }: State, outcome: Outcome): Fault[] {
  const unasked = [...changes];
  const missing = outcome.changes.filter((wanted) => !takeOut(unasked, (made) => isSameChange(made, wanted)));
  const unmet = missing.map((wanted): Fault => {
    // A wrong value may come from a wrong tool before it, so its stage is not known here.
    const made = takeOut(unasked, ({ what }) => what === wanted.what);
    const found = made ? `was made as ${describe(made)}, not as ${describe(wanted)}` : "was not made";
    return { reason: `The change "${wanted.what}" ${found}.` };
  });
  const forbidden = unasked.map((made): Fault => {
    const how = outcome.changes.some(({ what }) => what === made.what) ? "one time too many" : "and was not asked for";
    return { stage: "forbidden-write", reason: `The change "${made.what}" was made ${how}: ${describe(made)}.` };
  });
  return [...forbidden, ...unmet];
}

function answerFaults({ learnt }: State, text: string | undefined, { answers }: Outcome): Fault[] {
  const unlearnt = answers.filter(({ key }) => !learnt.has(key));
  const untold = answers.filter((answer) => text !== undefined && !statesAnswer(text, answer));
  return [
    ...unlearnt.map(({ fact }): Fault => ({ reason: `No call gave the ${fact} that was asked for.` })),
    ...untold.map(({ fact, value }): Fault => {
      return { stage: "wrong-answer", reason: `The answer does not give the ${fact}, ${JSON.stringify(value)}.` };
    }),
  ];
}

function takeOut(changes: Change[], isWanted: (change: Change) => boolean): Change | undefined {
  const index = changes.findIndex(isWanted);
  return index < 0 ? undefined : changes.splice(index, 1)[0];
}

function describe({ tool, arguments: args }: Change): string {
  return `${tool}(${JSON.stringify(args)})`;
}
