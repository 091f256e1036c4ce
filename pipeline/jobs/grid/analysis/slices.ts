import { capitalized } from "../../../records/phrases.js";
import { oncePerObject } from "../../../records/recent.js";
import type { Heatmap } from "../../../report/chart.js";
import { boundsColumns, rowColumns } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import type { Estimate } from "../../../stats/estimate.js";
import { balancedAccuracyOf } from "../../../table/balanced-accuracy.js";
import { type GridContext, made } from "../../../table/context.js";
import { isSameRow, type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { inCondition, judgeName } from "../../../table/names.js";
import { groupBy, type Selection, withCode } from "../../../table/select.js";
import type { Summary } from "../../../table/summary.js";
import { percent, percentWithInterval } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { deployedContest, leaderOf, likeLeader, undrawnNote } from "./best-judges.js";
import { type Rows, type SliceFigures, sliceFigures } from "./contrast.js";

export interface Slice extends RowKey, SliceFigures {
  /** The difficulty, topology or metric. */
  slice: string;
  /** Of a topology, where the judges are not alike and so are ranked on it. */
  balancedAccuracy?: Estimate;
}

export const byDifficulty: (context: GridContext) => Rows<Slice> = oncePerObject((context) =>
  slicesOf(context, "difficulties", (group) =>
    groupBy(group, ["difficulty"]).map((part) => [part.key.difficulty, part]),
  ),
);

export function byTopology(context: GridContext): Rows<Slice> {
  const areAlike = rowGroups(context).every(({ kind }) => kind === 0);
  return slicesOf(context, "topologies", (group) =>
    groupBy(group, ["topology"]).map((part) => [
      part.key.topology ?? "unknown",
      part,
      areAlike ? {} : { balancedAccuracy: balancedAccuracyOf(part, context.resamples) },
    ]),
  );
}

export const byMetric: (context: GridContext) => Rows<Slice> = oncePerObject((context) => {
  const { table } = context.all;
  const alone = table.metrics.map((metric) => ({ metric, table: { ...table, metrics: [metric] } }));
  return slicesOf(context, "metrics", ({ verdicts }) =>
    alone.map(({ metric, table }) => [
      metric.name,
      withCode({ table, verdicts }, metric.reference.codes, metric.reference.values.indexOf(null), false),
    ]),
  );
});

function slicesOf(
  context: GridContext,
  plural: string,
  cut: (group: RowGroup) => [slice: string, Selection, more?: Pick<Slice, "balancedAccuracy">][],
): Rows<Slice> {
  const groups = rowGroups(context).map((group) => ({
    key: group.key,
    parts: cut(group).filter(([, { verdicts }]) => verdicts.length > 0),
  }));
  if (groups.every(({ parts }) => parts.length < 2)) return { leftOut: `No judge has verdicts on two ${plural}.` };
  return {
    rows: groups.flatMap(({ key, parts }) =>
      parts.map(([slice, part, more]) => ({ ...key, slice, ...sliceFigures(part), ...more })),
    ),
  };
}

export function metricsSection({ summary }: GridReportInput): Section | undefined {
  return sectionOf("metric", made(summary.analyses?.byMetric), summary);
}

export function topologiesSection({ summary }: GridReportInput): Section | undefined {
  return sectionOf("topology", made(summary.analyses?.byTopology), summary);
}

function sectionOf(by: string, slices: { rows: Slice[] } | undefined, summary: Summary): Section | undefined {
  if (!slices) return undefined;
  const { rows } = slices;
  if (rows.some(({ balancedAccuracy }) => typeof balancedAccuracy?.value === "number")) {
    const blocks = [paragraph(leaderRange(rows, summary)), accuracyHeatmap(by, rows, summary)];
    return { title: `By ${by}`, blocks: [...blocks, ...sliceTable(by, rows, summary)] };
  }
  const drawn = likeLeader(rows, summary);
  const below = drawn.filter(({ alignment, baseline }) => alignment.value !== null && alignment.high < (baseline ?? 0));
  const count = `In ${below.length} of the ${drawn.length} squares, the whole interval of the alignment is under the baseline.`;
  return {
    title: `By ${by}`,
    blocks: [
      paragraph(leaderRange(rows, summary), count),
      sliceHeatmap(by, drawn, summary),
      ...sliceTable(by, rows, summary),
    ],
  };
}

function leaderRange(rows: Slice[], summary: Summary): string | undefined {
  const contest = deployedContest(summary);
  const leader = contest && leaderOf(contest);
  if (!leader) return undefined;
  const figureOf = (row: Slice): Estimate => row.balancedAccuracy ?? row.alignment;
  const own = rows
    .filter((row) => isSameRow(row, { ...leader, condition: contest.condition }) && figureOf(row).value !== null)
    .sort((a, b) => (figureOf(a).value ?? 0) - (figureOf(b).value ?? 0));
  if (own.length < 2) return undefined;
  const [lowest, highest] = [own[0], own.at(-1)].map((row) => {
    const { alignment, balancedAccuracy, slice, baseline } = row as Slice;
    if (balancedAccuracy) return `${percentWithInterval(balancedAccuracy)} on ${slice}`;
    return `${percentWithInterval(alignment)} on ${slice}, where a constant gets ${percent(baseline ?? 0)}`;
  });
  const measure = own[0]?.balancedAccuracy ? "balanced accuracy" : "alignment";
  return `${capitalized(inCondition(contest.condition))}, the ${measure} of ${judgeName(summary, leader)} runs from ${lowest}, to ${highest}.`;
}

/** `by` names the slices: difficulty, topology or metric. */
export function sliceTable(by: string, rows: Slice[], summary: Summary): Block[] {
  const table = tableOf<Slice>(`by-${by}`, rows, [
    ...rowColumns(summary),
    column(by, capitalized(by), "text", (row) => row.slice),
    ...fieldColumns("n", "failed", "alignment", "baseline"),
    ...boundsColumns(rows, "percent"),
    ...(rows.some((row) => row.balancedAccuracy)
      ? [column<Slice>("balancedAccuracy", "Balanced accuracy", "percent", (row) => row.balancedAccuracy ?? null)]
      : []),
  ]);
  return tableBlocks({ ...table, main: true }, { title: `Alignment by ${by}`, folded: true });
}

/** Shows alignment above the baseline, since alignment alone would only show which slices hold good plans. */
function sliceHeatmap(by: string, rows: Slice[], summary: Summary): Block {
  const chart: Heatmap = {
    kind: "heatmap",
    name: `by-${by}`,
    title: `Alignment above the baseline, by ${by}`,
    caption: `Each judge's alignment minus that of the best constant answer for the ${by}. Under zero, the constant is better.${undrawnNote(summary)}`,
    value: { label: "Above the baseline", unit: "points" },
    diverging: true,
    cells: rows.map((row) => ({
      ...placeOf(row, summary),
      value: row.alignment.value === null || row.baseline === null ? null : row.alignment.value - row.baseline,
    })),
  };
  return { kind: "chart", chart };
}

function accuracyHeatmap(by: string, rows: Slice[], summary: Summary): Block {
  const chart: Heatmap = {
    kind: "heatmap",
    name: `by-${by}`,
    title: `Balanced accuracy above a constant answer, by ${by}`,
    caption: "These judges are ranked on balanced accuracy. A constant answer gets 50%, so +50 points is perfect.",
    value: { label: "Above a constant answer", unit: "points" },
    diverging: true,
    cells: rows.map((row) => {
      const accuracy = row.balancedAccuracy?.value ?? null;
      return { ...placeOf(row, summary), value: accuracy === null ? null : accuracy - 0.5 };
    }),
  };
  return { kind: "chart", chart };
}

function placeOf(row: Slice, summary: Summary): Omit<Heatmap["cells"][number], "value"> {
  return { facet: capitalized(inCondition(row.condition)), row: judgeName(summary, row), column: row.slice };
}
