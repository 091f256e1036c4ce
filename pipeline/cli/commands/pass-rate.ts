import { passRateReport } from "../../report/pass-rate/report.js";
import type { PassRateOptions } from "../../study/pass-rate/options.js";
import { kindOfSource, passRate } from "../../study/pass-rate/pass-rate.js";
import { estimateTraces } from "../../study/pass-rate/traces.js";
import { refuseOptions } from "../../study/refuse-options.js";
import type { Action } from "../command.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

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
