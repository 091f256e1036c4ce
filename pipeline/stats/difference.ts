import { quantile, replicatesOf, unseenShare, widenedTail } from "./bootstrap.js";
import { normalCdf, normalQuantile, tTails } from "./distributions.js";
import type { KnownEstimate } from "./estimate.js";
import type { RecordSums } from "./record-sums.js";
import type { Resamples } from "./resamples.js";

/** A difference with its two-sided p-value, which is under 0.05 just when the 95% interval leaves out 0. */
export interface TestedDifference {
  difference: KnownEstimate;
  p: number;
}

interface Limits {
  low: number;
  high: number;
  p: number;
}

const ROUNDING_ERROR = 1e-12;
/** Resampled totals keep fewer digits than plain ones. */
const RESAMPLING_ERROR = 1e-10;

/**
 * The mean of paired differences from -1 to 1. The sums have two terms for each stratum, the differences and their
 * count, and strata weigh the same. A bootstrap is too sure of itself where few records differ, and a score test ignores
 * skew, so each limit is the further of theirs, and the p-value the larger.
 */
export function clusteredDifference(sums: RecordSums, resamples: Resamples): TestedDifference {
  const value = meanOfStrata(sums.totals) as number;
  if (sums.records.length < 2) return { difference: { value, low: -1, high: 1 }, p: 1 };
  const [first, second] = [resampledLimits(sums, value, resamples), scoreLimits(sums, value)];
  const low = Math.max(-1, Math.min(first.low, second.low));
  const high = Math.min(1, Math.max(first.high, second.high));
  return { difference: { value, low, high }, p: Math.max(first.p, second.p) };
}

/** The unweighted mean of the strata's means, from an amount and a count for each. */
export function meanOfStrata(totals: Float64Array): number | string {
  let sum = 0;
  for (let term = 0; term < totals.length; term += 2) {
    if ((totals[term + 1] as number) < ROUNDING_ERROR) return "A stratum is empty.";
    sum += (totals[term] as number) / (totals[term + 1] as number);
  }
  return Math.abs(sum) < ROUNDING_ERROR ? 0 : sum / (totals.length / 2);
}

export function countInStrata(totals: Float64Array): number {
  return totals.reduce((count, total, term) => count + (term % 2) * total, 0);
}

/** The totals if the whole sample were in one stratum, and differed by -1 or by 1. */
function extremesOf(totals: Float64Array): number[][] {
  const count = countInStrata(totals);
  return Array.from({ length: totals.length / 2 }).flatMap((_, stratum) =>
    [-1, 1].map((amount) =>
      Array.from(totals, (_, term) => (term >> 1 === stratum ? count * (term % 2 ? 1 : amount) : 0)),
    ),
  );
}

function resampledLimits(sums: RecordSums, value: number, resamples: Resamples): Limits {
  const { lows, highs } = replicatesOf(sums, meanOfStrata, { resamples, extremes: () => extremesOf(sums.totals) });
  const mirrored = highs.map((replica) => -replica).reverse();
  const [below, above] = [lowerLimit(sums, value, lows), lowerLimit(sums, -value, mirrored)];
  return { low: below.limit, high: 0 - above.limit, p: value > 0 ? below.p : above.p };
}

/** The lower limit, and the two-sided level at which it would be 0. */
function lowerLimit(sums: RecordSums, value: number, sorted: Float64Array): { limit: number; p: number } {
  const records = sums.records.length;
  const limit = quantile(sorted, widenedTail(records));
  if (!(limit < value - RESAMPLING_ERROR)) return limitOfUnseen(value, fewestRecordsInStratum(sums));
  const tail = shareUpToZero(sorted);
  if (value <= 0 || tail >= 0.5) return { limit, p: 1 };
  const t = normalQuantile(1 - tail) * Math.sqrt((records - 1) / records);
  return { limit, p: tail === 0 ? 0 : tTails(t, records - 1) };
}

/** Where the records do not vary, the limit allows for as many that differ by -1 as 2.5% of samples would miss. */
function limitOfUnseen(value: number, records: number): { limit: number; p: number } {
  const unseen = unseenShare(records);
  return { limit: value - unseen * (1 + value), p: value > 0 ? Math.min(1, 2 * (1 + value) ** -records) : 1 };
}

function fewestRecordsInStratum({ columns }: RecordSums): number {
  const counts = columns.filter((_, term) => term % 2 === 1);
  return Math.min(...counts.map((column) => column.reduce((records, count) => records + Number(count > 0), 0)));
}

/** The inverse of `quantile` at 0. */
function shareUpToZero(sorted: Float64Array): number {
  const above = sorted.findIndex((replica) => replica > 0);
  if (above <= 0) return above === 0 ? 0 : 1;
  const [before, after] = [sorted[above - 1] as number, sorted[above] as number];
  return (above - 1 - before / (after - before)) / (sorted.length - 1);
}

/**
 * McNemar's test for clustered pairs (Eliasziw and Donner 1991; Obuchowski 1998), which takes the variance about the
 * tested value. The limits are the two values that it just fails to reject, the roots of a quadratic.
 */
function scoreLimits(sums: RecordSums, value: number): Limits {
  const { residuals, cross, weights } = sumsOfSquares(sums);
  const critical = normalQuantile(0.975) ** 2;
  const spread = Math.sqrt(residuals + 2 * value * cross + value ** 2 * weights);
  // Far from the estimate the statistic tends to 1/√weights, so a few heavy records can reject nothing.
  const z = value === 0 ? 0 : Math.min(Math.abs(value) / spread, 1 / Math.sqrt(weights));
  const p = 2 * normalCdf(-z);
  const lead = 1 - critical * weights;
  if (lead <= 0) return { low: -1, high: 1, p };
  const centre = value - (critical * cross) / lead;
  const reach = Math.sqrt((critical * cross) ** 2 + lead * critical * residuals) / lead;
  return { low: centre - reach, high: centre + reach, p };
}

/** Of each record's pull on the estimate, of its share of the weight, and of their product. */
function sumsOfSquares({ records, columns, totals }: RecordSums): Record<"residuals" | "cross" | "weights", number> {
  const strata = columns.length / 2;
  const squares = { residuals: 0, cross: 0, weights: 0 };
  for (let row = 0; row < records.length; row++) {
    let [residual, weight] = [0, 0];
    for (let term = 0; term < columns.length; term += 2) {
      const total = totals[term + 1] as number;
      const share = ((columns[term + 1] as Float64Array)[row] as number) / total;
      residual +=
        (((columns[term] as Float64Array)[row] as number) - share * (totals[term] as number)) / total / strata;
      weight += share / strata;
    }
    squares.residuals += residual ** 2;
    squares.cross += residual * weight;
    squares.weights += weight ** 2;
  }
  return squares;
}
