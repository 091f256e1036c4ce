import { normalQuantile, tQuantile } from "./distributions.js";
import type { KnownEstimate } from "./estimate.js";

/** A share, and how many independent yes-or-no answers would fix it as well. */
export interface Share {
  mean: number;
  size: number;
}

/**
 * Agresti and Coull's 95% interval. Wilson's is narrower near 0 and 1, where it holds the truth as seldom as 84% of the
 * time, and that is where the error rates of a good judge lie.
 */
export function shareEstimate({ mean, size }: Share): KnownEstimate {
  const z = normalQuantile(0.975);
  const padded = size + z ** 2;
  const centre = (mean * size + z ** 2 / 2) / padded;
  const reach = z * Math.sqrt((centre * (1 - centre)) / padded);
  return { value: mean, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/**
 * A weighted sum of independent estimates. Each side of its interval comes from the matching sides of theirs, so it
 * keeps their skew (the method of variance estimates recovery: Zou, Huang and Zhang, 2009).
 */
export function weightedSum(terms: readonly (readonly [weight: number, estimate: KnownEstimate])[]): KnownEstimate {
  let [value, below, above] = [0, 0, 0];
  for (const [weight, estimate] of terms) {
    const moves = [estimate.low, estimate.high].map((limit) => weight * (limit - estimate.value));
    value += weight * estimate.value;
    below += Math.min(...moves) ** 2;
    above += Math.max(...moves) ** 2;
  }
  return { value, low: value - Math.sqrt(below), high: value + Math.sqrt(above) };
}

/**
 * A smooth figure of independent estimates, which it gets through `read`. Each estimate in turn goes to its limits, and
 * the moves add up as in `weightedSum`. An estimate that is read twice moves once, so its errors can cancel.
 */
export function propagated(figure: (read: (estimate: KnownEstimate) => number) => number): KnownEstimate {
  const inputs = new Set<KnownEstimate>();
  const value = figure((estimate) => {
    inputs.add(estimate);
    return estimate.value;
  });
  let [below, above] = [0, 0];
  for (const input of inputs) {
    const moves = [input.low, input.high].map((limit) => figure((own) => (own === input ? limit : own.value)) - value);
    below += Math.min(0, ...moves) ** 2;
    above += Math.max(0, ...moves) ** 2;
  }
  return { value, low: value - Math.sqrt(below), high: value + Math.sqrt(above) };
}

export function withinUnit({ value, low, high }: KnownEstimate): KnownEstimate {
  const clipped = (amount: number): number => Math.min(1, Math.max(0, amount));
  return { value: clipped(value), low: clipped(low), high: clipped(high) };
}

/** A value from 0 to 1 that stands for `weight` others. Those of one record may err together. */
export interface Weighted {
  record: string;
  weight: number;
  value: number;
}

/**
 * The weighted mean, on Kish's effective size. Where records hold several values, the size shrinks by the design effect
 * that they show, and again because that effect is an estimate (Korn and Graubard, 1998). It never grows.
 */
export function weightedShare(values: readonly Weighted[]): Share {
  const total = values.reduce((sum, { weight }) => sum + weight, 0);
  const mean = values.reduce((sum, { weight, value }) => sum + weight * value, 0) / total;
  const weights = totalsByRecord(values, ({ weight }) => weight);
  const size = total ** 2 / squares(values.map(({ weight }) => weight));
  if (weights.length === values.length) return { mean, size };
  // Values that are all alike do not show how far a record's go together, so each record counts once.
  if (weights.length === 1 || values.every(({ value }) => value === values[0]?.value)) {
    return { mean, size: total ** 2 / squares(weights) };
  }
  const error = ({ weight, value }: Weighted): number => weight * (value - mean);
  const effect = squares(totalsByRecord(values, error)) / squares(values.map(error));
  const records = weights.length;
  const doubt = (records / (records - 1)) * (tQuantile(0.975, records - 1) / normalQuantile(0.975)) ** 2;
  return { mean, size: size / (Math.max(1, effect) * doubt) };
}

/** Each record's total of an amount. */
export function totalsByRecord<T extends { record: string }>(
  items: readonly T[],
  amount: (item: T) => number,
): number[] {
  const totals = new Map<string, number>();
  for (const item of items) totals.set(item.record, (totals.get(item.record) ?? 0) + amount(item));
  return [...totals.values()];
}

export function squares(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount ** 2, 0);
}
