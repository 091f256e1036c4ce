import { refuseOptions } from "../../engine/job-options.js";
import type { Action } from "../../terminal/command.js";
import { printEstimate, printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import type { PassRateOptions } from "./options.js";
import { kindOfSource, passRate } from "./pass-rate.js";
import { passRateReport } from "./report.js";
import { estimateTraces } from "./traces.js";

export const passRateCommand: Action<PassRateOptions> = async ([path = ""], flags) => {
  if (flags.dryRun) {
    if ((await kindOfSource(path, flags)) !== "traces") refuseOptions(flags, ["dryRun"], "no call would be made");
    return printEstimate(await watched((watch) => estimateTraces(path, { ...flags, ...watch })), flags);
  }
  const result = await watched((watch) => passRate(path, { ...flags, ...watch }));
  if (flags.json) printJson(result);
  else printReport(passRateReport(result), result);
  return exitCodeFor(result.pending);
};
