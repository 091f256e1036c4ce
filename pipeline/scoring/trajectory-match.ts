import { inDependencyOrder } from "../records/graph.js";
import type { Call } from "../records/plan.js";
import { correctPlansOf, type Step, type TaskRecord } from "../records/record.js";
import { assign } from "./assignment.js";
import { Matchup, type PairingView, type PlacedCall } from "./matchup.js";

export const TRAJECTORY_MODES = ["strict", "unordered", "subset", "superset"] as const;
export type TrajectoryMode = (typeof TRAJECTORY_MODES)[number];
export type TrajectoryMatch = Record<TrajectoryMode, boolean>;

type IsSame = PairingView["pairs"];

/**
 * Whether the calls are the expected ones: in their order (`strict`), in any (`unordered`), with none beyond them
 * (`subset`), or with none of them missing (`superset`). A call stands for one step, and needs all its arguments right.
 */
export function matchTrajectory(calls: Call[], record: TaskRecord): TrajectoryMatch {
  const matches = correctPlansOf(record).map((steps) => matchAgainst(new Matchup(calls, steps, record)));
  return Object.fromEntries(
    TRAJECTORY_MODES.map((mode) => [mode, matches.some((match) => match[mode])]),
  ) as TrajectoryMatch;
}

function matchAgainst(matchup: Matchup): TrajectoryMatch {
  const { calls, steps } = matchup;
  const isSame = samenessIn(matchup);
  const mostPairs = (among: Step[]): number =>
    assign(among, calls, (step, call) => Number(isSame(step, call))).filter((pair) => isSame(...pair)).length;
  const required = steps.filter((step) => !step.optional);
  const subset = mostPairs(steps) === calls.length;
  const superset = mostPairs(required) === required.length;
  // If one matching covers the calls and another the required steps, a third covers both (Mendelsohn and Dulmage, 1958).
  const unordered = subset && superset;
  return { strict: unordered && isInOrder(matchup, isSame), unordered, subset, superset };
}

/** An earlier output is the right one when the call that gave it is itself the same as the expected source. */
function samenessIn(matchup: Matchup): IsSame {
  const known = new Map(matchup.steps.map((step) => [step, new Map<PlacedCall, boolean>()]));
  const pairs: IsSame = (step, call) => {
    if (step.name !== call.name) return false;
    const row = known.get(step) as Map<PlacedCall, boolean>;
    if (!row.has(call)) {
      // Wires that run in a circle find this, and end.
      row.set(call, false);
      row.set(call, matchup.compare(step, call, { pairs, skips }).rightShare === 1);
    }
    return row.get(call) === true;
  };
  const skips = (step: Step): boolean => !matchup.calls.some((call) => pairs(step, call));
  return pairs;
}

function isInOrder({ calls, steps }: Matchup, isSame: IsSame): boolean {
  let reached = new Set([0]);
  for (const step of inDependencyOrder(steps)) {
    const next = new Set(step.optional ? reached : []);
    for (const position of reached) {
      const call = calls[position];
      if (call && isSame(step, call)) next.add(position + 1);
    }
    reached = next;
  }
  return reached.has(calls.length);
}
