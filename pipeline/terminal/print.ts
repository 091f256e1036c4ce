import { join } from "node:path";
import type { CostEstimate } from "../engine/cost-estimate.js";
import { REPORT_FILE } from "../engine/run-folder.js";
import { count, duration } from "../records/phrases.js";
import type { Block, Report } from "../report/report.js";
import type { ReplyCounts, Spend } from "../report/run-facts.js";
import { column, showNumber, tableOf } from "../report/table.js";
import { renderBlock, renderTerminal, type Screen } from "../report/terminal.js";
import { EXIT, type ExitCode } from "./exit-codes.js";
import { spent } from "./progress.js";

const WIDTH_WHEN_PIPED = 160;

function screen(): Screen {
  const { isTTY, columns } = process.stdout;
  return { width: columns || WIDTH_WHEN_PIPED, colour: isTTY && process.stdout.hasColors() };
}

export function printJson(result: unknown): void {
  console.log(JSON.stringify(result, null, 2));
}

export function printBlocks(blocks: Block[]): void {
  console.log(blocks.map((block) => renderBlock(block, screen())).join("\n\n"));
}

export function printReport(report: Report, facts: { out: string; replies: ReplyCounts; spend: Spend }): void {
  const lines = [renderTerminal(report, screen()), "", ...callLines(facts), `Report: ${join(facts.out, REPORT_FILE)}`];
  console.log(lines.join("\n"));
}

/** The line on replies and spend, or none where nothing was asked of a model or a program. */
export function callLines({ replies, spend }: { replies: ReplyCounts; spend: Spend }): string[] {
  return replies.new + replies.reused + spend.calls > 0 ? [repliesLine({ replies, spend })] : [];
}

export function repliesLine({ replies, spend }: { replies: ReplyCounts; spend: Spend }): string {
  const age = replies.oldest ? ` (up to ${duration((Date.now() - Date.parse(replies.oldest)) / 1000)} old)` : "";
  const most = spend.costAtMost ? `, so up to ${showNumber(spend.costAtMost, "dollars")} in all` : "";
  const lost = spend.lostCalls
    ? ` ${count(spend.lostCalls, "call")} timed out or lost the connection and may have been billed${most}.`
    : "";
  const counts = `${showNumber(replies.new, "count")} new, ${showNumber(replies.reused, "count")} reused${age}`;
  return `Replies: ${counts}. ${count(spend.calls, "call")} made${spend.calls > 0 ? `, ${spent(spend)}` : ""}.${lost}`;
}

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
