import { groupBy } from "../records/group-by.js";
import { SCORE_TOLERANCE } from "../records/scale.js";
import { valueAt } from "../stats/column.js";
import type { KnownEstimate } from "../stats/estimate.js";
import { amountsOf, meanOf, rate } from "./rate.js";
import { decidedOf, isFaulty, isFlagged, type Selection, validOf, where } from "./select.js";

/** The verdicts whose confidence is above `from` and at most `to`. The first bin also holds 0. */
export interface CalibrationBin {
  from: number;
  to: number;
  n: number;
  /** Their mean confidence. */
  confidence: number;
  /** The share of them that are right. */
  accuracy: number;
}

/** How well a judge's confidence tells the chance that it rightly passed or flagged a plan. */
export interface Calibration {
  /** Valid verdicts that have a confidence. */
  n: number;
  /** Expected calibration error: the gap between confidence and accuracy, averaged over bins by their size. */
  ece: number;
  /** The mean of (confidence - right)². */
  brier: KnownEstimate;
  /** Those of the ten that hold a verdict. */
  bins: CalibrationBin[];
}

const BINS = 10;

/** Undefined where no valid verdict has a confidence. */
export function calibrationOf(selection: Selection): Calibration | undefined {
  const { table } = selection;
  // A verdict whose metrics differ in confidence is as sure as the least sure of them.
  const confidenceOf = (verdict: number): number =>
    Math.min(...table.metrics.flatMap(({ confidence }) => valueAt(confidence, verdict) ?? []));
  const isRight = (verdict: number): boolean => isFlagged(table, verdict) === isFaulty(table, verdict);
  const binOf = (verdict: number): number => Math.max(0, Math.ceil(confidenceOf(verdict) * BINS - SCORE_TOLERANCE) - 1);
  const claims = where(decidedOf(validOf(selection)), (verdict) => Number.isFinite(confidenceOf(verdict)));
  if (claims.verdicts.length === 0) return undefined;
  const byBin = groupBy([...claims.verdicts], binOf);
  const bins = [...byBin]
    .sort(([a], [b]) => a - b)
    .map(([bin, verdicts]) => {
      const inBin = { table, verdicts: Uint32Array.from(verdicts) };
      const [confidence, accuracy] = [meanOf(inBin, confidenceOf), meanOf(inBin, isRight)];
      return { from: bin / BINS, to: (bin + 1) / BINS, n: verdicts.length, confidence, accuracy };
    });
  const gaps = new Map(bins.map(({ from, confidence, accuracy }) => [from, Math.abs(confidence - accuracy)]));
  return {
    n: claims.verdicts.length,
    ece: meanOf(claims, (verdict) => gaps.get(binOf(verdict) / BINS) as number),
    brier: rate(amountsOf(claims, (verdict) => (confidenceOf(verdict) - Number(isRight(verdict))) ** 2)),
    bins,
  };
}
