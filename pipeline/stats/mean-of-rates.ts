import { bootstrap } from "./bootstrap.js";
import { countInStrata, meanOfStrata } from "./difference.js";
import type { Estimate, KnownEstimate } from "./estimate.js";
import { type RecordSums, withTotals } from "./record-sums.js";
import type { Resamples } from "./resamples.js";
import { clusteredMean } from "./wilson.js";

/**
 * The mean of two rates, from sums with an amount and a count for each. A bootstrap takes five out of five for a sure
 * rate, and squaring and adding the reach of two Wilson intervals (Newcombe 1998) takes the rates to be independent.
 * So each limit is the further of theirs.
 */
export function meanOfRates(sums: RecordSums, resamples: Resamples): Estimate {
  const [, first = 0, , second = 0] = sums.totals;
  const extremes = (): number[][] => [0, 1].map((rate) => [rate * first, first, rate * second, second]);
  const resampled = bootstrap(sums, meanOfStrata, { resamples, extremes });
  if (resampled.value === null) return resampled;
  const rates = [rateAt(sums, 0), rateAt(sums, 2)];
  const reach = (limit: "low" | "high"): number => Math.hypot(...rates.map((rate) => rate[limit] - rate.value)) / 2;
  const { value, low, high } = resampled;
  return { value, low: Math.min(low, value - reach("low")), high: Math.max(high, value + reach("high")) };
}

/** Over the records that have any of its count. */
function rateAt({ records, columns, totals, unseen }: RecordSums, term: number): KnownEstimate {
  const counts = columns[term + 1] as Float64Array;
  const isCounted = (_: number, row: number): boolean => (counts[row] as number) > 0;
  const own = columns.slice(term, term + 2).map((column) => column.filter(isCounted));
  const share = (totals[term + 1] as number) / countInStrata(totals);
  return clusteredMean({ ...withTotals(records.filter(isCounted), own), unseen: unseen && unseen / share });
}
