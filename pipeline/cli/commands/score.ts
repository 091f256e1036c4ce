import type { ReferenceName } from "../../scoring/references.js";
import { type ScoreOptions, scoreFiles } from "../../study/score-files.js";
import type { Action } from "../command.js";
import { EXIT } from "../exit-codes.js";
import { printWarning } from "../watch.js";

export const scoreCommand: Action<Omit<ScoreOptions, "reference"> & { reference: ReferenceName }> = async (
  paths,
  flags,
) => {
  if (flags.reference === "human") return (await import("./score-by-labels.js")).scoreByLabels(paths, flags);
  const lines = await scoreFiles(paths, { ...flags, onWarning: printWarning });
  for (const line of lines) console.log(JSON.stringify(line));
  return EXIT.done;
};
