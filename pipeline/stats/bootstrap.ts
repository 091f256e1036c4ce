import { quantileSorted } from "simple-statistics";
import { normalCdf, tQuantile } from "./distributions.js";
import type { Estimate } from "./estimate.js";
import { seededRandom } from "./random.js";
import type { RecordSums } from "./record-sums.js";
import type { Resamples } from "./resamples.js";

/** A figure as a function of totals, or a sentence that says why these totals give none. */
export type Statistic = (totals: Float64Array) => number | string;

export interface BootstrapOptions {
  resamples: Resamples;
  /** The totals that the sample would have if all of it were of one extreme kind, for each such kind. */
  extremes: () => number[][];
}

const ROUNDING_ERROR = 1e-9;
const BLOCK_SIZE = 16;
const TOO_FEW = "There are too few records for an interval.";

/** A statistic with its 95% percentile interval over resampled records. */
export function bootstrap(sums: RecordSums, statistic: Statistic, { resamples, extremes }: BootstrapOptions): Estimate {
  const value = statistic(sums.totals);
  if (typeof value === "string") return { value: null, reason: value };
  const records = sums.records.length;
  if (records < 2) return { value: null, reason: TOO_FEW };
  const { lows, highs } = replicatesOf(sums, statistic, { resamples, extremes });
  if (lows.length === 0) return { value: null, reason: TOO_FEW };
  const tail = widenedTail(records);
  let [low, high] = [quantile(lows, tail), quantile(highs, 1 - tail)];
  const [isLowStuck, isHighStuck] = [low > value - ROUNDING_ERROR, high < value + ROUNDING_ERROR];
  if (isLowStuck || isHighStuck) {
    const reachable = [value, ...withUnseenRecords(sums, extremes()).map(statistic).filter(isNumber)];
    if (isLowStuck) low = Math.min(...reachable);
    if (isHighStuck) high = Math.max(...reachable);
  }
  return high - low > ROUNDING_ERROR ? { value, low, high } : { value: null, reason: TOO_FEW };
}

/** The sorted replicates from which each limit is read. They differ only for weighted sums. */
export function replicatesOf(
  sums: RecordSums,
  statistic: Statistic,
  { resamples, extremes }: BootstrapOptions,
): { lows: Float64Array; highs: Float64Array } {
  const resampled = resamples.totalsOf(sums);
  if (sums.unseen) {
    return withUnseenPlan(resampled, statistic, { kinds: extremes(), weight: sums.unseen, seed: resamples.seed });
  }
  const replicates = replicate(resampled, statistic);
  return { lows: replicates, highs: replicates };
}

/** The statistic in each resample that defines it, in ascending order. */
export function replicate(resampled: Float64Array[], statistic: Statistic): Float64Array {
  const terms = resampled.length;
  const replicates = new Float64Array(resampled[0]?.length ?? 0);
  // A long scale has hundreds of terms, and visiting them all for each resample would miss the cache every time.
  const block = new Float64Array(BLOCK_SIZE * terms);
  const rows = Array.from({ length: BLOCK_SIZE }, (_, row) => block.subarray(row * terms, (row + 1) * terms));
  let count = 0;
  for (let start = 0; start < replicates.length; start += BLOCK_SIZE) {
    const size = Math.min(BLOCK_SIZE, replicates.length - start);
    for (let term = 0; term < terms; term++) {
      const totals = resampled[term] as Float64Array;
      for (let row = 0; row < size; row++) block[row * terms + term] = totals[start + row] as number;
    }
    for (let row = 0; row < size; row++) {
      const value = statistic(rows[row] as Float64Array);
      if (isNumber(value)) replicates[count++] = value;
    }
  }
  return replicates.subarray(0, count).sort();
}

/** Plain 2.5% tails are too narrow in small samples, as z is where t is due: Hesterberg's expanded interval. */
export function widenedTail(records: number): number {
  return normalCdf(-Math.sqrt(records / (records - 1)) * tQuantile(0.975, records - 1));
}

/** The share of all records that a kind can have and still be missed by 2.5% of samples: the exact binomial limit. */
export function unseenShare(records: number): number {
  return 1 - 0.025 ** (1 / records);
}

/** Resampling cannot show a kind of record that the sample lacks, so the truth may hold some of any extreme. */
function withUnseenRecords({ records, totals }: RecordSums, extremes: number[][]): Float64Array[] {
  const share = unseenShare(records.length);
  return extremes.map((extreme) => totals.map((total, at) => (1 - share) * total + share * (extreme[at] as number)));
}

/** Interpolated, as NumPy's. NaN where there are no numbers. */
export function quantile(sorted: Float64Array, probability: number): number {
  return sorted.length > 0 ? quantileSorted(sorted as ArrayLike<number> as number[], probability) : Number.NaN;
}

function isNumber(value: number | string): value is number {
  return typeof value === "number";
}

/** A plan that the sample lacks: what each extreme kind of it adds to the totals, and how many plans it stands for. */
export interface UnseenPlan {
  kinds: number[][];
  weight: number;
  seed: number;
}

/**
 * The least and the most that a statistic comes to in each resample, sorted. `resampled` has a column for each term.
 *
 * One miss in a thinly sampled stratum can outweigh all that were seen, and resampling cannot show a miss that the
 * sample lacks. So, as in Fay and Feuer's (1997) gamma interval, each limit allows for one more plan of the heaviest
 * weight, of whichever kind moves the figure furthest that way.
 */
export function withUnseenPlan(
  resampled: Float64Array[],
  statistic: Statistic,
  { kinds, weight, seed }: UnseenPlan,
): { lows: Float64Array; highs: Float64Array } {
  const random = seededRandom(seed, "unseen plan");
  const totals = new Float64Array(resampled.length);
  const additions = [totals.slice(), ...kinds.map((kind) => Float64Array.from(kind))];
  const [lows, highs]: [number[], number[]] = [[], []];
  for (let resample = 0; resample < (resampled[0]?.length ?? 0); resample++) {
    const amount = -Math.log(1 - random()) * weight;
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (const added of additions) {
      for (let term = 0; term < totals.length; term++) {
        totals[term] = (resampled[term]?.[resample] as number) + amount * (added[term] as number);
      }
      const value = statistic(totals);
      if (typeof value !== "number") continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    if (low > high) continue;
    lows.push(low);
    highs.push(high);
  }
  return { lows: Float64Array.from(lows).sort(), highs: Float64Array.from(highs).sort() };
}
