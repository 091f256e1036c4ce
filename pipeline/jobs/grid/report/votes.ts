import { count } from "../../../records/phrases.js";
import { HOLM_P } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf, type Value } from "../../../report/table.js";
import { isSure } from "../../../stats/holm.js";
import { made } from "../../../table/context.js";
import type { PairedDifference } from "../../../table/paired-difference.js";
import { shownName, signedPoints } from "../../../table/wording.js";
import type { Juries, RepeatVotes, Vote } from "../analysis/agreement/votes.js";
import { ascendingBy, JUDGE_COLUMNS, judgeInFull } from "./agreement-wording.js";

type Tested = PairedDifference & { holmP: number | null };
type JuryRow = Pick<Juries["votes"][number], "panel" | "best">;

const PANEL: ColumnOf<JuryRow> = column("panel", "Panel", "text", (row) => row.panel);
const BEST: ColumnOf<JuryRow> = column("best", "Best judge", "text", ({ best }) =>
  shownName(best.judge, best.simulated),
);
const RULE: ColumnOf<Vote> = column("rule", "Vote", "text", (row) => row.rule);

const GAIN: ColumnOf<Tested>[] = [column("difference", "Gain", "points", (row) => row.difference), HOLM_P];

const OUTCOME: ColumnOf<Vote>[] = [
  RULE,
  column("n", "Decided", "count", (row) => row.n),
  column("tied", "Tied", "count", (row) => row.tied),
  column("alignment", "Alignment", "percent", (row) => row.alignment),
  column("baseline", "Baseline", "percent", (row) => row.baseline),
];

const DETAIL: ColumnOf<Vote>[] = [
  RULE,
  column("voters", "Voters", "count", (row) => row.voters),
  column("unanswered", "Unanswered", "count", (row) => row.unanswered),
  column("skillScore", "Skill", "decimal", (row) => row.skillScore),
  column("agreement", "Agreement", "percent", (row) => row.agreement),
  column("kappa", "Kappa", "decimal", (row) => row.kappa),
  column("detection", "Detection", "percent", (row) => row.detection),
  column("falseAlarms", "False alarms", "percent", (row) => row.falseAlarms),
];

function detailColumns(votes: Vote[]): ColumnOf<Vote>[] {
  const bounds = ({ failureBounds }: Vote): Value => failureBounds?.alignment ?? "";
  return votes.some(bounds) ? [...DETAIL, column("alignment", "Alignment, worst to best", "percent", bounds)] : DETAIL;
}

export function juriesSection({ summary }: GridReportInput): Section | undefined {
  const juries = made(summary.analyses?.juries);
  if (!juries) return undefined;
  const { votes, byDifficulty } = juries;
  type Row = (typeof votes)[number];
  const levels = tableOf<(typeof byDifficulty)[number]>("soft-jury", byDifficulty, [
    PANEL,
    column("difficulty", "Difficulty", "text", (row) => row.difficulty),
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
      ...tableBlocks({ ...tableOf<Row>("juries", votes, [PANEL, ...OUTCOME, BEST, ...GAIN]), main: true }),
      notes(votes),
      ...tableBlocks(tableOf<Row>("jury-figures", votes, [PANEL, ...detailColumns(votes)]), {
        title: "Each vote's other figures",
        folded: true,
      }),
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
      ...tableBlocks(tableOf<Row>("repeat-votes", votes, [...JUDGE_COLUMNS, ...OUTCOME, ...GAIN])),
      notes(votes),
      ...tableBlocks(tableOf<Row>("repeat-vote-figures", votes, [...JUDGE_COLUMNS, ...detailColumns(votes)]), {
        title: "Each vote's other figures",
        folded: true,
      }),
    ],
  };
}

function finding<Row extends Vote & Tested>(
  votes: Row[],
  { against, nameOf }: { against: string; nameOf: (row: Row) => string },
): string {
  const sure = ascendingBy(votes, (row) => row.difference).filter(({ row }) => isSure(row.holmP));
  const [worse, better] = [
    sure.filter(({ figure }) => figure.value < 0),
    sure.filter(({ figure }) => figure.value > 0),
  ];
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
