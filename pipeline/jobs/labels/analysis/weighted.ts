import { groupBy } from "../../../records/group-by.js";
import { quantile, type Statistic, widenedTail, withUnseenPlan } from "../../../stats/bootstrap.js";
import type { Estimate } from "../../../stats/estimate.js";
import { observe, sumByRecord } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";

/** A plan that was drawn and looked at. */
export interface Drawn {
  /** The number of its record. */
  record: number;
  stratum: string;
}

export interface Design {
  /** How many of the run's plans each stratum holds. */
  sizes: ReadonlyMap<string, number>;
  resamples: Resamples;
  seed: number;
}

export interface Measurement<Plan> {
  /** What a plan adds to the totals. Undefined for one that the figure does not cover, such as a tie. */
  termsOf(plan: Plan): number[] | undefined;
  /** The terms of each extreme kind of plan. */
  kinds: number[][];
}

export interface Weighted {
  /** The plans that are covered. */
  n: number;
  estimate(statistic: Statistic): Estimate;
}

interface Stratum {
  weight: number;
  totals: Float64Array;
  draws: number;
  /** Its weighted totals in a resample, scaled so that the stratum keeps its known size. */
  resampled(resample: number, term: number): number;
}

/**
 * Figures for the whole run from a stratified sample. A stratum's weight is shared among those of its plans that were
 * looked at, so a sample that is half labelled is still sound. Weights average 1, as alpha's correction needs.
 */
export function weigh<Plan extends Drawn>(plans: Plan[], measurement: Measurement<Plan>, design: Design): Weighted {
  const { termsOf, kinds } = measurement;
  const covered = plans.filter((plan) => termsOf(plan) !== undefined);
  const none = new Array<number>(kinds[0]?.length ?? 0).fill(0);
  const groups = [...groupBy(plans, ({ stratum }) => stratum)];
  const sizeOf = (name: string): number => design.sizes.get(name) ?? 0;
  const population = groups.reduce((sum, [name]) => sum + sizeOf(name), 0);
  const strata = groups.map(([name, own]): Stratum => {
    const weight = (sizeOf(name) / own.length) * (plans.length / population);
    const sums = sumByRecord(observe(own, recordOf), (plan) => [1, ...(termsOf(plan) ?? none)]);
    const totals = sums.totals.subarray(1).map((total) => total * weight);
    const [counts, ...columns] = design.resamples.totalsOf(sums);
    const resampled = (resample: number, term: number): number => {
      const count = counts?.[resample] ?? 0;
      const drawn = Math.max(0, columns[term]?.[resample] as number);
      return count < 0.5 ? (totals[term] as number) : (drawn * weight * own.length) / count;
    };
    return { weight, totals, draws: counts?.length ?? 0, resampled };
  });
  const overStrata = (part: (stratum: Stratum) => number): number => strata.reduce((sum, each) => sum + part(each), 0);
  const totals = Float64Array.from(none, (_, term) => overStrata((each) => each.totals[term] as number));
  const resampled = none.map((_, term) =>
    new Float64Array(strata[0]?.draws ?? 0).map((_, at) => overStrata((each) => each.resampled(at, term))),
  );
  const unseen = { kinds, weight: Math.max(...strata.map(({ weight }) => weight)), seed: design.seed };
  const records = new Set(covered.map(recordOf)).size;

  return {
    n: covered.length,
    estimate(statistic): Estimate {
      const value = covered.length > 0 ? statistic(totals) : "No plan has both answers.";
      if (typeof value === "string") return { value: null, reason: value };
      if (records < 2) return { value: null, reason: "There are too few records for an interval." };
      const { lows, highs } = withUnseenPlan(resampled, statistic, unseen);
      const tail = widenedTail(records);
      return { value, low: Math.min(value, quantile(lows, tail)), high: Math.max(value, quantile(highs, 1 - tail)) };
    },
  };
}

function recordOf({ record }: Drawn): number {
  return record;
}
