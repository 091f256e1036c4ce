import type { Section } from "../report.js";
import type { ModelUse } from "../run-facts.js";
import { column, tableOf } from "../table.js";
import { tableBlocks } from "./section.js";

export function costSection(models: ModelUse[]): Section {
  const table = tableOf("cost", models, [
    column("name", "Name", "text", (row) => row.name),
    column("role", "Role", "text", (row) => row.role),
    column("rubric", "Rubric", "text", (row) => row.rubric ?? ""),
    column("replies", "Replies", "count", (row) => row.replies),
    column("inputTokens", "Tokens in", "count", (row) => row.inputTokens),
    column("outputTokens", "Tokens out", "count", (row) => row.outputTokens),
    column("cost", "Cost", "dollars", (row) => row.cost),
    column("medianLatencyMs", "Median ms", "count", (row) => row.medianLatencyMs),
    column("p95LatencyMs", "95th percentile ms", "count", (row) => row.p95LatencyMs),
  ]);
  return { title: "Cost and latency", blocks: tableBlocks(table) };
}
