import { roundToScale, type Scale } from "../records/scale.js";
import { valueAt } from "../stats/column.js";
import { evened } from "../stats/evened.js";
import {
  isCorrect,
  isFlagged,
  isValid,
  onPlans,
  passes,
  referencedOf,
  remembered,
  type Score,
  type Selection,
  scaleOf,
  validOf,
} from "./select.js";
import type { VerdictTable } from "./verdict-table.js";

export type Measure = "detection" | "falseAlarms" | "balancedAccuracy" | "alignment" | "agreement" | "failures";

/** A kind of verdict, and what each of that kind scores, from 0 to 1. */
export interface Stratum {
  /** Its items, in words. */
  holds: string;
  select(selection: Selection): Selection;
  score: Score;
}

const closeness = (score: number, reference: number): number => 1 - Math.abs(score - reference);

/** NaN for a verdict that failed. */
export const alignmentIn: Score = remembered((table, verdict) =>
  isValid(table, verdict) ? meanOverMetrics(table, verdict, closeness) : Number.NaN,
);
export const flaggedIn: Score = remembered((table, verdict) => Number(isFlagged(table, verdict)));
const passedIn: Score = (table) => (verdict) => Number(!isFlagged(table, verdict));

const FAULTY: Stratum = { holds: "faulty plan", select: (all) => onPlans(validOf(all), "faulty"), score: flaggedIn };
const CORRECT: Stratum = { holds: "correct plan", select: (all) => onPlans(validOf(all), "correct"), score: flaggedIn };
export const ALIGNED: Stratum = { holds: "plan", select: (all) => referencedOf(validOf(all)), score: alignmentIn };

/** A measure is the unweighted mean of its strata's means. */
export const STRATA: Record<Measure, Stratum[]> = {
  detection: [FAULTY],
  falseAlarms: [CORRECT],
  balancedAccuracy: [FAULTY, { ...CORRECT, score: passedIn }],
  alignment: [ALIGNED],
  agreement: [{ ...ALIGNED, score: (table) => (verdict) => agreementOf(table, verdict) }],
  failures: [{ holds: "plan", select: (all) => all, score: (table) => (verdict) => Number(!isValid(table, verdict)) }],
};

export const MEASURE_NAMES: Record<Measure, string> = {
  detection: "detection",
  falseAlarms: "false alarms",
  balancedAccuracy: "balanced accuracy",
  alignment: "alignment",
  agreement: "agreement",
  failures: "failed verdicts",
};

/** A difference in a measure, signed so that more is better. */
export function asGain(measure: Measure, difference: number): number {
  return measure === "falseAlarms" || measure === "failures" ? -difference : difference;
}

export function agreementOf(table: VerdictTable, verdict: number): number {
  const scale = scaleOf(table, verdict);
  return meanOverMetrics(table, verdict, (score, reference) => Number(agrees(scale, score, reference)));
}

export function agrees(scale: Scale, score: number, reference: number): boolean {
  return judgedClass(scale, score) === trueClass(scale, reference);
}

/** With no levels to match exactly, the classes are pass (1) and fail (0). */
export function judgedClass(scale: Scale, score: number): number {
  return scale.levels ? evened(score) : Number(passes(scale, score));
}

export function trueClass(scale: Scale, reference: number): number {
  return scale.levels ? evened(roundToScale(scale, reference)) : Number(isCorrect(scale, reference));
}

/** The mean of a figure over those of a valid verdict's metrics that have a reference. */
export function meanOverMetrics(
  table: VerdictTable,
  verdict: number,
  of: (score: number, reference: number) => number,
): number {
  let sum = 0;
  let count = 0;
  for (const metric of table.metrics) {
    const reference = valueAt(metric.reference, verdict);
    if (reference === null) continue;
    sum += of(valueAt(metric.score, verdict) as number, reference);
    count++;
  }
  return sum / count;
}
