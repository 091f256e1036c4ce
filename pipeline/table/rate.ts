import { type Column, valueAt } from "../stats/column.js";
import type { Estimate, KnownEstimate } from "../stats/estimate.js";
import { evened } from "../stats/evened.js";
import { meanOfRates } from "../stats/mean-of-rates.js";
import { type Observations, observe, type RecordSums, sumByRecord, withTotals } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { type Selection, sampleOf } from "./select.js";
/** A number for each of some verdicts, pairs of verdicts or other things. */
export type Amounts = Observations<number>;

type AmountOf<T> = (item: T, at: number) => number | boolean;

/** Sums that differ only by rounding error are made equal. */
const GRAIN = 2 ** 42;

/** An amount for each verdict, with its record and its sampling weight. */
export function amountsOf(selection: Selection, amountOf: AmountOf<number>): Amounts {
  return { ...columnOf(selection.verdicts, amountOf), ...sampleOf(selection) };
}

/** An amount for each of some things that are not verdicts, such as tasks. They all count the same. */
export function amountsOfItems<T>(
  items: readonly T[],
  recordOf: (item: T) => number | string,
  amountOf: AmountOf<T>,
): Amounts {
  return { ...observe(items, recordOf), ...columnOf(items, amountOf) };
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
  if (whenEmpty && strata.some(({ codes }) => codes.length === 0)) return { value: null, reason: whenEmpty };
  const sums = sumAmounts(strata);
  return method === "balanced" ? meanOfRates(sums, resamples as Resamples) : clusteredMean(sums);
}

/** The weighted mean alone, for a figure that needs no interval. NaN with nothing to count. */
export function meanOf({ table, verdicts }: Selection, amountOf: AmountOf<number>): number {
  let total = 0;
  let count = 0;
  for (let at = 0; at < verdicts.length; at++) {
    const weight = valueAt(table.columns.samplingWeight, verdicts[at] as number);
    total += weight * Number(amountOf(verdicts[at] as number, at));
    count += weight;
  }
  return total / count;
}

/** Each record's sums, with two terms for each stratum: its amount, and the count that the amount is out of. */
export function sumAmounts(strata: Amounts[]): RecordSums {
  const length = strata.reduce((count, { codes }) => count + codes.length, 0);
  const heaviest = strata[0]?.sampling?.heaviest;
  const sampling = heaviest === undefined ? undefined : { weights: new Float64Array(length), heaviest };
  const all = { values: [] as number[][], codes: new Uint32Array(length), records: new Uint32Array(length), sampling };
  let start = 0;
  for (const own of strata) {
    for (let at = 0; at < own.codes.length; at++) all.codes[start + at] = all.values.length + (own.codes[at] as number);
    all.records.set(own.records, start);
    sampling?.weights.set(own.sampling?.weights ?? [], start);
    for (const amount of own.values) all.values.push(strata.flatMap((other) => (other === own ? [amount, 1] : [0, 0])));
    start += own.codes.length;
  }
  const sums = sumByRecord(all, (terms) => terms);
  const columns = sums.columns.map((column) => column.map((total) => evened(total, GRAIN)));
  return { ...sums, ...withTotals(sums.records, columns) };
}

function columnOf<T>(items: ArrayLike<T>, amountOf: AmountOf<T>): Column<number> {
  const codeOf = new Map<number, number>();
  const codes = new Uint32Array(items.length);
  for (let at = 0; at < codes.length; at++) {
    const amount = Number(amountOf(items[at] as T, at));
    codes[at] = codeOf.get(amount) ?? codeOf.set(amount, codeOf.size).size - 1;
  }
  return { values: [...codeOf.keys()], codes };
}
