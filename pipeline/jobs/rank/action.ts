import { InputError } from "../../records/errors.js";
import type { Action } from "../../terminal/command.js";
import { printEstimate, printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import type { RankOptions } from "./options.js";
import { estimateRank, rank } from "./rank.js";
import { rankReport } from "./report.js";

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
