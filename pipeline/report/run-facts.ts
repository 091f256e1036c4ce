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

/** What one model's replies took when they were made. Null is unknown. */
export interface ModelUse {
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
export interface Spend {
  /** Every attempt, retries included. */
  calls: number;
  /** In US dollars, or null if some price or usage is unknown. */
  cost: number | null;
}
