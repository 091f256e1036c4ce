import { groupBy as groupItems } from "../records/group-by.js";
import { oncePerObject } from "../records/recent.js";
import { toUnit } from "../records/scale.js";
import { valueAt } from "../stats/column.js";
import type { GridContext } from "./context.js";
import { type Group, groupBy, type Selection, scaleOf } from "./select.js";
import type { CellRow } from "./summary.js";

/** A judge under one rubric. */
export interface JudgeKey {
  judge: string;
  rubric: string;
}

export interface RowKey extends JudgeKey {
  condition: string;
}

/** The verdicts of one judge, rubric and condition. */
export interface RowGroup extends Group<"judge" | "rubric" | "condition"> {
  /** Judges of one kind score the same metrics, on the same scale, against the same references. */
  kind: number;
}

export const rowGroups: (context: GridContext) => RowGroup[] = oncePerObject(({ all }) => {
  const kinds: Selection[] = [];
  return groupBy(all, ["judge", "rubric"]).flatMap((judge) => {
    let kind = kinds.findIndex((other) => areAlike(judge, other));
    if (kind < 0) kind = kinds.push(judge) - 1;
    return groupBy(judge, ["condition"]).map((row) => ({ ...row, key: { ...judge.key, ...row.key }, kind }));
  });
});

/** The sets of two or more judges whose alignments can be compared, condition by condition. */
export function peerGroups(context: GridContext): RowGroup[][] {
  const groups = groupItems(rowGroups(context), ({ key, kind }) => `${kind} ${key.condition}`);
  return [...groups.values()].filter((peers) => peers.length > 1);
}

/** Each judge's verdicts under two conditions, where it was asked under both. */
export function underBoth(context: GridContext, first: string, second: string): [RowGroup, RowGroup][] {
  const rows = rowGroups(context);
  return rows.flatMap((a): [RowGroup, RowGroup][] => {
    const b = rows.find(({ key }) => isSameJudge(key, a.key) && key.condition === second);
    return a.key.condition === first && b ? [[a, b]] : [];
  });
}

export function isSameJudge(a: JudgeKey, b: JudgeKey): boolean {
  return a.judge === b.judge && a.rubric === b.rubric;
}

export function isSameRow(a: RowKey, b: RowKey): boolean {
  return isSameJudge(a, b) && a.condition === b.condition;
}

export function judgeKey({ judge, rubric }: JudgeKey): JudgeKey {
  return { judge, rubric };
}

export function cellsOf({ summary }: GridContext, key: RowKey): CellRow[] {
  return summary.cells.filter((cell) => isSameRow(cell, key));
}

export function metricsOf({ table, verdicts }: Selection): string[] {
  return table.metrics
    .filter(({ reference }) => verdicts.some((verdict) => valueAt(reference, verdict) !== null))
    .map(({ name }) => name);
}

function areAlike(a: Selection, b: Selection): boolean {
  return shapeOf(a) === shapeOf(b) && haveSameReferences(a, b);
}

function shapeOf(selection: Selection): string {
  const scale = scaleOf(selection.table, selection.verdicts[0] as number);
  return JSON.stringify([metricsOf(selection), scale.levels?.map((level) => toUnit(scale, level).toFixed(6))]);
}

/** A rubric that ignores values is held to other references than one that counts them, under the same metric name. */
function haveSameReferences(a: Selection, b: Selection): boolean {
  const { columns, metrics } = a.table;
  const { values, codes } = columns.item;
  const verdictOfItem = new Int32Array(values.length).fill(-1);
  for (let at = 0; at < a.verdicts.length; at++) {
    verdictOfItem[codes[a.verdicts[at] as number] as number] = a.verdicts[at] as number;
  }
  for (const { reference } of metrics) {
    for (let at = 0; at < b.verdicts.length; at++) {
      const verdict = b.verdicts[at] as number;
      const other = verdictOfItem[codes[verdict] as number] as number;
      if (other >= 0 && reference.codes[verdict] !== reference.codes[other]) return false;
    }
  }
  return true;
}
