import { normalQuantile, tQuantile } from "./distributions.js";
import { observe, sumByRecord } from "./record-sums.js";
import type { Share } from "./shares.js";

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
  const { columns } = sumByRecord(
    observe(items, ({ record }) => record),
    (item) => [amount(item)],
  );
  return [...(columns[0] ?? [])];
}

export function squares(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount ** 2, 0);
}
