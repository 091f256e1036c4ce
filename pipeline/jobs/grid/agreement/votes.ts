import { count } from "../../../records/phrases.js";
import { HOLM_P, JUDGE_COLUMNS } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf, type Value } from "../../../report/table.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { sum } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { figuresOf } from "../../../table/figures.js";
import { isSameRow } from "../../../table/groups.js";
import { type PairedDifference, pairedDifference } from "../../../table/paired-difference.js";
import { groupBy, having, isWeighted, type Selection, sampleOf, validOf } from "../../../table/select.js";
import type { CellRow, Figures } from "../../../table/summary.js";
import { shownName, signedPoints } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { ascendingBy, judgeInFull } from "./confusion.js";
import {
  type AlignedVerdicts,
  type Member,
  type MemberKey,
  memberKey,
  NO_PANEL,
  type Panel,
  panelsOf,
  repeatedOf,
} from "./panels.js";
import { type Poll, poll, statesConfidence, VOTE_RULES, type VoteName } from "./poll.js";

/** A vote's figures, and its alignment less that of a lone judge on the plans that both decided. */
export interface Vote
  extends Omit<Figures, "failed" | "failures" | "repaired">,
    Pick<Poll, "tied" | "unanswered" | "disputed">,
    PairedDifference {
  rule: VoteName;
  voters: number;
}

type Corrected<Test> = Test & { holmP: number | null };
type JuryVote = Vote & { panel: string; best: MemberKey };
type SoftJury = PairedDifference & { panel: string; difficulty: string; best: MemberKey };

export interface Juries {
  /** Against the judge with the highest alignment. */
  votes: Corrected<JuryVote>[];
  /** The mean vote against the best judge at each difficulty. Empty with only one. */
  byDifficulty: Corrected<SoftJury>[];
}

export interface RepeatVotes {
  /** Against asking the same judge once. */
  votes: Corrected<MemberKey & Vote>[];
}

export function juries(context: GridContext): Juries | LeftOut {
  if (panelsOf(context).length === 0) return NO_PANEL;
  const found = panelsOf(context).map((panel) => juryOf(panel, context));
  const votes = withHolm(found.flatMap((jury) => jury.votes));
  if (votes.length === 0) return { leftOut: "No plan has a valid verdict and one reference for all of its judges." };
  return { votes, byDifficulty: withHolm(found.flatMap((jury) => jury.byDifficulty)) };
}

export function repeatVotes(context: GridContext): RepeatVotes | LeftOut {
  const votes = repeatedOf(context).flatMap(({ member, aligned }) =>
    votesOf(aligned, member, context.resamples).map(({ vote }) => ({ ...memberKey(member), ...vote })),
  );
  return votes.length > 0 ? { votes: withHolm(votes) } : { leftOut: "No judge was asked twice about one plan." };
}

function juryOf(
  { name: panel, members, aligned }: Panel,
  { summary: { cells }, resamples }: GridContext,
): { votes: JuryVote[]; byDifficulty: SoftJury[] } {
  const overall = bestOf(members, cells);
  if (!overall) return { votes: [], byDifficulty: [] };
  const held = votesOf(aligned, overall, resamples);
  const soft = held.find(({ vote }) => vote.rule === "mean");
  const levels = soft ? groupBy(soft.outcomes, ["difficulty"]) : [];
  const byDifficulty = (levels.length > 1 ? levels : []).flatMap((outcomes) => {
    const { difficulty } = outcomes.key;
    const best = bestOf(
      members,
      cells.filter((cell) => cell.difficulty === difficulty),
    );
    return best ? [{ panel, difficulty, best: memberKey(best), ...gainOver(best, outcomes, resamples) }] : [];
  });
  return { votes: held.map(({ vote }) => ({ panel, best: memberKey(overall), ...vote })), byDifficulty };
}

function votesOf(
  aligned: AlignedVerdicts,
  lone: Selection,
  resamples: Resamples,
): { vote: Vote; outcomes: Selection }[] {
  return VOTE_RULES.filter((rule) => !rule.needsConfidence || statesConfidence(aligned)).flatMap((rule) => {
    const { table, verdicts, ...counts } = poll(aligned, rule);
    if (verdicts.length === 0) return [];
    const outcomes = { table, verdicts };
    const { failed, failures, repaired, ...figures } = figuresOf(outcomes, resamples);
    const gain = gainOver(lone, outcomes, resamples);
    return [{ vote: { rule: rule.name, voters: aligned.raters.length, ...counts, ...figures, ...gain }, outcomes }];
  });
}

function gainOver(lone: Selection, outcomes: Selection, resamples: Resamples): PairedDifference {
  return pairedDifference(outcomes, lone, { measure: "alignment", resamples });
}

/** The member with the highest alignment over these cells, if any has a valid verdict in them. */
function bestOf(members: Member[], cells: CellRow[]): Member | undefined {
  const scored = members.flatMap((member) => {
    const own = cells.filter((cell) => isSameRow(cell, member.row));
    const weights = own.map(({ generator, difficulty, n }) => {
      if (!isWeighted(member.table)) return n;
      const cell = having(having(validOf(member), "generator", generator), "difficulty", difficulty);
      return sum(sampleOf(cell).sampling?.weights as Float64Array);
    });
    const verdicts = weights.reduce((total, weight) => total + weight, 0);
    const total = own.reduce((total, { alignment }, at) => total + (weights[at] as number) * (alignment.value ?? 0), 0);
    return verdicts > 0 ? [{ member, alignment: total / verdicts }] : [];
  });
  return scored.sort((a, b) => b.alignment - a.alignment)[0]?.member;
}

