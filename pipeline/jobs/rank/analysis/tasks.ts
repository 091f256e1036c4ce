import { groupBy } from "../../../records/group-by.js";
import type { Difficulty } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { evened } from "../../../stats/evened.js";
import type { Attempt, Opinion } from "./attempts.js";

/** Finer than ties need, since the figures that are evened to it are also reported. */
export const FIGURE_PRECISION = 1e12;

/** An agent on a task. Its figures are means over its trials. */
export interface Entry extends Opinion {
  agent: string;
  success: number;
  /** In its first trial, as bits. */
  partsDone: number;
}

/** One query of a record, and the agents that have a plan for it. */
export interface Task {
  record: TaskRecord;
  /** The record's number, from 0. */
  cluster: number;
  difficulty: Difficulty;
  parts: number;
  entries: Entry[];
}

/** A task with the scores that one method gives its entries. */
export interface ScoredTask extends Task {
  scores: number[];
}

/** Plans whose verdict failed are left out, so that every ranking chooses among the same agents. */
export function tasksOf(attempts: Attempt[]): Task[] {
  const answered = attempts.filter(({ opinion }) => opinion);
  return [...groupBy(answered, ({ record }) => record)].flatMap(([record, ofRecord], cluster) =>
    [...groupBy(ofRecord, ({ plan }) => plan.difficulty)].map(([difficulty, ofTask]) => ({
      record: withWholeQuery(record, ofTask),
      cluster,
      difficulty,
      parts: Math.min(...ofTask.map(({ parts }) => parts)),
      entries: [...groupBy(ofTask, ({ plan }) => plan.generator)].map(([agent, trials]) => entryOf(agent, trials)),
    })),
  );
}

/**
 * A conversation's query is its first turn, which is often a greeting. The task is all that the user said before the
 * first call, since later turns could tell how the agent fared.
 */
function withWholeQuery(record: TaskRecord, attempts: Attempt[]): TaskRecord {
  const { messages = [], difficulty = "default" } = attempts.find(({ plan }) => plan.calls.length > 0)?.plan ?? {};
  const firstCall = messages.findIndex(({ calls }) => calls?.length);
  const said = messages.filter(({ role }, at) => role === "user" && at < firstCall).map(({ content }) => content);
  return said.length > 1 ? { ...record, queries: { ...record.queries, [difficulty]: said.join("\n") } } : record;
}

function entryOf(agent: string, trials: Attempt[]): Entry {
  const mean = (of: (trial: Attempt) => number | undefined): number =>
    evened(trials.reduce((sum, trial) => sum + (of(trial) ?? 0), 0) / trials.length, FIGURE_PRECISION);
  return {
    agent,
    success: mean(({ success }) => success),
    passed: mean(({ opinion }) => opinion?.passed),
    score: mean(({ opinion }) => opinion?.score),
    readable: mean(({ opinion }) => opinion?.readable),
    partsDone: trials[0]?.partsDone ?? 0,
  };
}

export function hasChoice({ entries }: Task): boolean {
  return entries.length > 1;
}

export function recordsOf(tasks: Task[]): number {
  return new Set(tasks.map(({ cluster }) => cluster)).size;
}

export function clusterOf({ cluster }: Task): number {
  return cluster;
}

/** The names that have the highest score. */
export function leadersOf(names: string[], scores: number[]): string[] {
  const highest = Math.max(...scores);
  return names.filter((_, at) => scores[at] === highest);
}
