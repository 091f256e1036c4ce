import { duration, outOf } from "../records/phrases.js";
import type { Report } from "./report.js";

/** The replies that a result rests on. */
export interface ReplyCounts {
  /** Made by this command. */
  new: number;
  /** Taken from the store. */
  reused: number;
  /** When the reused ones were made. */
  oldest?: string;
  newest?: string;
}

/** Present where calls timed out or were cut. Those may have been billed, so `cost` is then only the least. */
export interface Losses {
  lostCalls: number;
  /** `cost`, and the worst case of every lost call. Null if either is unknown. */
  costAtMost: number | null;
}

/** What one model's replies took when they were made. Null is unknown. */
export interface ModelUse extends Partial<Losses> {
  role: string;
  name: string;
  rubric?: string;
  replies: number;
  inputTokens: number | null;
  outputTokens: number | null;
  /** In US dollars. */
  cost: number | null;
  /** Over the live calls. Null when there was none. */
  medianLatencyMs: number | null;
  p95LatencyMs: number | null;
}

/** What one command spent. */
export interface Spend extends Partial<Losses> {
  /** Every attempt, retries included. */
  calls: number;
  /** In US dollars, or null if some price or usage is unknown. */
  cost: number | null;
}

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
