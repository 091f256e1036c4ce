import { sum } from "simple-statistics";
import { groupBy } from "../../records/group-by.js";
import { SCORE_TOLERANCE } from "../../records/scale.js";
import { valueAt } from "../../stats/column.js";
import type { KnownEstimate } from "../../stats/estimate.js";
import { sumByRecord } from "../../stats/record-sums.js";
import { clusteredMean } from "../../stats/wilson.js";
import { isFaulty, isFlagged, isValid, type Selection, scaleOf } from "../select.js";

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

interface Claim {
  record: number;
  confidence: number;
  /** 1 or 0. */
  right: number;
}

const BINS = 10;

/** Undefined where no valid verdict has a confidence. */
export function calibrationOf(selection: Selection): Calibration | undefined {
  const claims = claimsOf(selection);
  if (claims.length === 0) return undefined;
  const bins = [...groupBy(claims, binOf)]
    .sort(([a], [b]) => a - b)
    .map(([bin, inBin]) => ({
      from: bin / BINS,
      to: (bin + 1) / BINS,
      n: inBin.length,
      confidence: sum(inBin.map(({ confidence }) => confidence)) / inBin.length,
      accuracy: sum(inBin.map(({ right }) => right)) / inBin.length,
    }));
  const observations = {
    values: claims,
    codes: Uint32Array.from(claims.keys()),
    records: Uint32Array.from(claims, ({ record }) => record),
  };
  return {
    n: claims.length,
    ece: sum(bins.map(({ n, confidence, accuracy }) => n * Math.abs(confidence - accuracy))) / claims.length,
    brier: clusteredMean(sumByRecord(observations, ({ confidence, right }) => [(confidence - right) ** 2, 1])),
    bins,
  };
}

function binOf({ confidence }: Claim): number {
  return Math.max(0, Math.ceil(confidence * BINS - SCORE_TOLERANCE) - 1);
}

/** A verdict whose metrics differ in confidence is as sure as the least sure of them. */
function claimsOf({ table, verdicts }: Selection): Claim[] {
  return [...verdicts].flatMap((verdict) => {
    const stated = table.metrics.flatMap(({ confidence }) => valueAt(confidence, verdict) ?? []);
    if (stated.length === 0 || !isValid(table, verdict)) return [];
    const isRight = isFlagged(table, verdict, scaleOf(table, verdict)) === isFaulty(table, verdict);
    const record = table.columns.record.codes[verdict] as number;
    return [{ record, confidence: Math.min(...stated), right: Number(isRight) }];
  });
}
