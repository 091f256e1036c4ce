import type { Plan } from "../records/plan.js";
import type { Reply } from "../records/reply.js";

/** Why nothing may be read from a generator's reply, or undefined if it is whole. */
export function failureOf({ ending, detail }: Reply): Pick<Plan, "status" | "problem"> | undefined {
  if (ending === "complete") return undefined;
  const problem = ending === "truncated" ? "The reply was cut off. Raise the generator's maxTokens." : detail;
  return { status: ending, problem };
}
