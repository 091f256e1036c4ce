import { SCORE_TOLERANCE, type Scale, toUnit } from "../records/scale.js";
import { type Observations, sum, sumByRecord, weighValues } from "../stats/record-sums.js";
import { type Rating, ratingsOf } from "./ratings.js";
import type { Selection } from "./select.js";

/** The answers among which one metric's best constant is chosen. */
export interface Candidates {
  metric: number;
  answers: number[];
}

/** A resample's median strays from the middle rank with a standard deviation of at most 0.5/√records. This is six. */
const RANK_REACH = 3;
const MOST_REFERENCES = 40;

/**
 * The best constant is a median of the references, or a level next to one. So only answers near the sample's median can
 * win in a resample, and a long or continuous scale costs little more than a short one.
 */
export function candidateConstants(ratings: Observations<Rating>, scale: Scale): Candidates[] {
  const byMetric = [...referenceWeights(ratings)];
  const { columns } = sumByRecord(ratings, ({ metric, weight }) =>
    byMetric.map(([own]) => (own === metric ? weight : 0)),
  );
  return byMetric.map(([metric, weights], at) => {
    // Kish's effective number of records, which is lower than their count where a few hold most.
    const ofRecords = columns[at] as Float64Array;
    const records = sum(ofRecords) ** 2 / sum(ofRecords.map((weight) => weight ** 2));
    const references = nearMedian(weights, RANK_REACH / Math.sqrt(records));
    return { metric, answers: [...new Set(references.flatMap((reference) => answersBeside(scale, reference)))] };
  });
}

/** The baseline with no interval, which is far quicker. Null with no verdicts. */
export function bestConstant(valid: Selection, scale: Scale): number | null {
  let [error, verdicts] = [0, 0];
  for (const weights of referenceWeights(ratingsOf(valid)).values()) {
    const errorOf = (answer: number): number =>
      [...weights].reduce((total, [reference, weight]) => total + weight * Math.abs(answer - reference), 0);
    error += Math.min(
      ...nearMedian(weights, SCORE_TOLERANCE)
        .flatMap((median) => answersBeside(scale, median))
        .map(errorOf),
    );
    for (const weight of weights.values()) verdicts += weight;
  }
  return verdicts > 0 ? 1 - error / verdicts : null;
}

/** For each metric, the weight of each of its references. */
function referenceWeights(ratings: Observations<Rating>): Map<number, Map<number, number>> {
  const counts = weighValues(ratings);
  const byMetric = new Map<number, Map<number, number>>();
  for (const [code, { metric, reference, weight }] of ratings.values.entries()) {
    const weights = byMetric.get(metric) ?? new Map<number, number>();
    byMetric.set(metric, weights.set(reference, (weights.get(reference) ?? 0) + weight * (counts[code] as number)));
  }
  return byMetric;
}

/** The nearest answers that the scale allows, from below and from above. All are from 0 to 1. */
export function answersBeside(scale: Scale, reference: number): number[] {
  if (!scale.levels) return [reference];
  const below = scale.levels.findLast((level) => toUnit(scale, level) < reference + SCORE_TOLERANCE);
  const above = scale.levels.find((level) => toUnit(scale, level) > reference - SCORE_TOLERANCE);
  return [toUnit(scale, below ?? scale.min), toUnit(scale, above ?? scale.max)];
}

/** The references whose ranks are within `reach` of the middle: evenly thinned if many, but always with the median. */
function nearMedian(weights: Map<number, number>, reach: number): number[] {
  const sorted = [...weights].sort(([a], [b]) => a - b);
  const total = sorted.reduce((sum, [, weight]) => sum + weight, 0);
  const near: number[] = [];
  let [below, medianAt] = [0, 0];
  for (const [reference, weight] of sorted) {
    if (below / total < 0.5) medianAt = near.length;
    if (below / total <= 0.5 + reach && (below + weight) / total >= 0.5 - reach) near.push(reference);
    below += weight;
  }
  const step = Math.ceil(near.length / MOST_REFERENCES);
  const thinned = near.filter((_, at) => (at - medianAt) % step === 0);
  return reach >= 0.5 ? [0, ...thinned, 1] : thinned;
}
