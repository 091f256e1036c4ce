import { type Goal, hasOptionalGoal, withoutOptionalGoals } from "../../records/goals.js";
import type { Step, TaskRecord, Tool } from "../../records/record.js";
import { SEARCH_BOUND } from "../../records/solving/deriver.js";
import { searchPlans } from "../../records/solving/search.js";
import { type Finding, failIf, type Gate, skip } from "./gate.js";
import { differenceFrom, requiredPart } from "./proof/compare.js";
import { describePlan } from "./proof/describe.js";

export const proofGate: Gate = {
  name: "proof",
  description:
    "A search of the offered tools finds exactly one minimal plan for the goals, and it is the ground truth.",
  check: checkProof,
};

function checkProof({ goals, tools, expected }: TaskRecord): Finding {
  if (!goals) return skip("It has no goals.");
  const unknown = tools.find((tool) => !tool.effects);
  if (unknown) return failIf(`No proof: ${unknown.name} has no effects, so a plan that uses it cannot be ruled out.`);

  const problem = proofProblem(goals, tools, expected);
  if (problem || !(goals.some(hasOptionalGoal) || expected.some((step) => step.optional))) return failIf(problem);
  const bareProblem = proofProblem(withoutOptionalGoals(goals), tools, requiredPart(expected));
  return failIf(bareProblem && `${bareProblem} This is with all that is optional left out.`);
}

function proofProblem(goals: Goal[], tools: Tool[], steps: Step[]): string | undefined {
  const result = searchPlans(goals, tools);
  switch (result.found) {
    case "too-many":
      return `No proof: the search stopped at its bound of ${SEARCH_BOUND} tries.`;
    case "none":
      return `No plan reaches the goal "${result.unreached}".`;
    case "plans": {
      const [plan, rival] = result.minimal;
      if (!rival) return differenceFrom(plan.steps, steps);
      return `Two plans meet the goals: [${describePlan(plan.steps)}] and [${describePlan(rival.steps)}].`;
    }
  }
}
