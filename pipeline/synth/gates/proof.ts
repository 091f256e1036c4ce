import { isDeepStrictEqual } from "node:util";
import { readChoice, readWire, wiresIn } from "../../records/arguments.js";
import { type Goal, hasOptionalGoal, withoutOptionalGoals } from "../../records/goals.js";
import { inDependencyOrder } from "../../records/graph.js";
import type { Json } from "../../records/json.js";
import type { Step, TaskRecord, Tool } from "../../records/record.js";
import { defaultOf } from "../../records/schema-parts.js";
import { type Derivation, hasFewerCalls, isOutput, type Source, toolsOf } from "../../records/solving/derivation.js";
import { SEARCH_BOUND } from "../../records/solving/deriver.js";
import { searchPlans } from "../../records/solving/search.js";
import { type Finding, failIf, firstProblem, skip } from "./finding.js";

export function checkProof({ goals, tools, expected }: TaskRecord): Finding {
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

/** The derivation that each step of the ground truth is, by id. */
type Matches = Map<string, Derivation>;

/** How the ground truth differs from the one minimal plan. If it does not, none of its steps can be dropped. */
function differenceFrom(plan: Derivation[], steps: Step[]): string | undefined {
  const matches: Matches = new Map();
  const unused = new Set(plan);
  for (const step of inDependencyOrder(steps)) {
    const match = [...unused].find((derivation) => isSameCall(step, derivation, matches));
    if (match && unused.delete(match)) matches.set(step.id, match);
  }
  const unmatched = steps.filter((step) => !matches.has(step.id));
  if (unmatched.length === 0 && unused.size === 0) return firstProblem(steps, (step) => orderProblem(step, matches));

  const names = steps.map((step) => step.name);
  if (hasFewerCalls(toolsOf(plan), names)) {
    const spare = unmatched.find((step) => !toolsOf([...unused]).includes(step.name)) ?? unmatched[0];
    return `A needless step: the goals are met without ${spare?.id} (${spare?.name}), by [${describePlan(plan)}].`;
  }
  return `A different plan meets the goals: [${describePlan(plan)}].`;
}

/** The ground truth without its optional steps and the arguments that they feed. */
function requiredPart(steps: Step[]): Step[] {
  const optionalIds = new Set(steps.filter((step) => step.optional).map((step) => step.id));
  const isKept = ([, value]: [string, Json]): boolean => !wiresIn(value).some(({ source }) => optionalIds.has(source));
  return steps
    .filter((step) => !step.optional)
    .map((step) => {
      const args = Object.fromEntries(Object.entries(step.arguments).filter(isKept));
      return { ...step, arguments: args, dependsOn: wiresIn(args).map(({ source }) => source) };
    });
}

function isSameCall({ name, arguments: args }: Step, { tool, inputs }: Derivation, matches: Matches): boolean {
  if (name !== tool.name || ![...inputs.keys()].every((key) => Object.hasOwn(args, key))) return false;
  return Object.entries(args).every(([key, value]) => {
    const source = inputs.get(key);
    if (source) return isSameValue(value, source, matches);
    return readChoice(value)?.optional === true || isDeepStrictEqual(value, defaultOf(tool, key));
  });
}

function isSameValue(value: Json, source: Source, matches: Matches): boolean {
  const choice = readChoice(value);
  if (choice) return choice.values.some((allowed) => isSameValue(allowed, source, matches));
  if (!isOutput(source)) return isDeepStrictEqual(value, source.value);
  const wire = readWire(value);
  return wire !== undefined && matches.get(wire.source) === source.from && wire.path.join(".") === source.field;
}

/** An order that the goals do not call for would count against a correct plan. */
function orderProblem({ id, dependsOn }: Step, matches: Matches): string | undefined {
  const idle = dependsOn.find((other) => {
    const earlier = matches.get(other);
    return !earlier || !matches.get(id)?.steps.has(earlier);
  });
  return idle && `A different plan meets the goals: ${id} need not wait for ${idle}.`;
}

/** Such as `#1 get_incident(number: "INC1"); #2 page_team(team: #1.team)`. */
function describePlan(plan: Derivation[]): string {
  const label = (step: Derivation): string => `#${plan.indexOf(step) + 1}`;
  const calls = plan.map((step) => {
    const args = [...step.inputs].map(
      ([name, source]) =>
        `${name}: ${isOutput(source) ? `${label(source.from)}.${source.field}` : JSON.stringify(source.value)}`,
    );
    return `${label(step)} ${step.tool.name}(${args.join(", ")})`;
  });
  return calls.join("; ");
}
