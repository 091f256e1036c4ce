import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import { alignmentFigures } from "../../../table/alignment.js";
import { balancedAccuracyOf } from "../../../table/balanced-accuracy.js";
import type { GridContext } from "../../../table/context.js";
import { flagBounds } from "../../../table/figures.js";
import { isSameRow, type JudgeKey, judgeKey, type RowGroup } from "../../../table/groups.js";
import { scoredRatingsOf } from "../../../table/ratings.js";
import { having, isValid, type Selection, scaleOf, validOf } from "../../../table/select.js";
import type { Bounds } from "../../../table/summary.js";
import { sliceFigures } from "./slices.js";
import { type Standing, standingOf } from "./standing.js";

export type RankMeasure = "alignment" | "balancedAccuracy";

export interface Ranked extends JudgeKey {
  figure: KnownEstimate;
  /** The figure of the best constant answer. */
  baseline: number;
  /** The figure, had every failed verdict been as wrong as can be. Present when some failed. */
  worst?: number;
  /** Given for all difficulties together, and at `hard` as far down as the first judge that is better. */
  standing?: Standing;
}

export interface Field {
  groups: RowGroup[];
  measure: RankMeasure;
  /** Null for all of them together. */
  difficulty: string | null;
}

export interface Runner {
  ranked: Ranked;
  selection: Selection;
}

/** Best first. A judge with no figure is not ranked. */
export function rank({ groups, measure, difficulty }: Field, context: GridContext): Runner[] {
  const runners = groups
    .flatMap((group) => {
      const selection = difficulty === null ? group : having(group, "difficulty", difficulty);
      if (selection.verdicts.length === 0) return [];
      const figures = measure === "alignment" ? onAlignment(selection) : onBalancedAccuracy(selection, context);
      return figures ? [{ group, selection, ranked: { ...judgeKey(group.key), ...figures } as Ranked }] : [];
    })
    .sort((a, b) => b.ranked.figure.value - a.ranked.figure.value);
  if (difficulty !== null && difficulty !== "hard") return runners;
  for (const { group, selection, ranked } of runners) {
    const skill = measure === "alignment" ? skillOf(group, selection, context) : aboveHalf(ranked.figure);
    // Where the plans leave no room for skill, a judge can still be far worse than a constant.
    ranked.standing = ranked.figure.high < ranked.baseline ? "poor" : standingOf(skill, runners.length);
    if (difficulty !== null && ranked.standing === "better") break;
  }
  return runners;
}

type Figures = Pick<Ranked, "figure" | "baseline" | "worst">;

function onAlignment(selection: Selection): Figures | undefined {
  const { alignment, baseline, failureBounds } = sliceFigures(selection);
  if (alignment.value === null || baseline === null) return undefined;
  return { figure: alignment, baseline, ...(failureBounds && { worst: failureBounds.worst }) };
}

function onBalancedAccuracy(selection: Selection, { resamples }: GridContext): Figures | undefined {
  const figure = balancedAccuracyOf(selection, resamples);
  if (figure.value === null) return undefined;
  const hasFailures = selection.verdicts.some((verdict) => !isValid(selection.table, verdict));
  return { figure, baseline: 0.5, ...(hasFailures && { worst: withFailuresWrong(selection) }) };
}

function withFailuresWrong(selection: Selection): number {
  const [caught, alarms] = [flagBounds(selection, "faulty"), flagBounds(selection, "correct")] as [Bounds, Bounds];
  return (caught.worst + 1 - alarms.worst) / 2;
}

function skillOf(group: RowGroup, selection: Selection, { summary, resamples }: GridContext): Estimate {
  const known = selection === group ? summary.judges.find((row) => isSameRow(row, group.key)) : undefined;
  const scale = scaleOf(group.table, group.verdicts[0] as number);
  return (known ?? alignmentFigures(scoredRatingsOf(validOf(selection)), { scale, resamples })).skillScore;
}

/** Every constant answer has a balanced accuracy of one half. */
function aboveHalf({ value, low, high }: KnownEstimate): Estimate {
  return { value: 2 * value - 1, low: 2 * low - 1, high: 2 * high - 1 };
}
