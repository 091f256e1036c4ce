import type { Ask } from "../models/ask.js";
import type { Metric } from "../records/metrics.js";
import type { Call, Message, Plan } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import type { Reply, StoredReply } from "../records/reply.js";
import type { Scale } from "../records/scale.js";
import type { Condition, FailedStatus } from "../records/verdict.js";
import type { Truth } from "../scoring/truth.js";

/** A symbol, so that it is no part of what a program is sent. */
export const HISTORY_TURNS: unique symbol = Symbol("history turns");

/** All that a judge may see. Nothing in it tells which generator made the plan, or how good the plan is. */
export interface JudgeView {
  /** All that the user asked for. Of a conversation, every turn of theirs, each after the words that it replies to. */
  query: string;
  tools: Tool[];
  calls: Call[];
  /** The conversation, where there is more to it than the query. */
  messages?: Message[];
  /** How many of those turns came before the plan. Their calls are not among `calls`, though they may share ids. */
  [HISTORY_TURNS]?: number;
  /** What the agent told the user in the end. */
  answer?: string;
  groundTruth?: Call[];
}

export interface MetricScore {
  /** The reference metric that the score is held to. */
  metric: Metric;
  /** In the units of the judge's scale. */
  score: number;
  reason?: string;
}

export interface ValidVerdict {
  status: "ok";
  scores: MetricScore[];
  /** The judge's own chance that the verdict is right. */
  confidence?: number;
  /** Whether the reply could be read only after its JSON was mended. */
  repaired?: boolean;
}

export interface FailedVerdict {
  status: FailedStatus;
  problem: string;
}

/** One judge's answer on one plan. */
export type Verdict = ValidVerdict | FailedVerdict;

/** What a judge gives back: replies from which its verdict is read, or the verdict itself if it makes no call. */
export type Answer = StoredReply[] | Verdict;

/** What a judge is given to assess one plan. */
export interface JudgeInput {
  view: JudgeView;
  condition: Condition;
  /** The record's id. */
  record: string;
  /** Counted from 0. */
  repeat: number;
  ask: Ask;
  /** The name under which the replies of a renamed rubric are stored. */
  storedRubric?: string;
  /** Only a simulated judge is given this. */
  answerKey?: { plan: Plan; record: TaskRecord; truth: Truth };
}

/** The rubric name of a judge that takes no rubric. */
export const NO_RUBRIC = "none";

/** What is being measured: a model with a rubric, a program, or a simulation. */
export interface Judge {
  name: string;
  rubric: string;
  scale: Scale;
  /** The metrics that it is expected to score. */
  metrics: Metric[];
  /** Whether argument values count toward the truth that it is held to. */
  values: boolean;
  simulated: boolean;
  /** A hash of the part of its rubric that goes into requests. Absent if it sends no prompt. */
  promptHash?: string;
  /**
   * Undefined while a reply is pending. A judge that makes calls is given each input twice: once to collect its replies,
   * and once to match them from the store. Any other is given it once, when replies are matched.
   */
  assess(input: JudgeInput): Promise<Answer | undefined>;
  /** The verdict in the replies that `assess` gave. It needs no prompt, so a finished run opens without making any. */
  read?(replies: Reply[]): Verdict;
}
