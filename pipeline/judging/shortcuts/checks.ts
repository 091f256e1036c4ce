import { wiresIn } from "../../records/arguments.js";
import { schemaProblems } from "../../records/tool-schema.js";
import type { JudgeView } from "../judge.js";

/** The first fault that a rule finds, as one sentence. */
export function firstFault({ calls, tools }: JudgeView): string | undefined {
  const [problem] = schemaProblems(calls, tools);
  if (problem) return problem.message;
  const ids = new Set<string>();
  const made = new Set<string>();
  for (const call of calls) {
    const wire = wiresIn(call.arguments).find(({ source }) => !ids.has(source));
    if (wire) return `${call.name} uses the output of ${wire.source}, which is not an earlier call.`;
    const key = JSON.stringify([call.name, call.arguments, call.output]);
    if (made.has(key)) return `${call.name} is repeated with the same arguments after it succeeded.`;
    if (call.error === undefined) made.add(key);
    ids.add(call.id);
  }
  return undefined;
}
