import { groupBy } from "../../../records/group-by.js";
import type { Estimate } from "../../../stats/estimate.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { peerGroups, type RowGroup, rowGroups } from "../../../table/groups.js";
import { contrastOf } from "./contrast.js";
import { type Field, type Ranked, type RankMeasure, type Runner, rank } from "./ranking.js";

/** The judges in order, under one condition and at one difficulty. */
export interface Contest {
  condition: string;
  /** Null for all difficulties together. */
  difficulty: string | null;
  measure: RankMeasure;
  ranking: Ranked[];
  /** The best minus the runner-up, on the plans that both answered. */
  gap: Estimate;
  /** The largest of the best judge's p-values against its rivals, taken in order until one is not sure. */
  p: number | null;
  holmP: number | null;
  /** Whether it surely beats every rival, and would still lead if its failed verdicts had all been wrong. */
  sure: boolean;
}

export interface BestJudges {
  /** Among all judges: on alignment if they are alike, and otherwise on balanced accuracy. */
  rows: Contest[];
  /** Where they are not alike: on alignment, within each set that is. */
  amongAlike: Contest[];
}

export function bestJudges(context: GridContext): BestJudges | LeftOut {
  const groups = rowGroups(context);
  const areAlike = groups.every(({ kind }) => kind === 0);
  const byCondition = [...groupBy(groups, ({ key }) => key.condition).values()];
  const rows = contests(byCondition, areAlike ? "alignment" : "balancedAccuracy", context);
  const amongAlike = areAlike ? [] : contests(peerGroups(context), "alignment", context);
  if (rows.length + amongAlike.length > 0) return { rows, amongAlike };
  return {
    leftOut: areAlike
      ? "No judge has a valid verdict."
      : "The judges differ in metrics or scale, and balanced accuracy needs verdicts on both faulty and correct plans.",
  };
}

function contests(sets: RowGroup[][], measure: RankMeasure, context: GridContext): Contest[] {
  const { values } = context.all.table.columns.difficulty;
  const difficulties = [null, ...(values.length > 1 ? values : [])];
  const held = sets.flatMap((groups) =>
    difficulties.flatMap((difficulty) => contestOf({ groups, measure, difficulty }, context) ?? []),
  );
  return withHolm(held).map((contest) => {
    const [best, runnerUp] = contest.ranking;
    const holdsAtWorst = best?.worst === undefined || best.worst > (runnerUp?.figure.value ?? 0);
    return { ...contest, sure: isSure(contest.holmP) && holdsAtWorst };
  });
}

function contestOf(field: Field, context: GridContext): Omit<Contest, "holmP" | "sure"> | undefined {
  const { groups, measure, difficulty } = field;
  const [best, ...rivals] = rank(field, context);
  if (!best) return undefined;
  return {
    condition: (groups[0] as RowGroup).key.condition,
    difficulty,
    measure,
    ranking: [best, ...rivals].map(({ ranked }) => ranked),
    ...leadOf(best, rivals, { measure, context }),
  };
}

function leadOf(
  best: Runner,
  rivals: Runner[],
  { measure, context: { resamples } }: { measure: RankMeasure; context: GridContext },
): Pick<Contest, "gap" | "p"> {
  let lead: Pick<Contest, "gap" | "p"> | undefined;
  for (const rival of rivals) {
    const { difference, p } = contrastOf(best.selection, rival.selection, { measure, resamples });
    const isAhead = p !== null && (difference.value ?? 0) > 0;
    lead = { gap: lead?.gap ?? difference, p: Math.max(lead?.p ?? 0, isAhead ? p : 1) };
    if (!isSure(lead.p)) break;
  }
  return lead ?? { gap: { value: null, reason: "There is no other judge to compare with." }, p: null };
}
