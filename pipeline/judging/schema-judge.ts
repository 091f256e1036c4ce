import { wiresIn } from "../records/arguments.js";
import type { Call } from "../records/plan.js";
import { parseScale } from "../records/scale.js";
import { schemaProblems } from "../records/tool-schema.js";
import { type Judge, NO_RUBRIC, type Verdict } from "./judge.js";
import type { JudgeKind } from "./judge-kind.js";

export const SCHEMA_JUDGE = "rules:schema";

export const schemaKind: JudgeKind = {
  name: "schema",
  calls: "nothing",
  takesRubrics: false,
  matches: (spec) => spec === SCHEMA_JUDGE,
  resolve: () => ({}),
  build: ({ name }) => [schemaJudge(name)],
};

/** A real judge with no model: it passes any plan that could be sent to the tools as it stands. */
function schemaJudge(name: string): Judge {
  return {
    name,
    rubric: NO_RUBRIC,
    scale: parseScale("pass/fail"),
    metrics: ["overall"],
    values: true,
    simulated: false,
    async assess({ view: { calls, tools } }): Promise<Verdict> {
      if (tools.length === 0) return { status: "error", problem: "The record has no tool schemas to check against." };
      const problems = [...schemaProblems(calls, tools).map(({ message }) => message), ...wiresWithoutSource(calls)];
      const reason = problems.join(" ") || "Every call fits its tool's schema.";
      return { status: "ok", scores: [{ metric: "overall", score: problems.length > 0 ? 0 : 1, reason }] };
    },
  };
}

function wiresWithoutSource(calls: Call[]): string[] {
  return calls.flatMap((call, index) =>
    wiresIn(call.arguments)
      .filter(({ source }) => !calls.slice(0, index).some((earlier) => earlier.id === source))
      .map(({ source }) => `${call.name} uses the output of ${source}, which is not an earlier call.`),
  );
}
