import type { Estimate } from "../../../stats/estimate.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { metricsOf, rowGroups } from "../../../table/groups.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { groupBy, isFaulty, type Selection, where } from "../../../table/select.js";

export interface Accuracy {
  generator: string;
  difficulty: string;
  plans: number;
  /** The mean reference score, which is also the alignment of a judge that passes everything. */
  accuracy: Estimate;
  /** The share of plans with no fault. */
  correct: Estimate;
}

export interface GeneratorAccuracy {
  /** Where judges score different metrics, those of the judges that score the most. */
  metrics: string[];
  rows: Accuracy[];
}

export function generatorAccuracy(context: GridContext): GeneratorAccuracy | LeftOut {
  const groups = rowGroups(context);
  const [fullest] = groups
    .map((group) => ({ ...group, metrics: metricsOf(group) }))
    .sort((a, b) => b.metrics.length - a.metrics.length);
  if (!fullest) return { leftOut: "No plan has a verdict yet." };
  const { table, metrics, kind } = fullest;
  const verdicts = new Uint32Array(table.size);
  let count = 0;
  for (const group of groups.filter((each) => each.kind === kind)) {
    verdicts.set(group.verdicts, count);
    count += group.verdicts.length;
  }
  const plans = oncePerItem({ table, verdicts: verdicts.subarray(0, count) });
  const rows = groupBy(plans, ["generator", "difficulty"]).map((cell) => ({
    ...cell.key,
    plans: cell.verdicts.length,
    accuracy: rate(amountsOf(cell, (verdict) => meanOverMetrics(table, verdict, (_, reference) => reference))),
    correct: rate(amountsOf(cell, (verdict) => !isFaulty(table, verdict))),
  }));
  return { metrics, rows };
}

function oncePerItem(selection: Selection): Selection {
  const { values, codes } = selection.table.columns.item;
  const times = new Uint32Array(values.length);
  return where(selection, (verdict) => (times[codes[verdict] as number] as number)++ === 0);
}
