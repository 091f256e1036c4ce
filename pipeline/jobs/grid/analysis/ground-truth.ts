import { withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { cellsOf, type JudgeKey, judgeKey, underBoth } from "../../../table/groups.js";
import { type CellMeans, cellMeans } from "./cell-means.js";
import { type Contrast, contrastOf } from "./contrast.js";

/** What one judge gains under `condition`, against the same plans under `against`. */
export interface ConditionEffect extends JudgeKey, Contrast {
  condition: string;
  against: string;
  /** Under `condition`, then under `against`. */
  means: [CellMeans, CellMeans];
  holmP: number | null;
}

export interface ConditionEffects {
  rows: ConditionEffect[];
}

export function groundTruthLift(context: GridContext): ConditionEffects | LeftOut {
  const rows = withHolm(effectsOf(context, "with-gt", "without-gt"));
  return rows.length > 0 ? { rows } : { leftOut: "No judge was asked both with and without ground truth." };
}

export function corruptedGroundTruth(context: GridContext): ConditionEffects | LeftOut {
  const rows = withHolm(["with-gt", "without-gt"].flatMap((against) => effectsOf(context, "corrupted-gt", against)));
  return rows.length > 0 ? { rows } : { leftOut: "No judge was asked under corrupted-gt and another condition." };
}

function effectsOf(context: GridContext, condition: string, against: string): Omit<ConditionEffect, "holmP">[] {
  return underBoth(context, condition, against).map(([a, b]) => ({
    ...judgeKey(a.key),
    condition,
    against,
    ...contrastOf(a, b, { measure: "alignment", method: "by-cell", resamples: context.resamples }),
    means: cellMeans(cellsOf(context, a.key), cellsOf(context, b.key), ({ generator, difficulty }) =>
      JSON.stringify([generator, difficulty]),
    ),
  }));
}
