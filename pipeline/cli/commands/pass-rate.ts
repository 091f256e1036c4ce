import { InputError } from "../../records/errors.js";
import { passRateReport } from "../../report/pass-rate/report.js";
import { passRate as findPassRate, kindOfSource } from "../../study/pass-rate/pass-rate.js";
import { estimateTraces } from "../../study/pass-rate/traces.js";
import { refuseOptions } from "../../study/refuse-options.js";
import type { Action } from "../command.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

export const passRate: Action = async ([path = ""], { judge, rubric, column, ...flags }) => {
  const options = { ...flags, judge: one(judge, "--judge"), rubric: one(rubric, "--rubric"), columns: column };
  if (flags.dryRun) {
    if ((await kindOfSource(path, options)) !== "traces") refuseOptions(flags, ["dryRun"], "no call would be made");
    return printEstimate(await watched((watch) => estimateTraces(path, { ...options, ...watch })), flags);
  }
  const result = await watched((watch) => findPassRate(path, { ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(passRateReport(result), result);
  return exitCodeFor(result.pending);
};

function one([first, ...others]: string[] = [], place: string): string | undefined {
  if (others.length > 0) throw new InputError("is given more than once", { place, fix: "Keep one." });
  return first;
}
