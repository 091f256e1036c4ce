import type { Estimate, KnownEstimate } from "../stats/estimate.js";
import { evened } from "../stats/evened.js";
import { meanOfRates } from "../stats/mean-of-rates.js";
import { numberRecords, observe, type RecordSample, type RecordSums, sum, withTotals } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { type Selection, sampleOf } from "./select.js";

/** A number for each of some verdicts, pairs of verdicts or other things. */
export interface Amounts extends RecordSample {
  amounts: Float64Array;
}

type AmountOf<T> = (item: T, at: number) => number | boolean;

/** Sums that differ only by rounding error are made equal. */
const GRAIN = 2 ** 42;

/** An amount for each verdict, with its record and its sampling weight. */
export function amountsOf(selection: Selection, amountOf: AmountOf<number>): Amounts {
  return { amounts: measured(selection.verdicts, amountOf), ...sampleOf(selection) };
}

/** An amount for each of some things that are not verdicts, such as tasks. They all count the same. */
export function amountsOfItems<T>(
  items: readonly T[],
  recordOf: (item: T) => number | string,
  amountOf: AmountOf<T>,
): Amounts {
  return { amounts: measured(items, amountOf), records: observe(items, recordOf).records };
}

/**
 * The mean of amounts from 0 to 1, by their sampling weights, with a 95% interval that takes the record as its unit.
 *
 * - `wilson`, the default, is Wilson's interval on the effective sample size.
 * - `balanced` is the mean of two rates, such as those on faulty and on correct plans, whatever their sizes.
 *
 * With nothing to count, the figure is null with the reason `whenEmpty`.
 */
export function rate(amounts: Amounts): KnownEstimate;
export function rate(amounts: Amounts, options: { method?: "wilson"; whenEmpty: string }): Estimate;
export function rate(
  amounts: [Amounts, Amounts],
  options: { method: "balanced"; resamples: Resamples; whenEmpty: string },
): Estimate;
export function rate(
  amounts: Amounts | Amounts[],
  { method, resamples, whenEmpty }: { method?: "wilson" | "balanced"; resamples?: Resamples; whenEmpty?: string } = {},
): Estimate {
  const strata = [amounts].flat();
  if (whenEmpty && strata.some(({ records }) => records.length === 0)) return { value: null, reason: whenEmpty };
  const sums = sumAmounts(strata);
  return method === "balanced" ? meanOfRates(sums, resamples as Resamples) : clusteredMean(sums);
}

/** The weighted mean alone, for a figure that needs no interval. NaN with nothing to count. */
export function meanOf(selection: Selection, amountOf: AmountOf<number>): number {
  return meanAmount(amountsOf(selection, amountOf));
}

export function meanAmount({ amounts, sampling }: Amounts): number {
  if (!sampling) return sum(amounts) / amounts.length;
  return sum(sampling.weights.map((weight, at) => weight * (amounts[at] as number))) / sum(sampling.weights);
}

/** Each record's sums, with two terms for each stratum: its amount, and the count that the amount is out of. */
export function sumAmounts(strata: Amounts[]): RecordSums {
  const { records, rows, unseen } = numberRecords(strata);
  const columns = strata.flatMap((own, at) => sumByRow(own, rows[at] as Uint32Array, records.length));
  return { ...withTotals(records, columns.map(evenOut)), unseen };
}

function sumByRow({ amounts, sampling }: Amounts, rows: Uint32Array, length: number): readonly Float64Array[] {
  const sums = [new Float64Array(length), new Float64Array(length)] as const;
  const [totals, counts] = sums;
  for (let at = 0; at < amounts.length; at++) {
    const weight = sampling?.weights[at] ?? 1;
    (totals[rows[at] as number] as number) += weight * (amounts[at] as number);
    (counts[rows[at] as number] as number) += weight;
  }
  return sums;
}

function evenOut(sums: Float64Array): Float64Array {
  for (let row = 0; row < sums.length; row++) sums[row] = evened(sums[row] as number, GRAIN);
  return sums;
}

function measured<T>(items: ArrayLike<T>, amountOf: AmountOf<T>): Float64Array {
  const amounts = new Float64Array(items.length);
  for (let at = 0; at < amounts.length; at++) amounts[at] = Number(amountOf(items[at] as T, at));
  return amounts;
}
