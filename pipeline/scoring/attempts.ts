import type { Call } from "../records/plan.js";
import type { Step, TaskRecord } from "../records/record.js";
import { Matchup, type Pairing, type PlacedCall, viewOf } from "./matchup.js";
import { findBestPairing } from "./pairing.js";

/** Played calls, sorted by what they did for one correct plan. */
export interface Attempts {
  matchup: Matchup;
  /** The calls that worked, by the step that each stands for. */
  done: Pairing;
  /** For a step that is not done, the calls that tried it and failed, in order. Errors made good later are in none. */
  failed: Map<Step, PlacedCall[]>;
}

/** Undefined where the best pairing is not known. */
export function attemptsAt(steps: Step[], calls: Call[], record: TaskRecord): Attempts | undefined {
  const matchup = new Matchup(calls, steps, record);
  const done = pairWorkingCalls(matchup, record);
  if (!done) return undefined;
  const failed = new Map<Step, PlacedCall[]>();
  for (const call of matchup.calls.filter(({ error }) => error !== undefined)) {
    const step = stepTried(call, matchup, done);
    if (step && !done.has(step)) failed.set(step, [...(failed.get(step) ?? []), call]);
  }
  return { matchup, done, failed };
}

function pairWorkingCalls({ calls, steps }: Matchup, record: TaskRecord): Pairing | undefined {
  const working = calls.filter(({ error }) => error === undefined);
  const matchup = new Matchup(working, steps, record);
  const { pairing, isSure } = findBestPairing(matchup);
  if (!isSure) return undefined;
  return new Map([...pairing].map(([step, call]) => [step, working[matchup.calls.indexOf(call)] as PlacedCall]));
}

/** Of its tool's steps that were still to do, the one that it is most like, and among those the first listed. */
function stepTried(call: PlacedCall, matchup: Matchup, done: Pairing): Step | undefined {
  const position = matchup.calls.indexOf(call);
  const open = matchup.steps.filter((step) => {
    const partner = done.get(step);
    return step.name === call.name && (!partner || matchup.calls.indexOf(partner) > position);
  });
  const likeness = (step: Step): number => matchup.compare(step, call, viewOf(done)).rightShare;
  return open.toSorted((a, b) => likeness(b) - likeness(a))[0];
}
