import { list } from "../../../records/phrases.js";
import { oncePerObject } from "../../../records/recent.js";
import { UNSTATED } from "../../../records/verdict.js";
import type { Heatmap } from "../../../report/chart.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { bootstrap } from "../../../stats/bootstrap.js";
import type { Estimate } from "../../../stats/estimate.js";
import { kappaOver } from "../../../stats/kappa.js";
import { type Observations, sumByRecord } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { clusteredMean } from "../../../stats/wilson.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { judgeAlone } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { decimalWithInterval } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { type Answers, answersOf, type Classes, classesFor, extremeAnswers, levelsOf, sideBySide } from "./answers.js";
import {
  ascendingBy,
  type Confusion,
  confusionCells,
  confusionOf,
  disagreementColumns,
  halfSentence,
  judgeInFull,
} from "./confusion.js";
import {
  type Member,
  type MemberKey,
  memberKey,
  membersOf,
  NO_PANEL,
  type Panel,
  panelsOf,
  type Rater,
} from "./panels.js";

export interface JudgePair {
  first: string;
  second: string;
  /** The metric-level verdicts that both gave. */
  n: number;
  /** The scale on which they were compared: their own, or pass/fail. */
  scale: string;
  agreement: Estimate;
  kappa: Estimate;
  confusion: Confusion;
}

export interface PanelAgreement {
  panel: string;
  judges: MemberKey[];
  pairs: JudgePair[];
}

export interface JudgeAgreement {
  panels: PanelAgreement[];
  /** Judges in no panel, since no other was put the same question. */
  alone: MemberKey[];
}

const NOTHING_SHARED: Estimate = { value: null, reason: "No plan was answered by both." };

export const judgeAgreement: (context: GridContext) => JudgeAgreement | LeftOut = oncePerObject((context) => {
  const panels = panelsOf(context);
  if (panels.length === 0) return NO_PANEL;
  const alone = membersOf(context).filter((member) => !panels.some(({ members }) => members.includes(member)));
  return {
    panels: panels.map((panel) => ({
      panel: panel.name,
      judges: panel.members.map(memberKey),
      pairs: pairsOf(panel, context.resamples),
    })),
    alone: alone.map(memberKey),
  };
});

function pairsOf({ members, aligned }: Panel, resamples: Resamples): JudgePair[] {
  const known = new Map<string, Answers>();
  const answersAt = (at: number, classes: Classes): Answers => {
    const key = `${at} ${classes.scale.name}`;
    const answers = known.get(key) ?? answersOf(aligned, aligned.raters[at] as Rater, classes);
    known.set(key, answers);
    return answers;
  };
  const pairOf = (first: number, second: number): JudgePair => {
    const classes = classesFor([first, second].map((at) => (aligned.raters[at] as Rater).scale));
    const given = sideBySide(aligned, [answersAt(first, classes), answersAt(second, classes)]);
    return {
      first: (members[first] as Member).row.judge,
      second: (members[second] as Member).row.judge,
      n: given.codes.length,
      scale: classes.scale.name,
      ...figuresOfPair(given, { classes, resamples }),
      confusion: confusionOf(given, classes),
    };
  };
  const raters = [...members.keys()];
  return raters.flatMap((first) => raters.slice(first + 1).map((second) => pairOf(first, second)));
}

function figuresOfPair(
  given: Observations<number[]>,
  { classes, resamples }: { classes: Classes; resamples: Resamples },
): Pick<JudgePair, "agreement" | "kappa"> {
  if (given.codes.length === 0) return { agreement: NOTHING_SHARED, kappa: NOTHING_SHARED };
  const kappa = kappaOver(levelsOf(classes.scale));
  const terms = (pair: number[]): number[] => kappa.terms(...(pair as [number, number]));
  const sums = sumByRecord(given, terms);
  return {
    agreement: clusteredMean(kappa.agreement(sums)),
    kappa: bootstrap(sums, kappa.plain, {
      resamples,
      extremes: () => extremeAnswers(given, terms),
    }),
  };
}

