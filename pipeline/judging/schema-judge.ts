import { wiresIn } from "../records/arguments.js";
import type { Call } from "../records/plan.js";
import { schemaProblems } from "../records/tool-schema.js";
import type { JudgeKind } from "./judge-kind.js";
import { ruleKind } from "./rule-kind.js";

export const SCHEMA_JUDGE = "rules:schema";

/** It passes any plan that could be sent to the tools as it stands. */
export const schemaKind: JudgeKind = ruleKind("schema", SCHEMA_JUDGE, ({ calls, tools }) => {
  if (tools.length === 0) return { status: "error", problem: "The record has no tool schemas to check against." };
  const problems = [...schemaProblems(calls, tools).map(({ message }) => message), ...wiresWithoutSource(calls)];
  const reason = problems.join(" ") || "Every call fits its tool's schema.";
  return { status: "ok", scores: [{ metric: "overall", score: problems.length > 0 ? 0 : 1, reason }] };
});

function wiresWithoutSource(calls: Call[]): string[] {
  return calls.flatMap((call, index) =>
    wiresIn(call.arguments)
      .filter(({ source }) => !calls.slice(0, index).some((earlier) => earlier.id === source))
      .map(({ source }) => `${call.name} uses the output of ${source}, which is not an earlier call.`),
  );
}
