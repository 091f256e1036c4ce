import { INVALID_CALL } from "../models/providers/error-rules.js";
import type { Plan } from "../records/plan.js";
import type { Reply } from "../records/reply.js";

/** Why nothing may be read from a generator's reply, or undefined if it is whole. */
export function failureOf({ ending, detail }: Reply): Pick<Plan, "status" | "problem"> | undefined {
  if (ending === "complete") return undefined;
  if (ending === "error" && INVALID_CALL.test(detail ?? "")) {
    return { status: "unparseable", problem: `The model wrote a tool call that is not valid (${detail}).` };
  }
  const problem = ending === "truncated" ? "The reply was cut off. Raise the generator's maxTokens." : detail;
  return { status: ending, problem };
}
