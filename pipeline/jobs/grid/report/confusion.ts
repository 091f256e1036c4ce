import { count } from "../../../records/phrases.js";
import type { Heatmap } from "../../../report/chart.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { isSameRow } from "../../../table/groups.js";
import type { JudgeRow, Summary } from "../../../table/summary.js";
import { percent } from "../../../table/wording.js";
import type { AgainstReference } from "../analysis/agreement/confusion.js";
import { cellsOf, disagreementColumns, halfSentence, JUDGE_COLUMNS, judgeInFull } from "./agreement-wording.js";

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
  const classesOf = ({ confusion }: Row): string => confusion.classes.join(", ");
  const kinds = [...new Set(rows.map(classesOf))];
  return kinds.map((kind, at) => ({
    kind: "heatmap",
    name: at === 0 ? "confusion" : `confusion-${at + 1}`,
    title: kinds.length > 1 ? `Scores against the reference (${kind})` : "Scores against the reference",
    caption:
      "Each row takes one value of the reference, and shows how the judge's scores were shared out. " +
      "On the diagonal they match. To its right the judge was lenient, and to its left harsh.",
    value: { label: "Share of the row", unit: "percent" },
    rowLabel: "Reference",
    columnLabel: "Judge's score",
    cells: rows
      .filter((row) => classesOf(row) === kind)
      .flatMap((judge) =>
        cellsOf(judge.confusion).map(({ row, column, share }) => ({
          facet: judgeInFull(summary, judge),
          row,
          column,
          value: share,
        })),
      ),
  }));
}

function tables({ judges }: Summary, rows: Row[]): Block[] {
  const figuresOf = (key: Row): JudgeRow => judges.find((row) => isSameRow(row, key)) as JudgeRow;
  const figures = tableOf<Row>("against-reference", rows, [
    ...JUDGE_COLUMNS,
    column("agreement", "Agreement", "percent", (row) => figuresOf(row).agreement),
    column("kappa", "Kappa", "decimal", (row) => figuresOf(row).kappa),
    column("weightedKappa", "Weighted kappa", "decimal", (row) => figuresOf(row).weightedKappa),
    ...disagreementColumns(rows),
    column("tooHigh", "Too high", "count", tooHigh),
  ]);
  const cells = rows.flatMap((row) => cellsOf(row.confusion).map((cell) => ({ ...row, ...cell })));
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
