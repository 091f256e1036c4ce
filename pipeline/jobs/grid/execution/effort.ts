import { mean } from "simple-statistics";
import type { Effort } from "../../../records/execution.js";

/** What an attempt took on average. Time is left out, since equal runs must give equal summaries. */
export interface MeanEffort {
  attempts: number;
  turns: number;
  /** Over the attempts whose provider gave the count. Null when none did. */
  inputTokens: number | null;
  outputTokens: number | null;
  /** Attempts that were stopped at the step limit. */
  stepLimitHits: number;
}

export function meanEffort(efforts: Effort[]): MeanEffort | undefined {
  if (efforts.length === 0) return undefined;
  const tokens = (kind: "inputTokens" | "outputTokens"): number | null => {
    const counts = efforts.flatMap((effort) => effort[kind] ?? []);
    return counts.length > 0 ? mean(counts) : null;
  };
  return {
    attempts: efforts.length,
    turns: mean(efforts.map(({ turns }) => turns)),
    inputTokens: tokens("inputTokens"),
    outputTokens: tokens("outputTokens"),
    stepLimitHits: efforts.filter(({ hitStepLimit }) => hitStepLimit).length,
  };
}
