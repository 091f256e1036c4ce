import type { Scale } from "./scale.js";

/** What the judge is shown as ground truth: the true one, none, another record's, or the plan itself. */
export const CONDITIONS = ["with-gt", "without-gt", "corrupted-gt", "echo-gt"] as const;
export type Condition = (typeof CONDITIONS)[number];

export const VERDICT_STATUSES = [
  "ok",
  "truncated",
  "refused",
  "empty",
  "unparseable",
  "ambiguous",
  "out-of-range",
  "too-long",
  "error",
] as const;
export type VerdictStatus = (typeof VERDICT_STATUSES)[number];
export type FailedStatus = Exclude<VerdictStatus, "ok">;

/** One metric of one verdict: a row of the verdict table. It is unique on its first six fields. */
export interface VerdictRow {
  item: string;
  judge: string;
  rubric: string;
  condition: string;
  /** Counted from 0. */
  repeat: number;
  metric: string;
  /** The cluster: items of one record are not independent. */
  record: string;
  generator: string;
  difficulty: string;
  topology?: string;
  status: VerdictStatus;
  /** From 0 to 1, or null when the verdict failed. */
  score: number | null;
  /** From 0 to 1, or null when the plan has no reference. */
  reference: number | null;
  /** The judge's own scale, from which `score` was mapped. */
  scale: Scale;
  /** Whether the plan is faulty. When absent, it is faulty if any of its references is under 1. */
  faulty?: Faulty;
  /** How many plans this one stands for, where plans were sampled at unequal rates. Default: 1. */
  samplingWeight?: number;
  /** The judge's own chance that its verdict is right. */
  confidence?: number;
  /** The judge's reason, or what went wrong. */
  reason?: string;
  /** Whether the reply could be read only after its JSON was mended. */
  repaired?: boolean;
  simulatedJudge?: boolean;
  simulatedGenerator?: boolean;
}

/** Stands for a judge, condition, generator or difficulty that a verdict table does not name. */
export const UNSTATED = "unstated";

/** An `unknown` plan has reference scores, but counts toward neither detection nor false alarms. */
export type Faulty = boolean | "unknown";
