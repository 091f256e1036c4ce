import { count } from "../records/phrases.js";
import type { Section } from "./report.js";
import type { ModelUse } from "./run-facts.js";
import { paragraph, tableBlocks } from "./section.js";
import { column, tableOf } from "./table.js";

export function costSection(models: ModelUse[]): Section {
  const lost = models.reduce((sum, { lostCalls = 0 }) => sum + lostCalls, 0);
  const losses = [
    column("lostCalls", "Lost calls", "count", (row: ModelUse) => row.lostCalls ?? 0),
    column("costAtMost", "Cost, at most", "dollars", (row: ModelUse) =>
      row.lostCalls ? (row.costAtMost ?? null) : row.cost,
    ),
  ];
  const table = tableOf("cost", models, [
    column("name", "Name", "text", (row) => row.name),
    column("role", "Role", "text", (row) => row.role),
    column("rubric", "Rubric", "text", (row) => row.rubric ?? ""),
    column("replies", "Replies", "count", (row) => row.replies),
    column("inputTokens", "Tokens in", "count", (row) => row.inputTokens),
    column("outputTokens", "Tokens out", "count", (row) => row.outputTokens),
    column("cost", lost > 0 ? "Cost, at least" : "Cost", "dollars", (row) => row.cost),
    ...(lost > 0 ? losses : []),
    column("medianLatencyMs", "Median ms", "count", (row) => row.medianLatencyMs),
    column("p95LatencyMs", "95th percentile ms", "count", (row) => row.p95LatencyMs),
  ]);
  const note = paragraph(
    `${count(lost, "call")} timed out or lost the connection, and may have been billed all the same.`,
  );
  return { title: "Cost and latency", blocks: [...tableBlocks(table), ...(lost > 0 ? [note] : [])] };
}
