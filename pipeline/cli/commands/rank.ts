import { InputError } from "../../records/errors.js";
import { rankReport } from "../../report/rank/report.js";
import type { RankOptions } from "../../study/rank/options.js";
import { estimateRank, rank } from "../../study/rank/rank.js";
import type { Action } from "../command.js";
import { printJson, printReport } from "../print.js";
import { printEstimate } from "../print-estimate.js";
import { exitCodeFor, watched } from "../watch.js";

export const rankCommand: Action<RankOptions> = async (paths, { judge, ...flags }) => {
  if (judge === undefined) {
    throw new InputError("rank needs --judge", { fix: "For example: voirdire rank data/ --judge rules:schema" });
  }
  const options = { ...flags, judge };
  if (flags.dryRun) {
    return printEstimate(await watched((watch) => estimateRank(paths, { ...options, ...watch })), flags);
  }
  const result = await watched((watch) => rank(paths, { ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(rankReport(result), result);
  return exitCodeFor(result.pending);
};
