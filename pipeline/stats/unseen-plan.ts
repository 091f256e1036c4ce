import { seededRandom } from "./random.js";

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
  statistic: (totals: Float64Array) => number | string,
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
