import { refuseOptions } from "../../engine/job-options.js";
import { isFolder } from "../../engine/read-verdicts.js";
import type { Action } from "../../terminal/command.js";
import { analyzeCommand } from "../analyze/action.js";
import { runStage } from "../grid/action.js";
import type { RunOptions } from "../grid/run-study.js";

/** A study file goes through the grid's last stage, and a run folder is analyzed. */
export const reportCommand: Action<RunOptions> = async ([study = ""], flags) => {
  if (!isFolder(study)) return runStage("report")([study], flags);
  const reason = "a run folder holds its own study and replies";
  refuseOptions(flags, ["limit", "baseUrl", "store", "reference", "assumeCorrect"], reason);
  return analyzeCommand([study], flags);
};
