import { groupBy } from "../../../records/group-by.js";
import { capitalized, count } from "../../../records/phrases.js";
import type { LineChart } from "../../../report/chart.js";
import { boundsColumns, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { inCondition, judgeName, judgeNames } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { decimalWithInterval, fixed } from "../../../table/wording.js";
import type { DifficultyDrop, Drop, DropRatio } from "../analysis/difficulty-drop.js";
import type { Slice } from "../analysis/slices.js";
import { sliceTable } from "./slice-blocks.js";

export function difficultySection({ summary }: GridReportInput): Section | undefined {
  const slices = made(summary.analyses?.byDifficulty)?.rows;
  if (!slices) return undefined;
  const drop = made(summary.analyses?.difficultyDrop);
  return {
    title: "Harder queries",
    blocks: [
      ...(drop ? [paragraph(dropFinding(drop.rows), ratioFinding(drop.ratios, summary))] : []),
      { kind: "chart", chart: chartOf(slices, summary) },
      ...(drop ? dropTables(drop, summary) : []),
      ...sliceTable("difficulty", slices, summary),
    ],
  };
}

function dropFinding(rows: Drop[]): string {
  const sure = surely(rows, 1, ({ difference }) => difference);
  const found = `Alignment surely falls from easy to hard queries for ${sure.length} of ${count(rows.length, "pair")} of judge and condition.`;
  const explained = sure.filter((row) => (baselineDrop(row) ?? 0) >= (row.difference.value ?? 0) - 1e-6).length;
  if (explained === 0) return found;
  return `${found} For ${explained} of those the baseline falls at least as far, so worse plans alone could explain it.`;
}

function baselineDrop({ means: [easy, hard] }: Drop): number | null {
  return easy.baseline === null || hard.baseline === null ? null : easy.baseline - hard.baseline;
}

function ratioFinding([first]: DropRatio[], summary: Summary): string | undefined {
  if (!first) return undefined;
  const { judges, withoutGt, withGt, ratio } = first;
  const drops = `${fixed(100 * withoutGt, 1)} points without ground truth and ${fixed(100 * withGt, 1)} with it`;
  const times = ratio.value === null ? "" : `, a ratio of ${decimalWithInterval(ratio)}`;
  return `The mean drop of ${judgeNames(summary, judges)} is ${drops}${times}.`;
}

function chartOf(slices: Slice[], summary: Summary): LineChart {
  // A misled judge can fall so far that a shared axis would flatten every other line.
  const sound = slices.filter(({ condition }) => condition !== "corrupted-gt");
  const points = [...groupBy(sound.length > 0 ? sound : slices, ({ condition }) => condition)].flatMap(
    ([condition, rows]) => {
      const facet = capitalized(inCondition(condition));
      const lines = rows.map((row) => ({ facet, series: judgeName(summary, row), x: row.slice, y: row.alignment }));
      return [...lines, ...baselines(rows, summary).map((point) => ({ facet, ...point }))];
    },
  );
  return {
    kind: "lines",
    name: "alignment-by-difficulty",
    title: "Alignment by difficulty",
    caption: "A dashed line is the best constant answer. A judge is of use only as far as it stays above its baseline.",
    y: { label: "Alignment", unit: "percent" },
    points,
  };
}

/** Judges whose baselines are within a point of each other share a line. */
function baselines(rows: Slice[], summary: Summary): Omit<LineChart["points"][number], "facet">[] {
  const known = rows.filter(({ baseline }) => baseline !== null);
  const lines: Slice[][] = [];
  for (const own of groupBy(known, (row) => judgeName(summary, row)).values()) {
    const isNear = (line: Slice[]): boolean =>
      own.every((row) =>
        line.some((on) => on.slice === row.slice && Math.abs((on.baseline ?? 0) - (row.baseline ?? 0)) < 0.01),
      );
    if (!lines.some(isNear)) lines.push(own);
  }
  return lines.flatMap((line, at) =>
    line.map((row) => {
      const value = row.baseline as number;
      const series = at === 0 ? "Baseline" : `Baseline of ${judgeName(summary, row)}`;
      return { series, x: row.slice, y: { value, low: value, high: value }, guide: true };
    }),
  );
}

function dropTables({ rows, ratios }: DifficultyDrop, summary: Summary): Block[] {
  const drops = tableOf<Drop>("difficulty-drop", rows, [
    ...rowColumns(summary),
    column("easy", "Easy", "percent", ({ means }) => means[0].alignment),
    column("hard", "Hard", "percent", ({ means }) => means[1].alignment),
    column("drop", "Drop", "points", ({ difference }) => difference),
    column("baselineDrop", "Baseline's drop", "points", baselineDrop),
    HOLM_P,
    column("falling", "Falls at each step", "text", (row) => `${row.falling} of ${count(row.generators, "generator")}`),
    ...boundsColumns(rows),
  ]);
  const ratioTable = tableOf("drop-ratio", ratios, [
    column("judges", "Judges", "text", ({ judges }) => judgeNames(summary, judges)),
    column("withoutGt", "Drop without ground truth", "points", ({ withoutGt }) => withoutGt),
    column("withGt", "Drop with it", "points", ({ withGt }) => withGt),
    column("ratio", "Ratio", "decimal", ({ ratio }) => ratio),
  ]);
  return [
    ...tableBlocks({ ...drops, main: true }, { title: "The drop from easy to hard", folded: true }),
    ...tableBlocks(ratioTable, { title: "The ratio of the drops", folded: true }),
  ];
}
