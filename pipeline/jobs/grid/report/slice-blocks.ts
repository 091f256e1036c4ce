import { capitalized } from "../../../records/phrases.js";
import type { Heatmap } from "../../../report/chart.js";
import { boundsColumns, rowColumns } from "../../../report/columns.js";
import type { Block } from "../../../report/report.js";
import { tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import type { Slice } from "../analysis/slices.js";

/** `by` names the slices: difficulty, topology or metric. */
export function sliceTable(by: string, rows: Slice[], summary: Summary): Block[] {
  const table = tableOf<Slice>(`by-${by}`, rows, [
    ...rowColumns(summary),
    column(by, capitalized(by), "text", (row) => row.slice),
    column("n", "n", "count", (row) => row.n),
    column("failed", "Failed", "count", (row) => row.failed),
    column("alignment", "Alignment", "percent", (row) => row.alignment),
    column("baseline", "Baseline", "percent", (row) => row.baseline),
    ...boundsColumns(rows, "percent"),
  ]);
  return tableBlocks({ ...table, main: true }, { title: `Alignment by ${by}`, folded: true });
}

/** Alignment alone would show which slices hold good plans, and not where a judge is of use. */
export function sliceHeatmap(by: string, rows: Slice[], summary: Summary): Block {
  const chart: Heatmap = {
    kind: "heatmap",
    name: `by-${by}`,
    title: `Alignment above the baseline, by ${by}`,
    caption: `Each judge's alignment minus that of the best constant answer for the ${by}. Under zero, the constant is better.`,
    value: { label: "Above the baseline", unit: "points" },
    diverging: true,
    cells: rows.map((row) => ({
      facet: capitalized(inCondition(row.condition)),
      row: judgeName(summary, row),
      column: row.slice,
      value: aboveBaseline(row),
    })),
  };
  return { kind: "chart", chart };
}

function aboveBaseline({ alignment, baseline }: Slice): number | null {
  return alignment.value === null || baseline === null ? null : alignment.value - baseline;
}
