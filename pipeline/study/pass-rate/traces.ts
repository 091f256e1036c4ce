import { join } from "node:path";
import { readDataset } from "../../formats/dataset.js";
import { NO_RUBRIC } from "../../judging/judge.js";
import { InputError } from "../../records/errors.js";
import { estimateGrid } from "../estimate-grid.js";
import { buildGrid, buildJudges } from "../grid.js";
import { judgeEntryOf } from "../judge-options.js";
import { refuseOptions } from "../refuse-options.js";
import { resolveJudge } from "../resolve-models.js";
import { type RunResult, withRun } from "../run.js";
import { defaultFolder, STORE_FILE } from "../run-folder.js";
import { withStandIn } from "../run-labels.js";
import { gridPresenter } from "../run-study.js";
import { surroundings, withSession } from "../session.js";
import { shareOf } from "../share.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../study.js";
import type { CostEstimate } from "../tally.js";
import type { PassRateOptions } from "./options.js";
import { refuseProbes } from "./source.js";

const NAME = "traffic";

/** Asks a judge about every trace, and leaves a run folder that can be labelled. */
export async function judgeTraces(path: string, options: PassRateOptions): Promise<RunResult> {
  const loaded = await loadTraces(path, options);
  return withRun(loaded, options, async (run) => {
    await run.collect(loaded);
    return run.publish(loaded, gridPresenter(loaded));
  });
}

/** What judging some traces would take, less what is stored already. It makes no call and writes nothing. */
export async function estimateTraces(path: string, options: PassRateOptions): Promise<CostEstimate> {
  const grid = withStandIn(buildGrid(await loadTraces(path, options), surroundings(options).env));
  const store = join(options.out ?? defaultFolder(NAME), STORE_FILE);
  return withSession({ ...options, path: store, readOnly: true }, ({ asker }) =>
    estimateGrid(grid, shareOf(grid), asker.replay, options),
  );
}

async function loadTraces(path: string, options: PassRateOptions): Promise<LoadedStudy> {
  const { env, warn } = surroundings(options);
  const { judge: spec, rubric = "thorough", condition = "without-gt", seed = DEFAULT_SEED, limit } = options;
  if (spec === undefined) {
    throw new InputError("this is no run folder, so its traces have yet to be judged", {
      place: path,
      fix: "Name a judge with --judge.",
    });
  }
  if (condition !== "without-gt") refuseOptions(options, ["condition"], "traffic is judged without a ground truth");
  const context = { folder: ".", place: "--judge", env, conditions: [condition] };
  const judge = resolveJudge({ ...judgeEntryOf(spec, options), rubrics: [rubric] }, context);
  const study: Study = {
    name: NAME,
    seed,
    limit,
    generators: [],
    judges: [judge],
    conditions: [condition],
    reference: "human",
  };
  if (buildJudges(study, env)[0]?.rubric === NO_RUBRIC) refuseOptions(options, ["rubric"], "this judge takes none");

  const { records, plans } = await readDataset([path], {
    seed,
    warn,
    skipInvalid: options.skipInvalid,
    willScore: false,
  });
  if (plans.length === 0) {
    throw new InputError("there are records here, but no plans to judge", { place: path, fix: "Name your traces." });
  }
  refuseProbes(
    plans.map(({ generator }) => generator),
    path,
  );
  if (judge.kind === "simulated" && plans.some(({ outcome }) => outcome === undefined)) {
    throw new InputError("a simulated judge works from the truth, and some of these traces have no outcome", {
      place: "--judge",
      fix: "Name a real judge.",
    });
  }
  return { study, records, plans };
}
