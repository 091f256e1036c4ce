import { compareReport } from "../../report/compare/report.js";
import { estimateComparison, compare as runComparison } from "../../study/compare/compare.js";
import type { Action } from "../command.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

export const compare: Action = async ([source], { judge, rubric, ...flags }) => {
  const options = { ...flags, source, judges: judge, rubrics: rubric };
  if (flags.dryRun) return printEstimate(await watched((watch) => estimateComparison({ ...options, ...watch })), flags);
  const result = await watched((watch) => runComparison({ ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(compareReport(result), result);
  return exitCodeFor(result.pending);
};
