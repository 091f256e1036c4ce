import { gridReport } from "../../report/grid/report.js";
import { merge } from "../../study/merge/merge.js";
import type { Action } from "../command.js";
import { printJson, printReport } from "../print.js";
import { exitCodeFor, watched } from "../watch.js";

export const mergeCommand: Action<{ out: string }> = async (folders, { out, json }) => {
  const result = await watched((watch) => merge(folders, { out, ...watch }));
  if (json) printJson(result);
  else printReport(gridReport(result), result);
  return exitCodeFor(result.pending);
};
