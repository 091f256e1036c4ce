import { mean, variance } from "simple-statistics";
import { groupBy } from "../../../records/group-by.js";
import type { TestedDifference } from "../../../stats/difference.js";
import { normalCdf, normalQuantile } from "../../../stats/distributions.js";
import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import { evened } from "../../../stats/evened.js";
import { observe, sumByRecord } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { clusterOf, type ScoredTask, type Task } from "./tasks.js";

// A ranking by other tasks is learnt from the same few records on every task, so its luck does not average out over
// them. In simulation, a 95% interval that ignored this held the truth in as few as 63% of runs.

/** Enough for a variance. Each distinct order costs a pass over the tasks. */
const ORDERS = 200;
const Z = normalQuantile(0.975);

/** The variance of a figure's mean over the tasks that comes from the order alone. */
export type OrderVariance = (figure: (task: ScoredTask) => number | null) => number;

/** Orders the agents by their pass rates in resamples of all the records, and ranks the tasks in each such order. */
export function orderVariance(all: Task[], tasks: Task[], options: { k: number; resamples: Resamples }): OrderVariance {
  const agents = [...new Set(all.flatMap(({ entries }) => entries.map(({ agent }) => agent)))];
  const sums = sumByRecord(observe(all, clusterOf), ({ entries }) =>
    agents.flatMap((name) => {
      const entry = entries.find(({ agent }) => agent === name);
      return entry ? [entry.passed, 1] : [0, 0];
    }),
  );
  const totals = options.resamples.totalsOf(sums);
  const fewest = tasks.reduce((least, { entries }) => Math.min(least, entries.length), agents.length);
  // No figure looks further down an order than this, so orders that differ only there are one.
  const depth = options.k + agents.length - fewest;
  const orders = Array.from({ length: ORDERS }, (_, resample) => {
    const totalOf = (term: number): number => evened(totals[term]?.[resample] as number, 1e6);
    const rates = agents.map((_, at) => evened(totalOf(2 * at) / totalOf(2 * at + 1) || 0, 1e6));
    return rates.map((rate) => -Math.min(depth, rates.filter((other) => other > rate).length));
  });
  const distinct = [...groupBy(orders, (order) => order.join()).values()];
  return (figure) => {
    const means = distinct.flatMap((alike) => {
      const scoreOf = new Map(agents.map((agent, at) => [agent, alike[0]?.[at] as number]));
      const values = tasks.flatMap(
        (task) => figure({ ...task, scores: task.entries.map(({ agent }) => scoreOf.get(agent) as number) }) ?? [],
      );
      return values.length > 0 ? new Array<number>(alike.length).fill(mean(values)) : [];
    });
    return means.length > 0 ? variance(means) : 0;
  };
}

/** The luck of the order and that of the tasks come from the same records, so their margins add, and not their variances. */
export function widened<Given extends Estimate>(estimate: Given, added: number, least = 0): Given {
  if (estimate.value === null || added === 0) return estimate;
  const { value, low, high } = estimate as KnownEstimate;
  const reach = (limit: number): number => Math.abs(limit - value) + Z * Math.sqrt(added);
  return { ...estimate, low: Math.max(least, value - reach(low)), high: Math.min(1, value + reach(high)) };
}

export function widenedTest({ difference, p }: TestedDifference, added: number): TestedDifference {
  if (added === 0) return { difference, p };
  const wide = widened(difference, added, -1);
  const towardsZero = wide.value > 0 ? wide.value - wide.low : wide.high - wide.value;
  return { difference: wide, p: Math.max(p, 2 * normalCdf((-Z * Math.abs(wide.value)) / towardsZero)) };
}
