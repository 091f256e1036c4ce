import { count, someOf } from "../../../records/phrases.js";
import { isSure } from "../../../stats/holm.js";
import { decimalWithInterval, fixed, percent, percentWithInterval, points, shownName } from "../../../table/wording.js";
import type { Leaderboard, Method, MethodRow, Ranking } from "./ranking.js";

export interface Finding {
  tone: "good" | "bad" | "open";
  label: string;
  text: string;
}

export const METHOD_NAMES: Record<Method, string> = {
  random: "Random order",
  constant: "Any readable plan",
  description: "Description",
  examples: "Description and examples",
  "other-tasks": "Judge, on other tasks",
  verdicts: "Judge, on the task",
  reference: "Best possible",
};

const AS_MEANS: Partial<Record<Method, string>> = {
  description: "descriptions",
  examples: "descriptions with examples",
  "other-tasks": "the judge's verdicts on other tasks",
};

/** Resamples of fewer may all agree just because the records hold no case to the contrary. */
const FEWEST_RECORDS = 20;

/** Would the judge have led to the same agent as the reference? */
export function findingOf({ leaderboard: board, failureBounds }: Ranking): Finding {
  if ("leftOut" in board) return { tone: "open", label: "No overall pick", text: board.leftOut };
  const { agents, judgePicks, referencePicks, loss } = board;
  const shown = (names: string[]): string =>
    someOf(agents.flatMap(({ agent, simulated }) => (names.includes(agent) ? shownName(agent, simulated) : [])));
  const best = `${shown(referencePicks)}, with a success rate of ${percent(agents[0]?.success.value ?? 0)}`;
  if (referencePicks.length === agents.length) {
    const text = `By the reference all the agents tie, with a success rate of ${percent(agents[0]?.success.value ?? 0)}. These tasks cannot test the judge's pick.`;
    return { tone: "open", label: "No agent is better", text };
  }
  if (!loss) {
    const doubt = failureBounds?.couldChangePick ? " Its failed verdicts could change that." : "";
    const ties = judgePicks.length < referencePicks.length ? `, where the best are ${best}` : `: ${best}`;
    const text = `The judge leads to the best agent by the reference${ties}.${doubt} ${steadiness(board)}`;
    const isSteady = !doubt && board.sameInResamples >= 0.95 && board.records >= FEWEST_RECORDS;
    return { tone: isSteady ? "good" : "open", label: `Same pick: ${shown(judgePicks)}`, text };
  }
  const isCostly = isSure(loss.holmP);
  const cost = `${points(loss.difference)} of success, which ${isCostly ? "is a sure loss" : "may be chance once all the rivals are allowed for"}`;
  const tone = isCostly ? "bad" : "open";
  if (judgePicks.length > 1) {
    const tied = judgePicks.length === agents.length ? "all the agents" : shown(judgePicks);
    const text = `The judge cannot choose among ${tied}. The reference picks ${best}. Drawing lots costs ${cost}.`;
    return { tone, label: "No single pick", text };
  }
  const text = `The judge picks ${shown(judgePicks)}. The reference picks ${best}. Following the judge costs ${cost}.`;
  return { tone, label: "Different pick", text };
}

function steadiness({ sameInResamples, records }: Leaderboard): string {
  if (records < FEWEST_RECORDS) return `That rests on only ${count(records, "record")}.`;
  return `The two agree in ${percent(sameInResamples)} of resamples of these ${count(records, "record")}.`;
}

/** What the other figures say. */
export function detailsOf({ leaderboard, methods }: Ranking): string[] {
  const tau = "leftOut" in leaderboard ? undefined : leaderboard.tau;
  const order =
    tau && tau.value !== null
      ? [
          `Over the whole leaderboard, Kendall's tau is ${decimalWithInterval(tau)}, where 1 is the same order and 0 an unrelated one.`,
        ]
      : [];
  return [...order, ...taskByTask(methods), ...beforeTrying(methods)];
}

function taskByTask(methods: MethodRow[]): string[] {
  const rowOf = (name: Method | undefined): MethodRow | undefined => methods.find(({ method }) => method === name);
  const judge = rowOf("verdicts");
  const [baseline, best] = [rowOf(judge?.lift?.over), rowOf("reference")];
  if (!judge || !baseline || !best) return [];
  const standing = ["surely worse than", "not shown to beat", "surely better than"][signOf(judge) + 1];
  const chance = baseline.method === "constant" ? "taking any readable plan" : "a random pick";
  return [
    `Task by task, the plan that the judge likes best succeeds ${percentWithInterval(judge.success)} of the time. That is ${standing} ${chance} (${percent(baseline.success.value)}); the best possible is ${percent(best.success.value)}.`,
  ];
}

function beforeTrying(methods: MethodRow[]): string[] {
  const labels = ["Worse than a random pick", "Not shown to beat a random pick", "Better than a random pick"];
  return [1, 0, -1].flatMap((sign) => {
    const means = methods.flatMap((row) => (signOf(row) === sign ? (AS_MEANS[row.method] ?? []) : []));
    return means.length > 0 ? [`${labels[sign + 1]}, with no plan in hand: going by ${means.join("; by ")}.`] : [];
  });
}

function signOf({ lift }: MethodRow): number {
  return lift && isSure(lift.holmP) ? Math.sign(lift.difference.value) : 0;
}

export function warningsOf({ tasks, absent, leaks, failureBounds, leaderboard, agents }: Ranking): string[] {
  const absences = [...new Set(absent.map(({ reason }) => reason))].map((reason) => {
    const names = absent.filter((each) => each.reason === reason).map(({ method }) => `"${METHOD_NAMES[method]}"`);
    return `Not ranked by ${names.join(" or ")}. ${reason}`;
  });
  const shared = "leftOut" in leaderboard ? "" : ` The leaderboard is on the other ${leaderboard.tasks}.`;
  return [
    ...absences,
    failureBounds &&
      `Left out of every ranking, with a failed verdict: ${count(failureBounds.failed, "plan")}. The judge's gap on the task would be ${fixed(100 * failureBounds.gap.best, 1)} points had those verdicts all been right, and ${fixed(100 * failureBounds.gap.worst, 1)} had they all been wrong.${failureBounds.couldChangePick ? " They could change its overall pick." : ""}`,
    tasks.partial > 0 &&
      `Ranked among fewer than all ${agents.length} agents: ${count(tasks.partial, "task")}.${shared}`,
    tasks.unranked > 0 && `Left out, with fewer than two agents to choose from: ${count(tasks.unranked, "task")}.`,
    tasks.allFail > 0 && `Left out of NDCG and recall, since every agent fails: ${count(tasks.allFail, "task")}.`,
    leaks.tasks > 0 &&
      `Withheld where it repeats the task: ${count(leaks.examples, "usage example")}, on ${count(leaks.tasks, "task")}.`,
  ].filter((warning) => typeof warning === "string");
}
