import type { CostEstimate } from "../../engine/cost-estimate.js";
import { estimateRun } from "../../engine/dry-run.js";
import { checkJobOptions, refuseOptions } from "../../engine/job-options.js";
import { judgesStudy } from "../../engine/one-judge.js";
import type { RunResult } from "../../engine/result.js";
import { withRun } from "../../engine/run.js";
import { JOBS } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import type { LoadedStudy } from "../../engine/study.js";
import { readDataset } from "../../formats/dataset.js";
import { InputError } from "../../records/errors.js";
import { isSimulatedSpec } from "../../records/simulated-spec.js";
import { gridPresenter } from "../grid/run-study.js";
import type { PassRateOptions } from "./options.js";
import { judgesOf, refuseProbes } from "./source.js";

/** The name of the study, and so of its default folder. */
export const TRAFFIC_NAME = "traffic";

/** Asks each judge about every trace, and leaves a run folder that can be labelled. */
export function judgeTraces(loaded: LoadedStudy, path: string, options: PassRateOptions): Promise<RunResult> {
  return withRun(loaded, { ...options, claim: { job: { kind: JOBS.traffic }, inputs: [path] } }, async (run) =>
    run.publish(await run.collect(loaded), gridPresenter(loaded)),
  );
}

/** What judging some traces would take, less what is stored already. It makes no call and writes nothing. */
export async function estimateTraces(path: string, options: PassRateOptions): Promise<CostEstimate> {
  return estimateRun(await loadTraces(path, options), options);
}

export async function loadTraces(path: string, options: PassRateOptions): Promise<LoadedStudy> {
  checkJobOptions(options);
  const { condition = "without-gt" } = options;
  const judges = judgesOf(options);
  if (judges.length === 0) {
    throw new InputError("this is no run folder, so its traces have yet to be judged", {
      place: path,
      fix: "Name a judge with --judge.",
    });
  }
  if (condition !== "without-gt") refuseOptions(options, ["condition"], "traffic is judged without a ground truth");
  const study = judgesStudy({ ...options, judges }, { name: TRAFFIC_NAME, reference: "human" });

  const { records, plans } = await readDataset([path], {
    seed: study.seed,
    warn: surroundings(options).warn,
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
  if (judges.some(isSimulatedSpec) && plans.some(({ outcome }) => outcome === undefined)) {
    throw new InputError("a simulated judge works from the truth, and some of these traces have no outcome", {
      place: "--judge",
      fix: "Name a real judge.",
    });
  }
  return { study, records, plans };
}
