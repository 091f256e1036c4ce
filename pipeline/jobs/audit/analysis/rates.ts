import type { Scale } from "../../../records/scale.js";
import type { Estimate } from "../../../stats/estimate.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { isFlagged, onPlans, type Selection, validOf } from "../../../table/select.js";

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

/** The share of one judge's valid verdicts that flag their plan. `scale` may bring another pass mark. */
export function flagRate(selection: Selection, scale?: Scale): Estimate {
  const flags = amountsOf(validOf(selection), (verdict) => isFlagged(selection.table, verdict, scale));
  return rate(flags, { whenEmpty: selection.verdicts.length > 0 ? "Every verdict failed." : "There is no verdict." });
}

export function ratesOf(selection: Selection, scale?: Scale): Rates {
  return {
    detection: flagRate(onPlans(selection, "faulty"), scale),
    falseAlarms: flagRate(onPlans(selection, "correct"), scale),
  };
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
