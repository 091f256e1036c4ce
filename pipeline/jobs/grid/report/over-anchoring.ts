import { count } from "../../../records/phrases.js";
import { HOLM_P, judgeColumns, surely } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { judgeNames } from "../../../table/names.js";
import type { Anchored } from "../analysis/over-anchoring.js";

export function overAnchoringSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.overAnchoring)?.rows;
  if (!rows) return undefined;
  const cases = rows.reduce((sum, row) => sum + row.cases, 0);
  const anchored = surely(rows, 1, ({ excess }) => excess);
  const table = tableOf<Anchored>("over-anchoring", rows, [
    ...judgeColumns(summary),
    column("plans", "Faulty plans", "count", (row) => row.plans),
    column("cases", "Cases", "count", (row) => row.cases),
    column("rate", "Rate", "percent", (row) => row.rate),
    column("reverseCases", "Reverse cases", "count", (row) => row.reverseCases),
    column("excess", "Excess", "points", (row) => row.excess),
    HOLM_P,
    column("example", "An example", "text", (row) => row.examples[0] ?? ""),
  ]);
  return {
    title: "Over-anchoring",
    blocks: [
      paragraph(
        `In ${count(cases, "case")} a judge marked a fault down by itself, and scored it too high once shown the ground truth.`,
        "Chance alone makes such cases, and as many the other way round.",
        anchored.length > 0
          ? `They surely outnumber the reverse for ${judgeNames(summary, anchored)}.`
          : "For no judge do they surely outnumber the reverse.",
      ),
      ...tableBlocks(table, { title: "Cases by judge", folded: anchored.length === 0 }),
    ],
  };
}
