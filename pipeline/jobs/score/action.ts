import type { ReferenceName } from "../../scoring/references.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";
import { printWarning } from "../../terminal/watch.js";
import { type ScoreOptions, scoreFiles } from "./score-files.js";

export const scoreCommand: Action<Omit<ScoreOptions, "reference"> & { reference: ReferenceName }> = async (
  paths,
  flags,
) => {
  if (flags.reference === "human") return (await import("./by-labels.js")).scoreByLabels(paths, flags);
  const lines = await scoreFiles(paths, { ...flags, onWarning: printWarning });
  for (const line of lines) console.log(JSON.stringify(line));
  return EXIT.done;
};
