import type { Stage } from "../../engine/share.js";
import type { Action } from "../../terminal/command.js";
import { printEstimate, printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import { gridReport } from "./report.js";
import { estimateStudy, type RunOptions, runStudy } from "./run-study.js";

/** Every stage, when none is named. */
export function runStage(stage?: Stage): Action<RunOptions> {
  return async ([study = ""], flags) => {
    const options = { ...flags, stage };
    if (flags.dryRun)
      return printEstimate(await watched((watch) => estimateStudy(study, { ...options, ...watch })), flags);
    const result = await watched((watch) => runStudy(study, { ...options, ...watch }));
    if (flags.json) printJson(result);
    else printReport(gridReport(result), result);
    return exitCodeFor(result.pending);
  };
}