type Pair = JudgePair & { panel: string };

const PAIR_COLUMNS: ColumnOf<Pick<Pair, "panel" | "first" | "second">>[] = [
  ...fieldColumns("panel"),
  column("first", "First judge", "text", (row) => row.first),
  column("second", "Second judge", "text", (row) => row.second),
];

export function judgeAgreementSection({ summary }: GridReportInput): Section | undefined {
  const agreement = made(summary.analyses?.judgeAgreement);
  if (!agreement) return undefined;
  const pairs = agreement.panels.flatMap(({ panel, pairs }) =>
    pairs.map((pair) => ({
      ...pair,
      panel,
      first: judgeAlone(summary, pair.first),
      second: judgeAlone(summary, pair.second),
    })),
  );
  const alone = agreement.alone.map((key) => `"${judgeInFull(summary, key)}"`);
  return {
    title: "Agreement between judges",
    blocks: [
      paragraph(
        rangeOfKappa(pairs),
        halfSentence(pairs.map(({ confusion }) => confusion)),
        "Judges can agree with each other and all be wrong.",
        alone.length > 0 ? `No other judge was put the same question as ${list(alone)}.` : undefined,
      ),
      ...(pairs.length > 1 ? [{ kind: "chart", chart: kappaMatrix(summary, agreement.panels) } as const] : []),
      ...pairTables(pairs),
    ],
  };
}

function rangeOfKappa(pairs: Pair[]): string {
  const known = ascendingBy(pairs, ({ kappa }) => kappa).map(
    ({ row, figure }) =>
      `${decimalWithInterval(figure)} for ${row.first} and ${row.second}${row.panel === UNSTATED ? "" : `, ${row.panel}`}`,
  );
  if (known.length === 0) return "No pair of judges has a kappa; the table says why.";
  return known.length === 1 ? `Kappa is ${known[0]}.` : `Kappa runs from ${known[0]}, to ${known.at(-1)}.`;
}

function kappaMatrix(summary: Summary, panels: PanelAgreement[]): Heatmap {
  const cells = panels.flatMap(({ panel, judges, pairs }) =>
    judges
      .flatMap(({ judge }) => pairs.filter(({ second }) => second === judge))
      .map(({ first, second, kappa }) => ({
        facet: panel,
        row: judgeAlone(summary, second),
        column: judgeAlone(summary, first),
        value: kappa.value,
      })),
  );
  return {
    kind: "heatmap",
    name: "kappa-matrix",
    title: "Kappa between judges",
    caption: "Cohen's kappa over the scores that both judges gave. At 1 they always agree, and at 0 only by chance.",
    value: { label: "Kappa", unit: "decimal" },
    diverging: cells.some(({ value }) => value !== null && value < 0),
    cells,
  };
}

function pairTables(pairs: Pair[]): Block[] {
  const figures = tableOf<Pair>("judge-pairs", pairs, [
    ...PAIR_COLUMNS,
    column("scale", "Compared on", "text", (row) => row.scale),
    column("n", "Scores", "count", (row) => row.n),
    ...fieldColumns("agreement", "kappa"),
    ...disagreementColumns(pairs),
  ]);
  const cells = pairs.flatMap((pair) => confusionCells(pair.confusion).map((cell) => ({ ...pair, ...cell })));
  const counts = tableOf<(typeof cells)[number]>("judge-pair-confusion", cells, [
    ...PAIR_COLUMNS,
    column("firstGave", "First gave", "text", (cell) => cell.row),
    column("secondGave", "Second gave", "text", (cell) => cell.column),
    column("count", "Scores", "count", (cell) => cell.count),
  ]);
  return [
    ...tableBlocks({ ...figures, main: true }, { title: "Each pair of judges", folded: pairs.length > 6 }),
    ...tableBlocks(counts, { title: "Confusion matrices of the pairs", folded: true }),
  ];
}
