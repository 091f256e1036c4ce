import type { CostEstimate } from "../engine/cost-estimate.js";
import { count } from "../records/phrases.js";
import { column, tableOf } from "../report/table.js";
import { EXIT, type ExitCode } from "./exit-codes.js";
import { printBlocks, printJson } from "./print.js";

export async function printEstimate(estimate: CostEstimate, { json }: { json?: boolean }): Promise<ExitCode> {
  if (json) printJson(estimate);
  else await printForPeople(estimate);
  return EXIT.done;
}

async function printForPeople({ models, request, reused, notes, ...total }: CostEstimate): Promise<void> {
  if (request) {
    const { stringify } = await import("yaml");
    console.log(`One whole request, to ${request.model}:\n\n${stringify(request.body, { lineWidth: 0 })}`);
  }
  const headline = `Dry run: up to ${count(total.calls, "call")} to make, and ${count(reused, "reply", "replies")} stored already.`;
  const table = tableOf(
    "estimate",
    [...models, { ...total, name: "All", role: "", model: "" }],
    [
      column("name", "Name", "text", (row) => row.name),
      column("role", "Role", "text", (row) => row.role),
      column("calls", "Calls", "count", (row) => row.calls),
      column("inputTokens", "Tokens in", "count", (row) => row.inputTokens),
      column("outputTokens", "Tokens out", "count", (row) => row.outputTokens),
      column("cost", "Likely cost", "dollars", (row) => row.cost),
      column("costAtMost", "At most", "dollars", (row) => row.costAtMost),
    ],
  );
  printBlocks([{ kind: "paragraph", text: headline }]);
  if (total.calls === 0) return;
  console.log();
  printBlocks([
    { kind: "table", table },
    { kind: "paragraph", text: notes.join(" ") },
  ]);
}
