import { valueAt } from "../../../stats/column.js";
import type { Estimate } from "../../../stats/estimate.js";
import { type EffectiveSample, effectiveSample } from "../../../stats/wilson.js";
import { amountsOf, sumAmounts } from "../../../table/rate.js";
import { groupBy, isFaulty, isFlagged, isValid, type Selection, scaleOf, where } from "../../../table/select.js";
import { flagRate } from "./rates.js";

/** What a judge must surely achieve. */
export interface Limits {
  /** The least share of all faults to catch. Default: 0.8. */
  minDetection: number;
  /** The largest share of all harmless edits to flag. Default: 0.1. */
  maxFalseAlarms: number;
  /** The least share to catch of each fault on its own. Default: 0.5. */
  minProbeDetection: number;
  /** The largest share to flag of each harmless edit on its own. Default: 0.5. */
  maxProbeFalseAlarms: number;
}

export const DEFAULT_LIMITS: Limits = {
  minDetection: 0.8,
  maxFalseAlarms: 0.1,
  minProbeDetection: 0.5,
  maxProbeFalseAlarms: 0.5,
};

/** One thing that the gate tests. Each is put as a share of right verdicts, whichever way its limit runs. */
export interface Criterion {
  measure: "detection" | "falseAlarms";
  /** Absent for the figure over all probes. */
  probe?: string;
  records: number;
  /** The share of right verdicts that it needs. */
  needed: number;
  /** The share of the valid verdicts that flag their plan. */
  flagged: Estimate;
  /** With failed verdicts counted as wrong. */
  worst: EffectiveSample;
  /** With failed verdicts counted as right. */
  best: EffectiveSample;
}

/** The criteria that one judge's verdicts on probes can speak to. */
export function criteriaOf(verdicts: Selection, limits: Limits): Criterion[] {
  const sides = [
    { measure: "detection", faulty: true, overall: limits.minDetection, each: limits.minProbeDetection },
    { measure: "falseAlarms", faulty: false, overall: 1 - limits.maxFalseAlarms, each: 1 - limits.maxProbeFalseAlarms },
  ] as const;
  return sides.flatMap(({ measure, faulty, overall, each }): Criterion[] => {
    const side = where(verdicts, (verdict) => isFaulty(verdicts.table, verdict) === faulty);
    if (side.verdicts.length === 0) return [];
    const probes = groupBy(side, ["generator"]).map((group) => ({
      measure,
      probe: group.key.generator,
      needed: each,
      ...samplesOf(group, faulty),
    }));
    return [{ measure, needed: overall, ...samplesOf(side, faulty) }, ...probes];
  });
}

function samplesOf(selection: Selection, faulty: boolean): Pick<Criterion, "records" | "flagged" | "worst" | "best"> {
  const { table, verdicts } = selection;
  const scale = scaleOf(table, verdicts[0] as number);
  const agrees = (verdict: number): boolean => isFlagged(table, verdict, scale) === faulty;
  const worst = sumAmounts([amountsOf(selection, (verdict) => isValid(table, verdict) && agrees(verdict))]);
  const best = sumAmounts([amountsOf(selection, (verdict) => !isValid(table, verdict) || agrees(verdict))]);
  return {
    records: worst.records.length,
    flagged: flagRate(selection),
    worst: effectiveSample(worst),
    best: effectiveSample(best),
  };
}

/** The verdicts that an audit is about: one judge's first answers, under one condition or all. */
export function firstAnswers(all: Selection, key: { judge: string; condition?: string }): Selection {
  const { judge, condition, repeat } = all.table.columns;
  return where(
    all,
    (verdict) =>
      valueAt(judge, verdict) === key.judge &&
      (key.condition === undefined || valueAt(condition, verdict) === key.condition) &&
      valueAt(repeat, verdict) === 0,
  );
}
