import type { Action } from "../../terminal/command.js";
import { printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import { gridReport } from "../grid/report.js";
import { merge } from "./merge.js";

export const mergeCommand: Action<{ out: string }> = async (folders, { out, json }) => {
  const result = await watched((watch) => merge(folders, { out, ...watch }));
  if (json) printJson(result);
  else printReport(gridReport(result), result);
  return exitCodeFor(result.pending);
};
