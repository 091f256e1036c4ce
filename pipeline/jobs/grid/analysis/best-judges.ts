import { groupBy } from "../../../records/group-by.js";
import { capitalized, count } from "../../../records/phrases.js";
import { CONDITION, DIFFICULTY, HOLM_P } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, type Table, tableOf } from "../../../report/table.js";
import { normalCdf, normalQuantile } from "../../../stats/distributions.js";
import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { alignmentFigures } from "../../../table/alignment.js";
import { balancedAccuracyOf } from "../../../table/balanced-accuracy.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { flagBounds } from "../../../table/figures.js";
import {
  isSameJudge,
  isSameRow,
  type JudgeKey,
  judgeKey,
  peerGroups,
  type RowGroup,
  rowGroups,
} from "../../../table/groups.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { judgeName, judgeNames } from "../../../table/names.js";
import { scoredRatingsOf } from "../../../table/ratings.js";
import { having, isValid, type Selection, scaleOf, validOf } from "../../../table/select.js";
import type { Bounds, Summary } from "../../../table/summary.js";
import { contrastOf, type RankMeasure, sliceFigures } from "./contrast.js";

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

function contestOf(entries: Entries, context: GridContext): Omit<Contest, "holmP" | "sure"> | undefined {
  const { groups, measure, difficulty } = entries;
  const candidates = rank(entries, context);
  const [best, ...rivals] = candidates;
  if (!best) return undefined;
  let gap: Estimate | undefined;
  let p: number | null = null;
  for (const rival of rivals) {
    const lead = contrastOf(best.selection, rival.selection, { measure, resamples: context.resamples });
    gap ??= lead.difference;
    p = Math.max(p ?? 0, (lead.difference.value ?? 0) > 0 ? (lead.p ?? 1) : 1);
    if (!isSure(p)) break;
  }
  gap ??= { value: null, reason: "There is no other judge to compare with." };
  const { condition } = (groups[0] as RowGroup).key;
  return { condition, difficulty, measure, ranking: candidates.map(({ ranked }) => ranked), gap, p };
}

/** How a judge compares with a constant answer. `untestable` is where the plans leave no room to beat one. */
export type Standing = "better" | "unsure" | "poor" | "untestable";

/** A judge that is not surely better than a constant, and surely closes less of the gap than this, is poor. */
const LEAST_USEFUL_SKILL = 0.1;

/**
 * `skill` is 0 for a constant answer and 1 for a perfect judge. The best of several useless judges often looks better
 * than a constant, so its p-value, read off its interval (Altman and Bland 2011), is multiplied by their number.
 */
export function standingOf(skill: Estimate, judges: number): Standing {
  if (skill.value === null) return "untestable";
  const { value, low, high } = skill;
  if (low > 0 && judges * 2 * normalCdf((-normalQuantile(0.975) * value) / (value - low)) < 0.05) return "better";
  return value <= 0 || high < LEAST_USEFUL_SKILL ? "poor" : "unsure";
}

export interface Ranked extends JudgeKey {
  figure: KnownEstimate;
  /** The figure of the best constant answer. */
  baseline: number;
  /** The figure, had every failed verdict been as wrong as can be. Present when some failed. */
  worst?: number;
  /** Given for all difficulties together, and at `hard` as far down as the first judge that is better. */
  standing?: Standing;
}

/** The judges that one contest ranks, and on what. */
interface Entries {
  groups: RowGroup[];
  measure: RankMeasure;
  /** Null for all of them together. */
  difficulty: string | null;
}

interface Candidate {
  ranked: Ranked;
  selection: Selection;
}

/** Best first. A judge with no figure is not ranked. */
function rank({ groups, measure, difficulty }: Entries, context: GridContext): Candidate[] {
  const candidates = groups
    .flatMap((group) => {
      const selection = difficulty === null ? group : having(group, "difficulty", difficulty);
      if (selection.verdicts.length === 0) return [];
      const figures = measure === "alignment" ? onAlignment(selection) : onBalancedAccuracy(selection, context);
      return figures ? [{ group, selection, ranked: { ...judgeKey(group.key), ...figures } as Ranked }] : [];
    })
    .sort((a, b) => b.ranked.figure.value - a.ranked.figure.value);
  if (difficulty !== null && difficulty !== "hard") return candidates;
  for (const { group, selection, ranked } of candidates) {
    const skill = measure === "alignment" ? skillOf(group, selection, context) : aboveHalf(ranked.figure);
    // Where the plans leave no room for skill, a judge can still be far worse than a constant.
    ranked.standing = ranked.figure.high < ranked.baseline ? "poor" : standingOf(skill, candidates.length);
    if (difficulty !== null && ranked.standing === "better") break;
  }
  return candidates;
}

type RankFigures = Pick<Ranked, "figure" | "baseline" | "worst">;

function onAlignment(selection: Selection): RankFigures | undefined {
  const { alignment, baseline, failureBounds } = sliceFigures(selection);
  if (alignment.value === null || baseline === null) return undefined;
  return { figure: alignment, baseline, ...(failureBounds && { worst: failureBounds.worst }) };
}

function onBalancedAccuracy(selection: Selection, { resamples }: GridContext): RankFigures | undefined {
  const figure = balancedAccuracyOf(selection, resamples);
  if (figure.value === null) return undefined;
  if (selection.verdicts.every((verdict) => isValid(selection.table, verdict))) return { figure, baseline: 0.5 };
  const [caught, alarms] = [flagBounds(selection, "faulty"), flagBounds(selection, "correct")] as [Bounds, Bounds];
  return { figure, baseline: 0.5, worst: (caught.worst + 1 - alarms.worst) / 2 };
}

