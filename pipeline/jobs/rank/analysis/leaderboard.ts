import { bootstrap, replicate, type Statistic } from "../../../stats/bootstrap.js";
import type { TestedDifference } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { evened } from "../../../stats/evened.js";
import { holm } from "../../../stats/holm.js";
import { kendallTau } from "../../../stats/rank-correlation.js";
import type { RecordSums } from "../../../stats/record-sums.js";
import { observe, sumByRecord } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOfItems } from "../../../table/rate.js";
import { meanOver } from "./methods.js";
import type { AgentRow, Leaderboard } from "./ranking.js";
import { clusterOf, type Entry, FIGURE_PRECISION, leadersOf, type Task } from "./tasks.js";

export interface LeaderboardOptions {
  /** In the order of a task's entries. */
  agents: string[];
  simulated: Set<string>;
  resamples: Resamples;
}

/** Each agent's total by the reference, and by the judge. */
type Standings = [reference: number[], judge: number[]];

const NONE_SHARED = "No task has a plan with a usable verdict from every agent.";
const ALL_TIED = "The judge or the reference ranks all the agents alike.";

/** On the tasks that every agent has: otherwise the one with the easiest tasks would lead. */
export function leaderboardOf(all: Task[], options: LeaderboardOptions): Leaderboard | { leftOut: string } {
  const { agents, resamples } = options;
  const tasks = all.filter(({ entries }) => entries.length === agents.length);
  if (tasks.length === 0) return { leftOut: NONE_SHARED };
  const sums = sumByRecord(observe(tasks, clusterOf), ({ entries }) => [
    ...entries.map(({ success }) => success),
    ...entries.map(({ passed }) => passed),
  ]);
  const standings = standingsOf(sums.totals);
  const [referencePicks, judgePicks] = standings.map((totals) => leadersOf(agents, totals)) as [string[], string[]];
  const isUndecided = [referencePicks, judgePicks].some(({ length }) => length === agents.length);
  const agreements = replicate(resamples.totalsOf(sums), (totals) => Number(agrees(standingsOf(totals))));
  return {
    tasks: tasks.length,
    records: sums.records.length,
    agents: agentRows(tasks, standings, options),
    tau: tauOf(sums, tasks.length, resamples),
    judgePicks,
    referencePicks,
    samePick: isUndecided ? null : agrees(standings),
    sameInResamples: agreements.reduce((sum, each) => sum + each, 0) / agreements.length,
    ...(!agrees(standings) && { loss: lossOf(tasks, { judgePicks, best: referencePicks[0] as string }, options) }),
  };
}

function standingsOf(totals: Float64Array): Standings {
  // Resampled totals keep fewer digits than plain ones.
  const all = Array.from(totals, (total) => evened(total, 1e6));
  return [all.slice(0, all.length / 2), all.slice(all.length / 2)];
}

function agrees([reference, judge]: Standings): boolean {
  const [best, favourite] = [Math.max(...reference), Math.max(...judge)];
  return judge.every((total, at) => total < favourite || reference[at] === best);
}

function agentRows(tasks: Task[], [reference, judge]: Standings, options: LeaderboardOptions): AgentRow[] {
  const rankIn = (totals: number[], at: number): number =>
    1 + totals.filter((total) => total > (totals[at] as number)).length;
  return options.agents
    .map((agent, at) => ({
      agent,
      simulated: options.simulated.has(agent),
      success: meanOver(tasks, ({ entries }) => (entries[at] as Entry).success),
      passed: meanOver(tasks, ({ entries }) => (entries[at] as Entry).passed),
      referenceRank: rankIn(reference, at),
      judgeRank: rankIn(judge, at),
    }))
    .sort((a, b) => a.referenceRank - b.referenceRank || a.judgeRank - b.judgeRank);
}

function tauOf(sums: RecordSums, tasks: number, resamples: Resamples): Estimate {
  const statistic: Statistic = (totals) => kendallTau(...standingsOf(totals)) ?? ALL_TIED;
  const agents = Array.from({ length: sums.totals.length / 2 }, (_, at) => at);
  // Tasks that one agent alone solves or alone fails, with a judge that sees it so or the other way round.
  const extremes = (): number[][] =>
    agents.flatMap((odd) => {
      const sides = [true, false].map((wins) => agents.map((at) => ((at === odd) === wins ? tasks : 0)));
      return sides.flatMap((reference) => sides.map((judge) => [...reference, ...judge]));
    });
  const value = statistic(sums.totals);
  const estimate = bootstrap(sums, statistic, { resamples, extremes });
  // Tau moves in steps, so with a few agents that are far apart no other value is within reach.
  const isSettled = estimate.value === null && typeof value === "number" && sums.records.length > 1;
  return isSettled ? { value, low: value, high: value } : estimate;
}

/** The best agent less the judge's pick. Any rival might have come out best, so all of them are the family of tests. */
function lossOf(
  tasks: Task[],
  { judgePicks, best }: { judgePicks: string[]; best: string },
  { agents, resamples }: LeaderboardOptions,
): Leaderboard["loss"] {
  const picked = ({ entries }: Task): number =>
    entries.reduce((sum, { agent, success }) => sum + (judgePicks.includes(agent) ? success : 0), 0) /
    judgePicks.length;
  const tests = agents.map((agent, at) => {
    if (judgePicks.length === 1 && agent === judgePicks[0]) return undefined;
    const loss = (task: Task): number => evened((task.entries[at] as Entry).success - picked(task), FIGURE_PRECISION);
    return meanDifference(amountsOfItems(tasks, clusterOf, loss), resamples);
  });
  const at = agents.indexOf(best);
  const holmP = holm(tests.map((test) => test?.p ?? null))[at] ?? null;
  return { difference: (tests[at] as TestedDifference).difference, holmP };
}
