import { refuseOptions } from "../../engine/job-options.js";
import { InputError } from "../../records/errors.js";
import { humanScores } from "../../records/labels/label.js";
import type { ReferenceName } from "../../scoring/references.js";
import { openLabelLog } from "../../store/labels.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";
import { printWarning } from "../../terminal/watch.js";
import { Labelling } from "../labels/labelling.js";
import { readRunToLabel } from "../labels/run-to-label.js";
import { type ScoreOptions, scoreFiles } from "./score-files.js";

export const scoreCommand: Action<Omit<ScoreOptions, "reference"> & { reference: ReferenceName }> = async (
  paths,
  flags,
) => {
  if (flags.reference === "human") return scoreByLabels(paths, flags);
  const lines = await scoreFiles(paths, { ...flags, onWarning: printWarning });
  for (const line of lines) console.log(JSON.stringify(line));
  return EXIT.done;
};

/** `score RUN --reference human`: each plan's majority label. */
const scoreByLabels: Action<{ limit: number; seed: number }> = async ([folder = "", ...others], flags) => {
  if (others.length > 0) throw new InputError("labels belong to one run", { fix: "Name its folder alone." });
  refuseOptions(flags, ["limit", "seed"], "a run folder has chosen its records");
  const run = await readRunToLabel(folder);
  const log = await openLabelLog(run.store);
  try {
    const scoresOf = humanScores(new Labelling(run.plans, log).current().labels);
    for (const [item, { plan }] of run.plans) {
      const { record, generator, difficulty, simulated } = plan;
      const scores = scoresOf.get(item) ?? null;
      const status = scores ? "ok" : "no-reference";
      console.log(JSON.stringify({ item, record, generator, difficulty, status, scores, simulated }));
    }
    return EXIT.done;
  } finally {
    log.close();
  }
};
