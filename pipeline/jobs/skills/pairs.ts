import { groupBy } from "../../records/group-by.js";
import { compareText } from "../../records/json.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Resamples } from "../../stats/resamples.js";
import { meanDifference } from "../../table/paired-difference.js";
import { amountsOfItems } from "../../table/rate.js";

/** One query and trial, with no skill and in an arm. */
export interface Pair<Side> {
  record: string;
  without: Side;
  with: Side;
}

/** Pass rates on the same pairs, and their difference. */
export interface Lift {
  pairs: number;
  records: number;
  without: number | null;
  with: number | null;
  lift: Estimate;
  p: number | null;
}

export interface Sampling {
  resamples: Resamples;
  /** Each record's place in the resamples. */
  numbers: Map<string, number>;
}

const NO_PAIRS = "No task has a result in both arms.";

export function liftOf(pairs: Pair<number>[], sampling: Sampling): Lift {
  const { difference, p } = liftTest(pairs, sampling);
  const [without, within] = pairs.length > 0 ? [passRate(pairs, "without"), passRate(pairs, "with")] : [null, null];
  const records = new Set(pairs.map(({ record }) => record)).size;
  return { pairs: pairs.length, records, without, with: within, lift: difference, p };
}

/** Sides may be `span` apart at most. */
export function liftTest(
  pairs: Pair<number>[],
  { resamples, numbers }: Sampling,
  span = 1,
): { difference: Estimate; p: number | null } {
  if (pairs.length === 0) return { difference: { value: null, reason: NO_PAIRS }, p: null };
  const recordOf = ({ record }: Pair<number>): number => numbers.get(record) as number;
  const lifts = amountsOfItems(pairs, recordOf, (pair) => (pair.with - pair.without) / span);
  const { difference, p } = meanDifference(lifts, resamples);
  const { value, low, high } = difference;
  return { difference: { value: span * value, low: span * low, high: span * high }, p };
}

const ROUNDING_ERROR = 1e-9;

/** The tasks whose pass rate fell, furthest first, and the number whose rate rose. */
export function movedTasks(pairs: Pair<number>[]): { worse: Pair<number>[]; better: number } {
  const tasks = [...groupBy(pairs, ({ record }) => record)].map(([record, own]) => ({
    record,
    without: passRate(own, "without"),
    with: passRate(own, "with"),
  }));
  const change = (task: Pair<number>): number => Math.round((task.with - task.without) / ROUNDING_ERROR);
  return {
    worse: tasks
      .filter((task) => change(task) < 0)
      .sort((a, b) => change(a) - change(b) || compareText(a.record, b.record)),
    better: tasks.filter((task) => change(task) > 0).length,
  };
}

function passRate(pairs: Pair<number>[], side: "without" | "with"): number {
  return pairs.reduce((sum, pair) => sum + pair[side], 0) / pairs.length;
}
