import { roundToScale } from "../../../../records/scale.js";
import { type Column, countValues } from "../../../../stats/column.js";
import type { GridContext, LeftOut } from "../../../../table/context.js";
import { scoredRatingsOf } from "../../../../table/ratings.js";
import { isCorrect, scaleOf, validOf } from "../../../../table/select.js";
import { type Classes, classesFor, levelsOf, PASS_OR_FAIL } from "./classes.js";
import { type Member, type MemberKey, memberKey, membersOf } from "./panels.js";

/** How often each answer of one side met each answer of the other, over all metrics. */
export interface Confusion {
  /** In the scale's own units or labels, or "fail" and "pass". */
  classes: string[];
  /** A row for each of the first side's answers, and a column for each of the second's. */
  counts: number[][];
  disagreements: number;
  /** The disagreements in which one side gave 0.5. Null unless the scale is 0, 0.5 and 1, once mapped. */
  withHalf: number | null;
}

export interface AgainstReference {
  /** The first side is the reference, rounded to the judge's scale. */
  rows: (MemberKey & { confusion: Confusion })[];
}

export function againstReference(context: GridContext): AgainstReference | LeftOut {
  const rows = membersOf(context)
    .filter(({ row }) => row.n > 0)
    .map((member) => ({ ...memberKey(member), confusion: confusionWithReference(member) }));
  return rows.length > 0 ? { rows } : { leftOut: "There is no valid verdict." };
}

/** From pairs of answers, each one of the classes. */
export function confusionOf(pairs: Column<number[]>, { scale }: Classes): Confusion {
  const levels = levelsOf(scale);
  const times = countValues(pairs);
  const countWhere = (holds: (pair: number[]) => boolean): number =>
    pairs.values.reduce((sum, pair, code) => (holds(pair) ? sum + (times[code] as number) : sum), 0);
  const hasHalf = `${levels}` === "0,0.5,1";
  return {
    classes:
      scale.name === PASS_OR_FAIL.scale.name ? ["fail", "pass"] : (scale.labels ?? scale.levels ?? []).map(String),
    counts: levels.map((row) => levels.map((column) => countWhere(([a, b]) => a === row && b === column))),
    disagreements: countWhere(([a, b]) => a !== b),
    withHalf: hasHalf ? countWhere(([a, b]) => a !== b && (a === 0.5 || b === 0.5)) : null,
  };
}

function confusionWithReference(member: Member): Confusion {
  const { table, verdicts } = member;
  const scale = scaleOf(table, verdicts[0] as number);
  const classes = classesFor([scale]);
  const { values, codes } = scoredRatingsOf(validOf(member));
  const pairs = values.map(({ score, reference }) => [
    classes === PASS_OR_FAIL ? Number(isCorrect(scale, reference)) : classes.of(roundToScale(scale, reference), scale),
    classes.of(score, scale),
  ]);
  return confusionOf({ values: pairs, codes }, classes);
}
