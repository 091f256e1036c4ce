import type { Estimate } from "../../../stats/estimate.js";
import { alignmentBounds } from "../../../table/alignment.js";
import { bestConstant } from "../../../table/constants.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { alignmentOf } from "../../../table/measures.js";
import { once } from "../../../table/once.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { groupBy, type Selection, scaleOf, validOf, withCode } from "../../../table/select.js";
import type { Bounds } from "../../../table/summary.js";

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
  const alignments = amountsOf(valid, (verdict) => alignmentOf(table, verdict));
  const failed = verdicts.length - valid.verdicts.length;
  return {
    n: valid.verdicts.length,
    failed,
    alignment: rate(alignments, { whenEmpty: "Every verdict failed." }),
    baseline: bestConstant(valid, scaleOf(table, verdicts[0] as number)),
    ...(failed > 0 && { failureBounds: alignmentBounds(selection) }),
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
