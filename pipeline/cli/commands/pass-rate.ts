import { passRateReport } from "../../report/pass-rate/report.js";
import { kindOfSource, passRate } from "../../study/pass-rate/pass-rate.js";
import { estimateTraces } from "../../study/pass-rate/traces.js";
import { refuseOptions } from "../../study/refuse-options.js";
import type { Action } from "../command.js";
import { text } from "../flags/readers.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

export const passRateCommand: Action = async ([path = ""], { judge, rubric, column, ...flags }) => {
  const options = {
    ...flags,
    judge: judge && text(judge, "--judge"),
    rubric: rubric && text(rubric, "--rubric"),
    columns: column,
  };
  if (flags.dryRun) {
    if ((await kindOfSource(path, options)) !== "traces") refuseOptions(flags, ["dryRun"], "no call would be made");
    return printEstimate(await watched((watch) => estimateTraces(path, { ...options, ...watch })), flags);
  }
  const result = await watched((watch) => passRate(path, { ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(passRateReport(result), result);
  return exitCodeFor(result.pending);
};
