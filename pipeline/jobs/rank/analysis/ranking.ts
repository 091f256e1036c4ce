import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import type { Bounds } from "../../../table/summary.js";

/** What a user knows of an agent before it is tried. */
export interface Agent {
  /** The `generator` of its plans. */
  name: string;
  description: string;
  /** Requests that it is meant for. */
  examples?: string[];
}

/** The ways to order the agents on a task. `random` and `constant` are baselines, and `reference` is the ceiling. */
export const METHODS = [
  "random",
  "constant",
  "description",
  "examples",
  "other-tasks",
  "verdicts",
  "reference",
] as const;
export type Method = (typeof METHODS)[number];

export interface MethodRow {
  method: Method;
  /** How often the agent ranked first succeeds. */
  success: KnownEstimate;
  /** How far that falls short of the best agent for each task. */
  gap: KnownEstimate;
  ndcg: Estimate;
  recall: Estimate;
  completeness: Estimate;
  /** `success` less the baseline's. Absent from the baselines and the ceiling. */
  lift?: { over: Method; difference: KnownEstimate; p: number; holmP: number | null };
}

export interface AgentRow {
  agent: string;
  simulated: boolean;
  /** By the reference. */
  success: KnownEstimate;
  /** The share of its plans that the judge passes. */
  passed: KnownEstimate;
  /** From 1. Agents that tie share the higher rank. */
  referenceRank: number;
  judgeRank: number;
}

/** One agent for every task, chosen on the tasks that all of them have. */
export interface Leaderboard {
  tasks: number;
  records: number;
  /** In the reference's order. */
  agents: AgentRow[];
  /** Kendall's tau-b between the two orders. */
  tau: Estimate;
  /** Several where they tie. */
  judgePicks: string[];
  referencePicks: string[];
  /** Whether each of the judge's picks is one of the reference's. Null where either ranks all the agents alike. */
  samePick: boolean | null;
  /** The share of resamples of the records in which that holds. */
  sameInResamples: number;
  /** The success lost by following the judge. `holmP` allows for the best agent having been chosen on these tasks. */
  loss?: { difference: KnownEstimate; holmP: number | null };
}

export interface TaskCounts {
  /** Those with two agents or more to choose from. Every per-task figure is on these. */
  ranked: number;
  /** The records behind them. */
  records: number;
  /** Of those, where every agent fails. They have no NDCG or recall. */
  allFail: number;
  allSucceed: number;
  /** Of those, where some agent is missing. */
  partial: number;
  /** Of those, the ones that completeness is on. */
  withParts: number;
  /** Those that are left out, having fewer than two agents. */
  unranked: number;
}

/** A task on which the judge's verdicts led to a worse agent than they might have. */
export interface Miss {
  record: string;
  difficulty: string;
  judgePicks: string[];
  referencePicks: string[];
  gap: number;
}

/** Whether a judge leads to the agents that the reference would choose. */
export interface Ranking {
  judge: string;
  simulated: boolean;
  condition: string;
  reference: string;
  k: number;
  agents: string[];
  tasks: TaskCounts;
  methods: MethodRow[];
  /** The rankings that could not be made. */
  absent: { method: Method; reason: string }[];
  leaderboard: Leaderboard | { leftOut: string };
  /** What the verdicts' gap would be had the failed ones all been right or all wrong, and if the pick could change. */
  failureBounds?: { failed: number; gap: Bounds; couldChangePick: boolean };
  /** Usage examples that repeat a task, and the tasks from which they were withheld. */
  leaks: { examples: number; tasks: number };
  /** The largest few. */
  misses: Miss[];
  /** What a reader must know of the data. */
  notes: string[];
}

/** A line of `rankings.jsonl`, less its format version. Every list has an entry for each of `agents`, and a higher score ranks first. */
export interface TaskRanking {
  record: string;
  difficulty: string;
  agents: string[];
  scores: Partial<Record<Method, number[]>>;
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** Present in a ranking of agents. Null until it is finished. */
    ranking?: Ranking | null;
  }
}
