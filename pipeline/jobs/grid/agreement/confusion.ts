import { count } from "../../../records/phrases.js";
import { roundToScale } from "../../../records/scale.js";
import type { Heatmap } from "../../../report/chart.js";
import { JUDGE_COLUMNS } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { type Column, countValues } from "../../../stats/column.js";
import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { scoredRatingsOf } from "../../../table/ratings.js";
import { groupRows, joinRows } from "../../../table/result-rows.js";
import { isCorrect, scaleOf, validOf } from "../../../table/select.js";
import type { JudgeRow, Summary } from "../../../table/summary.js";
import { percent, shownName } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { type Classes, classesFor, levelsOf, PASS_OR_FAIL } from "./answers.js";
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

/** Counts pairs of answers, each of which is one of the classes. */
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

type Row = AgainstReference["rows"][number];

export function confusionSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.againstReference)?.rows;
  if (!rows) return undefined;
  return {
    title: "Where judges part from the reference",
    blocks: [
      paragraph(direction(rows), halfSentence(rows.map(({ confusion }) => confusion))),
      ...confusionCharts(summary, rows).map((chart): Block => ({ kind: "chart", chart })),
      ...tables(summary, rows),
    ],
  };
}

function direction(rows: Row[]): string {
  const total = rows.reduce((sum, { confusion }) => sum + confusion.disagreements, 0);
  if (total === 0) return "Every score matches the rounded reference.";
  const lenient = rows.reduce((sum, row) => sum + tooHigh(row), 0);
  const shares = `${percent(lenient / total)} too high and ${percent(1 - lenient / total)} too low`;
  return `In all, ${count(total, "score differs", "scores differ")} from the rounded reference: ${shares}.`;
}

function tooHigh({ confusion }: Row): number {
  return confusion.counts
    .flatMap((inRow, reference) => inRow.slice(reference + 1))
    .reduce((sum, each) => sum + each, 0);
}

/** A chart for each set of classes, since its matrices share their axes. */
function confusionCharts(summary: Summary, rows: Row[]): Heatmap[] {
  const classed = rows.map((row) => ({ ...row, classes: row.confusion.classes.join(", ") }));
  return groupRows(classed, ["classes"]).map((own, at, kinds) => ({
    kind: "heatmap",
    name: at === 0 ? "confusion" : `confusion-${at + 1}`,
    title: kinds.length > 1 ? `Scores against the reference (${own[0]?.classes})` : "Scores against the reference",
    caption:
      "Each row takes one value of the reference, and shows how the judge's scores were shared out. " +
      "On the diagonal they match. To its right the judge was lenient, and to its left harsh.",
    value: { label: "Share of the row", unit: "percent" },
    rowLabel: "Reference",
    columnLabel: "Judge's score",
    cells: own.flatMap((judge) =>
      confusionCells(judge.confusion).map(({ row, column, share }) => ({
        facet: judgeInFull(summary, judge),
        row,
        column,
        value: share,
      })),
    ),
  }));
}

function tables({ judges }: Summary, rows: Row[]): Block[] {
  const joined = joinRows(rows, judges, ["judge", "rubric", "condition"]).map(([row, own]) => ({ ...own, ...row }));
  const figures = tableOf<Row & JudgeRow>("against-reference", joined, [
    ...JUDGE_COLUMNS,
    ...fieldColumns("agreement", "kappa", "weightedKappa"),
    ...disagreementColumns(rows),
    column("tooHigh", "Too high", "count", tooHigh),
  ]);
  const cells = rows.flatMap((row) => confusionCells(row.confusion).map((cell) => ({ ...row, ...cell })));
  const counts = tableOf<(typeof cells)[number]>("reference-confusion", cells, [
    ...JUDGE_COLUMNS,
    column("reference", "Reference", "text", (cell) => cell.row),
    column("score", "Judge's score", "text", (cell) => cell.column),
    column("count", "Scores", "count", (cell) => cell.count),
  ]);
  return [
    ...tableBlocks(figures, { title: "Each judge against the reference", folded: true }),
    ...tableBlocks(counts, { title: "The counts behind the matrices", folded: true }),
  ];
}

/** A judge's name with its condition, and with its rubric if it has several. */
export function judgeInFull({ judges }: Summary, { judge, rubric, condition, simulated }: MemberKey): string {
  const hasOthers = judges.some((row) => row.judge === judge && row.rubric !== rubric);
  return [shownName(judge, simulated), ...(hasOthers ? [rubric] : []), condition].join(", ");
}

/** The rows that have the figure, from the lowest to the highest. */
export function ascendingBy<Row>(rows: Row[], figureOf: (row: Row) => Estimate): { row: Row; figure: KnownEstimate }[] {
  const known = rows.flatMap((row) => {
    const figure = figureOf(row);
    return figure.value === null ? [] : [{ row, figure }];
  });
  return known.sort((a, b) => a.figure.value - b.figure.value);
}

/** Of the disagreements on three-level scales, the share in which one side gave the middle. Null if there are none. */
function halfShare(confusions: Confusion[]): number | null {
  const counted = confusions.filter(({ withHalf }) => withHalf !== null);
  const disagreements = counted.reduce((sum, confusion) => sum + confusion.disagreements, 0);
  return disagreements > 0 ? counted.reduce((sum, { withHalf }) => sum + (withHalf ?? 0), 0) / disagreements : null;
}

export function halfSentence(confusions: Confusion[]): string | undefined {
  const share = halfShare(confusions);
  return share === null ? undefined : `One side gave the middle score, 0.5, in ${percent(share)} of the disagreements.`;
}

export function disagreementColumns(rows: { confusion: Confusion }[]): ColumnOf<{ confusion: Confusion }>[] {
  const columns: ColumnOf<{ confusion: Confusion }>[] = [
    column("disagreements", "Disagreements", "count", (row) => row.confusion.disagreements),
    column("withHalf", "With a 0.5", "percent", ({ confusion }) => halfShare([confusion]) ?? ""),
  ];
  return rows.some(({ confusion }) => confusion.withHalf !== null) ? columns : columns.slice(0, 1);
}

export interface ConfusionCell {
  row: string;
  column: string;
  count: number;
  /** Of its row. Null in an empty row. */
  share: number | null;
}

export function confusionCells({ classes, counts }: Confusion): ConfusionCell[] {
  return counts.flatMap((inRow, row) => {
    const total = inRow.reduce((sum, count) => sum + count, 0);
    return inRow.map((count, column) => ({
      row: classes[row] as string,
      column: classes[column] as string,
      count,
      share: total > 0 ? count / total : null,
    }));
  });
}