type Tested = PairedDifference & { holmP: number | null };
type JuryRow = Pick<Juries["votes"][number], "panel" | "best">;

const PANEL: ColumnOf<JuryRow> = column("panel", "Panel", "text", (row) => row.panel);
const BEST: ColumnOf<JuryRow> = column("best", "Best judge", "text", ({ best }) =>
  shownName(best.judge, best.simulated),
);
const RULE: ColumnOf<Vote> = column("rule", "Vote", "text", (row) => row.rule);

const GAIN: ColumnOf<Tested>[] = [column("difference", "Gain", "points", (row) => row.difference), HOLM_P];

const RESULT: ColumnOf<Vote>[] = [
  RULE,
  column("n", "Decided", "count", (row) => row.n),
  column("tied", "Tied", "count", (row) => row.tied),
  ...fieldColumns("alignment", "baseline"),
];

/** The notes under a table of votes, and a folded table of their other figures. `keys` name a row. */
function details<Row extends Vote>(name: string, votes: Row[], keys: ColumnOf<NoInfer<Row>>[]): Block[] {
  const bounds = ({ failureBounds }: Vote): Value => failureBounds?.alignment ?? "";
  const table = tableOf<Row>(name, votes, [
    ...keys,
    RULE,
    column("voters", "Voters", "count", (row) => row.voters),
    column("unanswered", "Unanswered", "count", (row) => row.unanswered),
    ...fieldColumns("skillScore", "agreement", "kappa", "detection", "falseAlarms"),
    ...(votes.some(bounds) ? [column("alignment", "Alignment, worst to best", "percent", bounds)] : []),
  ]);
  return [notes(votes), ...tableBlocks(table, { title: "Each vote's other figures", folded: true })];
}

export function juriesSection({ summary }: GridReportInput): Section | undefined {
  const juries = made(summary.analyses?.juries);
  if (!juries) return undefined;
  const { votes, byDifficulty } = juries;
  type Row = (typeof votes)[number];
  const levels = tableOf<(typeof byDifficulty)[number]>("soft-jury", byDifficulty, [
    PANEL,
    ...fieldColumns("difficulty"),
    BEST,
    column("pairs", "Plans", "count", (row) => row.pairs),
    ...GAIN,
  ]);
  return {
    title: "Juries",
    blocks: [
      paragraph(
        finding(votes, { against: "the best judge", nameOf: (row) => row.panel }),
        "The best judge was picked on these same plans, which favours it a little.",
      ),
      ...tableBlocks({ ...tableOf<Row>("juries", votes, [PANEL, ...RESULT, BEST, ...GAIN]), main: true }),
      ...details("jury-figures", votes, [PANEL]),
      ...tableBlocks(levels, { title: "The mean vote (soft jury) at each difficulty", folded: true }),
    ],
  };
}

export function repeatVotesSection({ summary }: GridReportInput): Section | undefined {
  const votes = made(summary.analyses?.repeatVotes)?.votes;
  if (!votes) return undefined;
  type Row = RepeatVotes["votes"][number];
  return {
    title: "Asking more than once",
    blocks: [
      paragraph(finding(votes, { against: "asking once", nameOf: (row) => judgeInFull(summary, row) })),
      ...tableBlocks(tableOf<Row>("repeat-votes", votes, [...JUDGE_COLUMNS, ...RESULT, ...GAIN])),
      ...details("repeat-vote-figures", votes, JUDGE_COLUMNS),
    ],
  };
}

function finding<Row extends Vote & Tested>(
  votes: Row[],
  { against, nameOf }: { against: string; nameOf: (row: Row) => string },
): string {
  const sure = ascendingBy(votes, (row) => row.difference).filter(({ row }) => isSure(row.holmP));
  const worse = sure.filter(({ figure }) => figure.value < 0);
  const better = sure.filter(({ figure }) => figure.value > 0);
  const top = better.at(-1);
  const wins = `${better.length || "none"} of ${count(votes.length, "comparison")}`;
  const losses = worse.length > 0 ? `, and is surely worse in ${worse.length}` : "";
  const tally = `On alignment, a vote surely beats ${against} in ${wins}${losses}.`;
  if (!top) return tally;
  const ties = top.row.tied > 0 ? `, though it leaves ${count(top.row.tied, "plan")} tied` : "";
  return `${tally} The largest gain is ${signedPoints(top.figure)}, by the ${top.row.rule} vote for ${nameOf(top.row)}${ties}.`;
}

function notes(votes: Vote[]): Block {
  const disputed = votes.reduce((sum, vote) => sum + (vote.rule === "mean" ? vote.disputed : 0), 0);
  const everyConfident =
    votes.filter(({ rule }) => rule === "most-confident").length === votes.filter(({ rule }) => rule === "mean").length;
  return paragraph(
    "Gain is the difference in alignment on the plans that both sides decided.",
    "A mean can take any value, so its skill is measured against a ceiling of 100%, and its kappa is on pass and fail.",
    votes.some(({ tied }) => tied > 0)
      ? "A tied plan has no score, and ties tend to be the hard plans, so a vote with many looks better than it is."
      : undefined,
    everyConfident ? undefined : "The most-confident vote is held only where every valid verdict states a confidence.",
    disputed > 0
      ? `Left out, because the judges are held to different references there: ${count(disputed, "plan")}.`
      : undefined,
  );
}
