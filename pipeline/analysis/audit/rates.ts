import type { Scale } from "../../records/scale.js";
import type { Estimate } from "../../stats/estimate.js";
import { type RecordSums, sumByRecord } from "../../stats/record-sums.js";
import { clusteredMean } from "../../stats/wilson.js";
import { isFaulty, isFlagged, isValid, type Selection, scaleOf, where } from "../select.js";

export interface Rates {
  /** The share of faulty plans that are flagged. */
  detection: Estimate;
  /** The share of correct plans that are flagged. */
  falseAlarms: Estimate;
}

/** A pass mark that the judge could be held to, in its own units. */
export interface PassMark extends Rates {
  passAt: number;
  /** Whether the audit used this one. */
  inUse: boolean;
}

const MOST_MARKS = 100;
const MARKS_ON_A_RANGE = 20;

/** For each record, how many of its verdicts count, and out of how many. */
export function sumsOf({ table, verdicts }: Selection, counts: (verdict: number) => boolean): RecordSums {
  const observations = {
    values: [0, 1],
    codes: verdicts.map((verdict) => Number(counts(verdict))),
    records: verdicts.map((verdict) => table.columns.record.codes[verdict] as number),
  };
  return sumByRecord(observations, (value) => [value, 1]);
}

/** The share of one judge's valid verdicts that flag their plan. `scale` may bring another pass mark. */
export function flagRate(selection: Selection, scale?: Scale): Estimate {
  const { table } = selection;
  const valid = where(selection, (verdict) => isValid(table, verdict));
  const [first] = valid.verdicts;
  if (first === undefined) {
    return { value: null, reason: selection.verdicts.length > 0 ? "Every verdict failed." : "There is no verdict." };
  }
  const used = scale ?? scaleOf(table, first);
  return clusteredMean(sumsOf(valid, (verdict) => isFlagged(table, verdict, used)));
}

export function ratesOf(selection: Selection, scale?: Scale): Rates {
  const rateOn = (faulty: boolean): Estimate =>
    flagRate(
      where(selection, (verdict) => isFaulty(selection.table, verdict) === faulty),
      scale,
    );
  return { detection: rateOn(true), falseAlarms: rateOn(false) };
}

/** The rates at each pass mark that the scale allows. Empty where it allows only one. */
export function passMarksOf(selection: Selection, scale: Scale): PassMark[] {
  const marks = marksOn(scale);
  if (marks.length < 2) return [];
  return marks.map((passAt) => ({
    passAt,
    inUse: passAt === lowestPass(scale),
    ...ratesOf(selection, { ...scale, passAt }),
  }));
}

function marksOn(scale: Scale): number[] {
  const { levels, min, max } = scale;
  if (levels && levels.length - 1 <= MOST_MARKS) return levels.slice(1);
  const steps = Array.from({ length: MARKS_ON_A_RANGE }, (_, step) =>
    Number((min + ((step + 1) * (max - min)) / MARKS_ON_A_RANGE).toPrecision(12)),
  );
  return [...new Set([...steps, lowestPass(scale)])].sort((a, b) => a - b);
}

/** A mark of 7.75 on whole numbers is a mark of 8. */
function lowestPass({ levels, passAt }: Scale): number {
  return levels?.find((level) => level >= passAt) ?? passAt;
}
