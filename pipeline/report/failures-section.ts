import { causes } from "../table/causes.js";
import type { JudgeRow, Summary } from "../table/summary.js";
import { rowColumns } from "./columns.js";
import type { Section } from "./report.js";
import { tableBlocks } from "./section.js";
import { column, tableOf } from "./table.js";

const BOUNDED = [
  ["alignment", "Alignment"],
  ["agreement", "Agreement"],
  ["detection", "Detection"],
  ["falseAlarms", "False alarms"],
] as const;

export function failuresSection(summary: Summary): Section {
  const failing = summary.judges.filter((row) => row.failed > 0);
  const bounded = BOUNDED.filter(([figure]) => failing.some((row) => row.failureBounds?.[figure]));
  const table = tableOf<JudgeRow>("failures", failing, [
    ...rowColumns(summary),
    column("failed", "Failed", "count", (row) => row.failed),
    column("causes", "Causes", "text", (row) => causes(row.failures)),
    ...bounded.map(([figure, label]) =>
      column<JudgeRow>(figure, label, "percent", (row) => row.failureBounds?.[figure] ?? ""),
    ),
  ]);
  return {
    title: "Failed verdicts",
    blocks: tableBlocks(table, { title: "Had they been answers, from worst to best" }),
  };
}
