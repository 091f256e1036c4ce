import { clusteredDifference } from "../../stats/difference.js";
import type { Estimate, KnownEstimate } from "../../stats/estimate.js";
import { holm } from "../../stats/holm.js";
import { gainsByRank, ndcg, recall } from "../../stats/ndcg.js";
import type { Resamples } from "../../stats/resamples.js";
import { clusteredMean } from "../../stats/wilson.js";
import { completeness } from "./parts.js";
import type { Method, MethodRow } from "./ranking.js";
import { evened, sumsOf, type Task } from "./tasks.js";

/** A task with the scores that one method gives its entries. */
export interface ScoredTask extends Task {
  scores: number[];
}

const NO_SUCCESS = "No agent succeeds on any task.";
const NO_PARTS = "No task has several independent parts that are each done by some agent.";
const TESTED: Method[] = ["description", "examples", "trials", "verdicts"];

export function gainsOf({ entries }: Task): number[] {
  return entries.map(({ success }) => success);
}

function successOf(task: ScoredTask): number {
  return gainsByRank(gainsOf(task), task.scores)[0] as number;
}

export function gapOf(task: ScoredTask): number {
  return Math.max(0, evened(Math.max(...gainsOf(task)) - successOf(task)));
}

export function completenessOf({ entries, scores, parts }: ScoredTask, k: number): number | null {
  const done = entries.map(({ partsDone }) => partsDone);
  return completeness(done, scores, { parts, k });
}

export function meanOver<T extends Task>(tasks: T[], figure: (task: T) => number): KnownEstimate {
  return clusteredMean(sumsOf(tasks, (task) => [figure(task), 1]));
}

/** Each method has scored the same tasks, in the same order. */
export function methodRows(scored: Map<Method, ScoredTask[]>, k: number, resamples: Resamples): MethodRow[] {
  const lifts = [...scored].map(([method, tasks]) => {
    if (!TESTED.includes(method)) return undefined;
    // Verdicts put last the agents that gave nothing to judge, and that much takes no judge.
    const over: Method = method === "verdicts" && scored.has("constant") ? "constant" : "random";
    const baseline = scored.get(over) as ScoredTask[];
    const pairs = tasks.map((task, at) => ({
      cluster: task.cluster,
      lift: evened(successOf(task) - successOf(baseline[at] as ScoredTask)),
    }));
    const sums = sumsOf(pairs, ({ lift }) => [lift, 1]);
    return { over, ...clusteredDifference(sums, resamples) };
  });
  const adjusted = holm(lifts.map((lift) => lift?.p ?? null));
  return [...scored].map(([method, tasks], at) => ({
    method,
    success: meanOver(tasks, successOf),
    gap: meanOver(tasks, gapOf),
    ndcg: meanWhereDefined(tasks, (task) => ndcg(gainsOf(task), task.scores, k), NO_SUCCESS),
    recall: meanWhereDefined(tasks, (task) => recall(gainsOf(task), task.scores, k), NO_SUCCESS),
    completeness: meanWhereDefined(tasks, (task) => completenessOf(task, k), NO_PARTS),
    ...(method === "reference" && ceilingOf(tasks, k)),
    ...(lifts[at] && { lift: { ...lifts[at], holmP: adjusted[at] ?? null } }),
  }));
}

/** The best order has no gap and a full NDCG on any tasks at all, and it is complete wherever some k agents are. */
function ceilingOf(tasks: ScoredTask[], k: number): Partial<MethodRow> {
  const exactly = (value: number): KnownEstimate => ({ value, low: value, high: value });
  const canBeComplete = (task: ScoredTask): number | null => {
    const chance = completenessOf({ ...task, scores: task.scores.map(() => 0) }, k);
    return chance === null ? null : Number(chance > 0);
  };
  return {
    gap: exactly(0),
    ...(tasks.some((task) => gainsOf(task).some((gain) => gain > 0)) && { ndcg: exactly(1) }),
    completeness: meanWhereDefined(tasks, canBeComplete, NO_PARTS),
  };
}

function meanWhereDefined(tasks: ScoredTask[], figure: (task: ScoredTask) => number | null, reason: string): Estimate {
  const defined = tasks.flatMap((task) => {
    const value = figure(task);
    return value === null ? [] : [{ ...task, value: evened(value) }];
  });
  return defined.length > 0 ? meanOver(defined, ({ value }) => value) : { value: null, reason };
}
