import { sum } from "simple-statistics";
import { groupBy } from "../../../records/group-by.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { underBoth } from "../../../table/groups.js";
import { joinOn } from "../../../table/join.js";
import { validOf } from "../../../table/select.js";

/** What was lost between asking the generators and the figures. */
export interface Attrition {
  /** Absent when only the verdicts are known. */
  plans?: { asked: number; leftOut: number };
  verdicts: { asked: number; failed: number };
  /** A judge's verdicts on one plan with and without ground truth. A pair is broken if either side has no answer. */
  pairs?: { asked: number; broken: number };
  generators: { generator: string; verdicts: number; failed: number }[];
}

export function attrition(context: GridContext): Attrition | LeftOut {
  const { coverage, cells } = context.summary;
  if (cells.length === 0 && !coverage) return { leftOut: "There are no verdicts." };
  const generators = [...groupBy(cells, ({ generator }) => generator)].map(([generator, own]) => ({
    generator,
    verdicts: sum(own.map(({ n, failed }) => n + failed)),
    failed: sum(own.map(({ failed }) => failed)),
  }));
  const plans = coverage?.plans ?? [];
  const leftOut = sum(plans.flatMap((row) => Object.values(row.leftOut)));
  const sides = underBoth(context, "with-gt", "without-gt");
  const asked = sum(sides.map(([a, b]) => joinOn(a, b, "item").pairs));
  const whole = sum(sides.map(([a, b]) => joinOn(validOf(a), validOf(b), "item").pairs));
  return {
    ...(coverage && { plans: { asked: sum(plans.map(({ scored }) => scored)) + leftOut, leftOut } }),
    verdicts: {
      asked: sum(generators.map(({ verdicts }) => verdicts)),
      failed: sum(cells.map(({ failed }) => failed)),
    },
    ...(asked > 0 && { pairs: { asked, broken: asked - whole } }),
    generators,
  };
}
