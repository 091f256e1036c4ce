import { refuseOptions } from "../../engine/job-options.js";
import { InputError } from "../../records/errors.js";
import { humanScores } from "../../records/labels/label.js";
import { openLabelLog } from "../../store/labels.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";
import { Desk } from "../labels/desk.js";
import { readRunToLabel } from "../labels/run-to-label.js";

/** `score RUN --reference human`: each plan's majority label. */
export const scoreByLabels: Action<{ limit: number; seed: number }> = async ([folder = "", ...others], flags) => {
  if (others.length > 0) throw new InputError("labels belong to one run", { fix: "Name its folder alone." });
  refuseOptions(flags, ["limit", "seed"], "a run folder has chosen its records");
  const run = await readRunToLabel(folder);
  const log = await openLabelLog(run.store);
  try {
    const scoresOf = humanScores(new Desk(run.plans, log).current().labels);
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
