import { parseScale } from "../records/scale.js";
import { type Judge, NO_RUBRIC, type Verdict } from "./judge.js";
import type { JudgeKind } from "./judge-kind.js";
import { firstFault } from "./shortcuts/checks.js";

export const SHORTCUTS_JUDGE = "rules:shortcuts";

export const shortcutsKind: JudgeKind = {
  name: "shortcuts",
  calls: "nothing",
  takesRubrics: false,
  matches: (spec) => spec === SHORTCUTS_JUDGE,
  resolve: () => ({}),
  build: ({ name }) => [shortcutsJudge(name)],
};

/** A real judge with no model: it has only schemas, string matching and word overlap, and always gives a verdict. */
function shortcutsJudge(name: string): Judge {
  return {
    name,
    rubric: NO_RUBRIC,
    scale: parseScale("pass/fail"),
    metrics: ["overall"],
    values: true,
    simulated: false,
    async assess({ view }): Promise<Verdict> {
      const fault = firstFault(view);
      const reason = fault ?? "No rule found a fault.";
      return { status: "ok", scores: [{ metric: "overall", score: fault ? 0 : 1, reason }] };
    },
  };
}
