import { packagePath } from "../../records/package-files.js";
import { gridReport } from "../../report/grid/report.js";
import { isFolder } from "../../study/analyze/read-verdicts.js";
import { estimateStudy } from "../../study/estimate-study.js";
import { refuseOptions } from "../../study/refuse-options.js";
import { type RunOptions, runStudy } from "../../study/run-study.js";
import type { Stage } from "../../study/share.js";
import type { Action } from "../command.js";
import { onlyErrors } from "../only-errors.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

/** Every stage, when none is named. */
export function runStage(stage?: Stage): Action<RunOptions> {
  return async ([study = ""], flags) => {
    if (stage === "report" && isFolder(study)) {
      refuseOptions(
        flags,
        ["limit", "baseUrl", "store", "reference", "assumeCorrect"],
        "a run folder holds its own study and replies",
      );
      return (await import("./analyze.js")).analyzeCommand([study], flags);
    }
    const options = { ...flags, stage };
    if (flags.dryRun)
      return printEstimate(await watched((watch) => estimateStudy(study, { ...options, ...watch })), flags);
    const result = await watched((watch) => runStudy(study, { ...options, ...watch }));
    if (flags.json) printJson(result);
    else printReport(gridReport(result), result);
    return exitCodeFor([...result.pending, ...onlyErrors(result.summary)]);
  };
}

export const demoCommand: Action<RunOptions> = (_operands, flags) =>
  runStage()([packagePath("data/studies/demo.yaml")], flags);
