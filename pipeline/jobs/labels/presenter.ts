import type { RunResult } from "../../engine/result.js";
import type { Presenter } from "../../engine/run.js";
import { compareWithLabels } from "./analysis/human.js";
import { withHumanLabels } from "./report/human.js";

/** Any job's presenter, with `human` in its summary and a section in its report when the run has labels. */
export function withLabels<Result extends RunResult>(presenter: Presenter<Result>): Presenter<Result> {
  return {
    ...presenter,
    present(run, table, data): ReturnType<Presenter<Result>["present"]> {
      const human = data.labelled && { human: compareWithLabels(data.labelled, run.summary.seed) };
      const presented = presenter.present({ ...run, summary: { ...run.summary, ...human } }, table, data);
      // A stored result brings the summary that it had before the latest labels.
      const summary = { ...presented.result.summary, ...human };
      const report = withHumanLabels(presented.report, summary);
      return { ...presented, result: { ...presented.result, summary }, report };
    },
  };
}
