import type { CostEstimate } from "../../engine/cost-estimate.js";
import { estimateRun } from "../../engine/dry-run.js";
import type { GridJudge } from "../../engine/grid.js";
import { leftOutCause } from "../../engine/plan-views.js";
import { onlyErrors } from "../../engine/result.js";
import { type Presenter, withRun } from "../../engine/run.js";
import { JOBS, RANKINGS_FILE } from "../../engine/run-folder.js";
import { FORMAT_VERSION } from "../../records/package-files.js";
import { count } from "../../records/phrases.js";
import type { Condition } from "../../records/verdict.js";
import { withLabels } from "../labels/presenter.js";
import { attemptsOf, type RankData } from "./analysis/attempts.js";
import { rankAgents } from "./analysis/rank-agents.js";
import type { Ranking, TaskRanking } from "./analysis/ranking.js";
import type { RankOptions, RankResult } from "./options.js";
import { rankReport } from "./report.js";
import { type RankSetup, setUpRank } from "./setup.js";

/** Ranks the agents whose plans are in the files, and finds whether a judge would choose as the reference does. */
export async function rank(paths: string | string[], options: RankOptions): Promise<RankResult> {
  const setup = await setUpRank([paths].flat(), options);
  const claim = { job: { kind: JOBS.ranking }, inputs: [paths].flat(), files: [RANKINGS_FILE] };
  return withRun(setup.loaded, { ...options, claim }, async (run) =>
    run.publish(await run.collect(setup.loaded), withLabels(rankPresenter(setup))),
  );
}

/** What a ranking would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateRank(paths: string | string[], options: RankOptions): Promise<CostEstimate> {
  const { loaded } = await setUpRank([paths].flat(), options);
  return estimateRun(loaded, options);
}

function rankPresenter(setup: RankSetup): Presenter<RankResult> {
  return {
    present(facts, table, data): ReturnType<Presenter<RankResult>["present"]> {
      const owed = facts.summary.coverage?.pending;
      const made = owed?.plans || owed?.verdicts ? undefined : rankingOf({ table, ...data }, setup);
      const lines = made?.perTask.map((task) => ({ formatVersion: FORMAT_VERSION, ...task })) ?? null;
      const ranking = made?.ranking ?? null;
      const pending = [...facts.pending, ...onlyErrors(facts.summary)];
      const result = { ranking, ...facts, pending, summary: { ...facts.summary, ranking } };
      return { result, report: rankReport(result), keepsResult: true, files: { [RANKINGS_FILE]: lines } };
    },
  };
}

function rankingOf(data: RankData, { grid, settings }: RankSetup): { ranking: Ranking; perTask: TaskRanking[] } {
  const { reference } = grid;
  const { name, simulated, values } = grid.judges[0] as GridJudge;
  const attempts = attemptsOf(data, {
    reference,
    values,
    leftOutCause: (plan, record) => leftOutCause(plan, record, grid),
  });
  const { figures, perTask } = rankAgents(attempts, settings);
  const unknown = data.plans.length - attempts.length;
  const byGroundTruth = reference === "graph" || reference === "positional";
  const [fromTraces = 0, fromActions = 0] = ["trace", "actions"].map((source) =>
    byGroundTruth ? data.records.filter(({ expectedFrom }) => expectedFrom === source).length : 0,
  );
  const notes = [
    unknown > 0 &&
      `Taken as missing, not as failures: ${count(unknown, "plan")} lost to an error, read from an incomplete trace, or with no reference or no ground truth to show.`,
    byGroundTruth &&
      !values &&
      "The judge is not asked to check argument values, so here a plan with a wrong one still succeeds.",
    fromTraces > 0 &&
      `The ground truth of ${count(fromTraces, "record")} is one agent's own trace, which favours that agent. Prefer --reference recorded.`,
    fromActions > 0 &&
      `The ground truth of ${count(fromActions, "record")} is a list of actions, against which a needed lookup may count as an extra call. Prefer --reference recorded.`,
  ].filter((note) => typeof note === "string");
  const condition = grid.conditions[0] as Condition;
  return { ranking: { judge: name, simulated, condition, reference, ...figures, notes }, perTask };
}
