import { compareText } from "../../../records/json.js";
import { Resamples } from "../../../stats/resamples.js";
import { type Attempt, withFailedAs } from "./attempts.js";
import { byOtherTasks, byVerdicts } from "./by-judge.js";
import { byDescription, byExamples, type Scorer } from "./by-text.js";
import { type LeaderboardOptions, leaderboardOf } from "./leaderboard.js";
import { completenessOf, gainsOf, gapOf, meanOver, methodRows } from "./methods.js";
import { orderVariance } from "./order-variance.js";
import {
  type Agent,
  METHODS,
  type Method,
  type Miss,
  type Ranking,
  type TaskCounts,
  type TaskRanking,
} from "./ranking.js";
import { hasChoice, leadersOf, recordsOf, type ScoredTask, type Task, tasksOf } from "./tasks.js";

export interface RankSettings {
  /** The names of all the agents. */
  agents: string[];
  descriptions?: Agent[];
  k: number;
  seed: number;
}

export type RankFigures = Omit<Ranking, "judge" | "simulated" | "condition" | "reference" | "notes">;

const MOST_MISSES = 20;

/** Orders the agents on each task in every way that the data allows, and holds each order to the reference. */
export function rankAgents(
  attempts: Attempt[],
  settings: RankSettings,
): { figures: RankFigures; perTask: TaskRanking[] } {
  const { k, seed } = settings;
  const agents = settings.agents.toSorted(compareText);
  const all = tasksOf(attempts);
  const tasks = all.filter(hasChoice);
  const { scorers, leaks } = scorersOf(all, settings.descriptions);
  const scored = new Map<Method, ScoredTask[]>();
  const absent: Ranking["absent"] = [];
  for (const method of METHODS) {
    const scorer = scorers[method];
    if (typeof scorer === "string") absent.push({ method, reason: scorer });
    else if (scorer) scored.set(method, scoredBy(scorer, tasks));
  }

  const resamples = new Resamples({ records: Math.max(1, new Set(attempts.map(({ record }) => record)).size), seed });
  const simulated = new Set(attempts.flatMap(({ plan }) => (plan.simulated ? [plan.generator] : [])));
  const leaderboard = leaderboardOf(tasks, { agents, simulated, resamples });
  const failureBounds = failureBoundsOf(attempts, leaderboard, { agents, simulated, resamples });
  const varianceOf = scored.has("other-tasks") ? orderVariance(all, tasks, { k, resamples }) : undefined;
  const byJudge = scored.get("verdicts") as ScoredTask[];
  const attempted = new Set(attempts.map(({ plan }) => `${plan.difficulty}/${plan.record}`)).size;
  return {
    figures: {
      k,
      agents,
      tasks: { ...countsOf(byJudge, settings), unranked: attempted - tasks.length },
      methods: tasks.length > 0 ? methodRows(scored, { k, resamples, varianceOf }) : [],
      absent,
      leaderboard,
      ...(failureBounds && { failureBounds }),
      leaks,
      misses: missesOf(byJudge),
    },
    perTask: tasks.map((task, at) => ({
      record: task.record.id,
      difficulty: task.difficulty,
      agents: namesOf(task),
      scores: Object.fromEntries([...scored].map(([method, each]) => [method, each[at]?.scores])),
    })),
  };
}

/** A sentence stands for a ranking that cannot be made, and says why. */
function scorersOf(
  all: Task[],
  descriptions: Agent[] | undefined,
): { scorers: Record<Method, Scorer | string | undefined>; leaks: Ranking["leaks"] } {
  const tasks = all.filter(hasChoice);
  const noFile = "No agents file was given (--agents).";
  const hasExamples = descriptions?.some(({ examples }) => examples?.length);
  const examples = descriptions && hasExamples ? byExamples(descriptions, tasks) : undefined;
  const isAllReadable = tasks.every(({ entries }) => entries.every(({ readable }) => readable === 1));
  return {
    scorers: {
      random: ({ entries }) => entries.map(() => 0),
      constant: isAllReadable ? undefined : ({ entries }): number[] => entries.map(({ readable }) => readable),
      description: descriptions ? byDescription(descriptions) : noFile,
      examples: examples?.scorer ?? (descriptions ? "No agent has usage examples." : noFile),
      "other-tasks": byOtherTasks(all) ?? "There are no other tasks.",
      verdicts: byVerdicts,
      reference: gainsOf,
    },
    leaks: examples?.leaks ?? { examples: 0, tasks: 0 },
  };
}

function scoredBy(scorer: Scorer, tasks: Task[]): ScoredTask[] {
  return tasks.map((task) => ({ ...task, scores: scorer(task) }));
}

function namesOf({ entries }: Task): string[] {
  return entries.map(({ agent }) => agent);
}

function countsOf(tasks: ScoredTask[], { agents, k }: RankSettings): Omit<TaskCounts, "unranked"> {
  const countOf = (holds: (task: ScoredTask) => boolean): number => tasks.filter(holds).length;
  return {
    ranked: tasks.length,
    records: recordsOf(tasks),
    allFail: countOf((task) => gainsOf(task).every((gain) => gain === 0)),
    allSucceed: countOf((task) => gainsOf(task).every((gain) => gain === 1)),
    partial: countOf(({ entries }) => entries.length < agents.length),
    withParts: countOf((task) => completenessOf(task, k) !== null),
  };
}

function failureBoundsOf(
  attempts: Attempt[],
  leaderboard: Ranking["leaderboard"],
  options: LeaderboardOptions,
): Ranking["failureBounds"] {
  const failed = attempts.filter(({ opinion }) => !opinion).length;
  if (failed === 0) return undefined;
  const tasksIf = (passes: (attempt: Attempt) => boolean): Task[] =>
    tasksOf(withFailedAs(attempts, passes)).filter(hasChoice);
  const [right, wrong] = [tasksIf(({ success }) => success === 1), tasksIf(({ success }) => success < 1)];
  if (right.length === 0) return undefined;
  const gapIn = (tasks: Task[]): number => meanOver(scoredBy(byVerdicts, tasks), gapOf).value;
  const picks = "leftOut" in leaderboard ? [] : leaderboard.judgePicks;
  // A pick is in most danger when its own failed verdicts go against it, and every rival's go the other way.
  const couldLose = (pick: string): boolean => {
    const adverse = leaderboardOf(
      tasksIf(({ plan }) => plan.generator !== pick),
      options,
    );
    return "leftOut" in adverse || JSON.stringify(adverse.judgePicks) !== JSON.stringify(picks);
  };
  return { failed, gap: { best: gapIn(right), worst: gapIn(wrong) }, couldChangePick: picks.some(couldLose) };
}

function missesOf(tasks: ScoredTask[]): Miss[] {
  return tasks
    .map((task) => ({
      record: task.record.id,
      difficulty: task.difficulty,
      judgePicks: leadersOf(namesOf(task), task.scores),
      referencePicks: leadersOf(namesOf(task), gainsOf(task)),
      gap: gapOf(task),
    }))
    .filter(({ gap }) => gap > 0)
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST_MISSES);
}
