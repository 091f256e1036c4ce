import { duration, outOf } from "../records/phrases.js";
import type { Report } from "./report.js";
import type { ReplyCounts } from "./run-facts.js";

/** Says how much of a result rests on replies from earlier commands, and how old they are. Undefined if none does. */
export function reuseNote({ new: fresh, reused, oldest }: ReplyCounts, now: number = Date.now()): string | undefined {
  if (oldest === undefined) return undefined;
  const age = duration((now - Date.parse(oldest)) / 1000);
  return `Reused from earlier commands: ${outOf(reused, fresh + reused, "reply", "replies")}. The oldest is from ${oldest.slice(0, 16).replace("T", " ")} UTC, and was ${age} old when this was written.`;
}

/** The report with that note at the end of its first section. */
export function withReuseNote(report: Report, replies: ReplyCounts): Report {
  const text = reuseNote(replies);
  const [first, ...others] = report.sections;
  if (!text || !first) return report;
  return { ...report, sections: [{ ...first, blocks: [...first.blocks, { kind: "paragraph", text }] }, ...others] };
}
