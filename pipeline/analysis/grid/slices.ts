import type { Estimate } from "../../stats/estimate.js";
import { once } from "../once.js";
import { groupBy, type Selection, scaleOf, validOf, withCode } from "../select.js";
import type { Bounds } from "../summary.js";
import { bestConstant } from "./best-constant.js";
import type { GridContext, LeftOut } from "./context.js";
import { type RowGroup, type RowKey, rowGroups } from "./groups.js";
import { alignmentBounds, alignmentSums, meanOf } from "./means.js";

export interface SliceFigures {
  n: number;
  failed: number;
  alignment: Estimate;
  baseline: number | null;
  failureBounds?: Bounds;
}

export interface Slice extends RowKey, SliceFigures {
  /** The difficulty, topology or metric. */
  slice: string;
}

export interface Slices {
  rows: Slice[];
}

export const byDifficulty: (context: GridContext) => Slices | LeftOut = once((context) =>
  slicesOf(context, "difficulties", (group) =>
    groupBy(group, ["difficulty"]).map((part) => [part.key.difficulty, part]),
  ),
);

export function byTopology(context: GridContext): Slices | LeftOut {
  return slicesOf(context, "topologies", (group) =>
    groupBy(group, ["topology"]).map((part) => [part.key.topology ?? "unknown", part]),
  );
}

export const byMetric: (context: GridContext) => Slices | LeftOut = once((context) => {
  const { table } = context.all;
  const alone = table.metrics.map((metric) => ({ metric, table: { ...table, metrics: [metric] } }));
  return slicesOf(context, "metrics", ({ verdicts }) =>
    alone.map(({ metric, table }) => [
      metric.name,
      withCode({ table, verdicts }, metric.reference.codes, metric.reference.values.indexOf(null), false),
    ]),
  );
});

export function sliceFigures(selection: Selection): SliceFigures {
  const { table, verdicts } = selection;
  const valid = validOf(selection);
  const alignment = meanOf(alignmentSums(valid), "Every verdict failed.");
  const failureBounds = alignmentBounds(selection, alignment.value);
  return {
    n: valid.verdicts.length,
    failed: verdicts.length - valid.verdicts.length,
    alignment,
    baseline: bestConstant(valid, scaleOf(table, verdicts[0] as number)),
    ...(failureBounds && { failureBounds }),
  };
}

function slicesOf(
  context: GridContext,
  plural: string,
  cut: (group: RowGroup) => [slice: string, Selection][],
): Slices | LeftOut {
  const groups = rowGroups(context).map((group) => ({
    key: group.key,
    parts: cut(group).filter(([, { verdicts }]) => verdicts.length > 0),
  }));
  if (groups.every(({ parts }) => parts.length < 2)) return { leftOut: `No judge has verdicts on two ${plural}.` };
  return {
    rows: groups.flatMap(({ key, parts }) => parts.map(([slice, part]) => ({ ...key, slice, ...sliceFigures(part) }))),
  };
}