function skillOf(group: RowGroup, selection: Selection, { summary, resamples }: GridContext): Estimate {
  const known = selection === group ? summary.judges.find((row) => isSameRow(row, group.key)) : undefined;
  const scale = scaleOf(group.table, group.verdicts[0] as number);
  return (known ?? alignmentFigures(scoredRatingsOf(validOf(selection)), { scale, resamples })).skillScore;
}

/** A balanced accuracy as a skill score: every constant answer has one half, which becomes 0. */
function aboveHalf({ value, low, high }: KnownEstimate): Estimate {
  return { value: 2 * value - 1, low: 2 * low - 1, high: 2 * high - 1 };
}

/** The condition that advice is about: `without-gt` if it was run, since judges are deployed without ground truth. */
export function deployedCondition({ judges }: Summary): string | undefined {
  const answered = judges.filter(({ n }) => n > 0);
  return (answered.find(({ condition }) => condition === "without-gt") ?? answered[0])?.condition;
}

export function deployedContest(summary: Summary, difficulty: string | null = null): Contest | undefined {
  const condition = deployedCondition(summary);
  return made(summary.analyses?.bestJudges)?.rows.find(
    (contest) => contest.condition === condition && contest.difficulty === difficulty,
  );
}

/** The judge that a report speaks of: the one to use, or else the first. */
export function leaderOf(contest: Contest): Ranked {
  return pickOf(contest) ?? (contest.ranking[0] as Ranked);
}

/** Whether the judges differ in metrics, scale or what counts as a fault, so that their alignments cannot be compared. */
export function areUnlike({ analyses }: Summary): boolean {
  const result = made(analyses?.bestJudges);
  return Boolean(result && result.rows[0]?.measure !== "alignment");
}

/** The rows that may share a chart of alignment: those of the leader and the judges that are like it. */
export function likeLeader<Row extends JudgeKey>(rows: Row[], summary: Summary): Row[] {
  if (!areUnlike(summary)) return rows;
  const sets = made(summary.analyses?.bestJudges)?.amongAlike.map(({ ranking }) => ranking) ?? [];
  const contest = deployedContest(summary);
  const leader = (contest ? leaderOf(contest) : sets[0]?.[0]) as Ranked;
  const peers = [leader, ...sets.filter((set) => set.some((judge) => isSameJudge(judge, leader))).flat()];
  return rows.filter((row) => peers.some((peer) => isSameJudge(peer, row)));
}

/** For the caption of a chart of alignment, where `likeLeader` leaves judges out. */
export function undrawnNote(summary: Summary): string {
  const drawn = likeLeader(summary.judges, summary);
  const others = summary.judges.filter((row) => !drawn.includes(row));
  if (others.length === 0) return "";
  return ` Not drawn, since alignment on other metrics or another scale cannot be compared: ${judgeNames(summary, others)}.`;
}

/** The judge to use: the best of those that surely beat a constant answer. */
export function pickOf({ ranking }: Contest): Ranked | undefined {
  return ranking.find(({ standing }) => standing === "better");
}

export function bestJudgesSection({ summary }: GridReportInput): Section | undefined {
  const result = made(summary.analyses?.bestJudges);
  const rows = result?.rows.filter(({ ranking }) => ranking.length > 1) ?? [];
  const amongAlike = result?.amongAlike.filter(({ ranking }) => ranking.length > 1) ?? [];
  const lead = rows.length > 0 ? rows : amongAlike;
  if (!lead[0]) return undefined;
  const leaders = lead.flatMap(({ ranking }) => ranking.slice(0, 1));
  const sure = lead.filter((contest) => contest.sure).length;
  return {
    title: "Best judge and runner-up",
    blocks: [
      paragraph(
        `On ${MEASURE_NAMES[lead[0].measure]}, first place goes to ${judgeNames(summary, leaders)}.`,
        `The lead is sure in ${sure} of ${count(lead.length, "contest")}: it holds against every rival, and whatever the leader's failed verdicts would have said.`,
      ),
      ...tableBlocks({ ...contestTable("best-judges", rows, summary), main: true }),
      ...tableBlocks(contestTable("best-among-alike", amongAlike, summary), {
        title: "On alignment, among judges with the same metrics and scale",
        folded: rows.length > 0,
      }),
    ],
  };
}

function contestTable(name: string, contests: Contest[], summary: Summary): Table {
  const nameAt = ({ ranking }: Contest, place: number): string =>
    ranking[place] ? judgeName(summary, ranking[place]) : "";
  const measure = capitalized(MEASURE_NAMES[contests[0]?.measure ?? "alignment"]);
  return tableOf<Contest>(name, contests, [
    CONDITION,
    DIFFICULTY,
    column("best", "Best", "text", (contest) => nameAt(contest, 0)),
    column("runnerUp", "Runner-up", "text", (contest) => nameAt(contest, 1)),
    column("figure", measure, "percent", ({ ranking }) => ranking[0]?.figure ?? null),
    column("baseline", "Baseline", "percent", ({ ranking }) => ranking[0]?.baseline ?? null),
    column("gap", "Gap", "points", ({ gap }) => gap),
    HOLM_P,
    column("sure", "Sure", "text", ({ sure }) => (sure ? "yes" : "no")),
  ]);
}
