import { rmSync } from "node:fs";
import { join } from "node:path";
import { attemptsOf, type RankData } from "../../analysis/rank/attempts.js";
import { rankAgents } from "../../analysis/rank/rank-agents.js";
import type { Ranking, TaskRanking } from "../../analysis/rank/ranking.js";
import { count } from "../../analysis/wording.js";
import { writeJsonLines } from "../../formats/write-file.js";
import type { Condition } from "../../records/verdict.js";
import { rankReport } from "../../report/rank/report.js";
import { estimateGrid } from "../estimate-grid.js";
import type { GridJudge } from "../grid.js";
import { leftOutCause } from "../hearings.js";
import { type Presenter, withRun } from "../run.js";
import { defaultFolder, STORE_FILE } from "../run-folder.js";
import { withSession } from "../session.js";
import { shareOf } from "../share.js";
import type { CostEstimate } from "../tally.js";
import type { RankOptions, RankResult } from "./options.js";
import { type RankSetup, setUpRank } from "./setup.js";

const RANKINGS_FILE = "rankings.jsonl";

/** Ranks the agents whose plans are in the files, and finds whether a judge would choose as the reference does. */
export async function rank(paths: string | string[], options: RankOptions): Promise<RankResult> {
  const setup = await setUpRank([paths].flat(), options);
  return withRun(setup.loaded, options, async (run) => {
    await run.collect(setup.loaded);
    return run.publish(setup.loaded, rankPresenter(setup));
  });
}

/** What a ranking would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateRank(paths: string | string[], options: RankOptions): Promise<CostEstimate> {
  const { loaded, grid } = await setUpRank([paths].flat(), options);
  const path = join(options.out ?? defaultFolder(loaded.study.name), STORE_FILE);
  return withSession({ ...options, path, readOnly: true }, ({ asker }) =>
    estimateGrid(grid, shareOf(grid), asker.replay, options),
  );
}

function rankPresenter(setup: RankSetup): Presenter<RankResult> {
  return {
    present(facts, table, data): ReturnType<Presenter<RankResult>["present"]> {
      const owed = facts.summary.coverage?.pending;
      const made = owed?.plans || owed?.verdicts ? undefined : rankingOf({ table, ...data }, setup);
      const file = join(facts.out, RANKINGS_FILE);
      if (made) writeJsonLines(file, made.perTask, (line) => line);
      else rmSync(file, { force: true });
      const ranking = made?.ranking ?? null;
      const result = { ranking, ...facts, summary: { ...facts.summary, ranking } };
      return { result, report: rankReport(result) };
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
  const fromTraces = byGroundTruth ? data.records.filter(({ expectedFrom }) => expectedFrom === "trace").length : 0;
  const notes = [
    unknown > 0 &&
      `Taken as missing, not as failures: ${count(unknown, "plan")} lost to an error, or with no reference or no ground truth to show.`,
    byGroundTruth &&
      !values &&
      "The judge is not asked to check argument values, so here a plan with a wrong one still succeeds.",
    fromTraces > 0 &&
      `The ground truth of ${count(fromTraces, "record")} is one agent's own trace, which favours that agent. Prefer --reference recorded.`,
  ].filter((note) => typeof note === "string");
  const condition = grid.conditions[0] as Condition;
  return { ranking: { judge: name, simulated, condition, reference, ...figures, notes }, perTask };
}
