import { normalQuantile, tQuantile } from "./distributions.js";
import type { KnownEstimate } from "./estimate.js";
import { type RecordSums, withTotals } from "./record-sums.js";

const ROUNDING_ERROR = 1e-9;

/** A mean of values from 0 to 1, and the number of independent yes-or-no answers that would fix it as well. */
export interface EffectiveSample {
  mean: number;
  size: number;
  /** Of the estimate of `size`. Infinite where the size is known. */
  freedom: number;
}

/**
 * A mean of values from 0 to 1, from sums with two terms: the amount, and the count that it is out of. The interval is
 * Wilson's on the effective sample size, with t in place of z because that size is itself an estimate. With
 * sampling weights, each limit also allows for one more record of the heaviest weight, at its own end of the scale.
 */
export function clusteredMean(sums: RecordSums): KnownEstimate {
  const estimate = wilson(effectiveSample(sums), 0.025);
  if (!sums.unseen) return estimate;
  const weight = sums.unseen * (sums.totals[1] as number);
  const withUnseen = (value: number): KnownEstimate => {
    const columns = sums.columns.map((column, term) => Float64Array.from([...column, term ? weight : value * weight]));
    return clusteredMean(withTotals([...sums.records, -1], columns));
  };
  const [low, high] = [Math.min(estimate.low, withUnseen(0).low), Math.max(estimate.high, withUnseen(1).high)];
  return { value: estimate.value, low, high };
}

export function effectiveSample({ columns, totals }: RecordSums): EffectiveSample {
  const [amounts, counts] = columns as [Float64Array, Float64Array];
  const total = totals[1] as number;
  const mean = Math.min(1, Math.max(0, (totals[0] as number) / total));
  const records = counts.length;
  const isPlainRate = counts.every((count) => count === 1) && amounts.every((amount) => amount === 0 || amount === 1);
  if (isPlainRate) return { mean, size: records, freedom: Number.POSITIVE_INFINITY };
  if (records === 1) return { mean, size: 1, freedom: 0 };
  const squares = amounts.reduce((sum, amount, row) => sum + (amount - mean * (counts[row] as number)) ** 2, 0);
  const variance = ((records / (records - 1)) * squares) / total ** 2;
  const areAlike = Math.sqrt(variance * records) < ROUNDING_ERROR;
  return { mean, size: areAlike ? records : (mean * (1 - mean)) / variance, freedom: records - 1 };
}

/** Wilson's interval, which the truth lies below, or above, with the chance `tail` each. */
export function wilson({ mean: value, size, freedom }: EffectiveSample, tail: number): KnownEstimate {
  // The limit of the interval as t grows without bound: one record says nothing of how records differ.
  if (freedom === 0) return { value, low: 0, high: 1 };
  const critical = Number.isFinite(freedom) ? tQuantile(1 - tail, freedom) : normalQuantile(1 - tail);
  const pull = critical ** 2 / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - reach, high: value === 1 ? 1 : centre + reach };
}
