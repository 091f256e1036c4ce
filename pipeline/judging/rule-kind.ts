import { parseScale } from "../records/scale.js";
import { type JudgeView, NO_RUBRIC, type Verdict } from "./judge.js";
import type { JudgeKind } from "./judge-kind.js";

/** The kind of one real judge that has no model and no rubric, and that passes or fails a plan by `verdictOn`. */
export function ruleKind(name: string, spec: string, verdictOn: (view: JudgeView) => Verdict): JudgeKind {
  return {
    name,
    calls: "nothing",
    takesRubrics: false,
    matches: (given) => given === spec,
    resolve: () => ({}),
    build: (own) => [
      {
        name: own.name,
        rubric: NO_RUBRIC,
        scale: parseScale("pass/fail"),
        metrics: ["overall"],
        values: true,
        simulated: false,
        assess: async ({ view }) => verdictOn(view),
      },
    ],
  };
}
