import type { Goal } from "../goals.js";
import type { Tool } from "../record.js";
import { type Derivation, hasFewerCalls, isWithin, readNeeds, toolsOf } from "./derivation.js";
import { BoundReached, Budget, Deriver } from "./deriver.js";

export interface Solution {
  /** Each after those that it uses. */
  steps: Derivation[];
  /** The step that reaches each goal, in the goals' order. */
  ends: Derivation[];
}

type SearchResult =
  { found: "plans"; minimal: [Solution, ...Solution[]] } | { found: "none"; unreached: string } | { found: "too-many" };

/** More minimal plans than this are not listed: goals that allow so many fix nothing. */
const MOST_PLANS = 32;

/** The minimal plans that meet every goal, the smallest first. It never sees the ground truth. */
export function searchPlans(goals: Goal[], tools: Tool[]): SearchResult {
  try {
    return search(goals, tools, new Budget());
  } catch (error) {
    if (error instanceof BoundReached) return { found: "too-many" };
    throw error;
  }
}

function search(goals: Goal[], tools: Tool[], budget: Budget): SearchResult {
  const { top, all } = readNeeds(goals);
  const deriver = new Deriver(tools, all, budget);
  const waysByGoal = top.map((need) => deriver.waysTo(need));
  const unreached = top.find((_, index) => waysByGoal[index]?.length === 0);
  if (unreached) return { found: "none", unreached: unreached.reach };

  const choices = waysByGoal.map((ways) => withoutDetours(ways, waysByGoal));
  const plans = budget.combine(choices).map((ends): Solution => ({ steps: [...stepsOf(ends)], ends }));
  // The smallest plan is minimal, and so is the smallest of those that do not include one found before.
  const [smallest = { steps: [], ends: [] }, ...others] = plans.sort((a, b) => bySize(a.steps, b.steps));
  const minimal: [Solution, ...Solution[]] = [smallest];
  for (const other of others) {
    if (minimal.length < MOST_PLANS && !minimal.some(({ steps }) => isWithin(steps, other.steps))) minimal.push(other);
  }
  return { found: "plans", minimal };
}

/**
 * Drops each way to a goal that its shortest way beats whatever the other goals choose, so that their choices do not
 * multiply. A step that another goal might share could cost nothing, so it is not held against a way.
 */
function withoutDetours(ways: Derivation[], waysByGoal: Derivation[][]): Derivation[] {
  if (ways.length === 1) return ways;
  const shared = stepsOf(waysByGoal.filter((others) => others !== ways).flat());
  const shortest = ways.reduce((best, way) => (way.steps.size < best.steps.size ? way : best));
  return ways.filter((way) => {
    const added = [...shortest.steps].filter((step) => !way.steps.has(step));
    const saved = [...way.steps].filter((step) => !shortest.steps.has(step) && !shared.has(step));
    return !hasFewerCalls(toolsOf(added), toolsOf(saved));
  });
}

function stepsOf(derivations: Derivation[]): Set<Derivation> {
  return new Set(derivations.flatMap((derivation) => [...derivation.steps]));
}

function bySize(plan: Derivation[], other: Derivation[]): number {
  return plan.length - other.length || argumentCount(plan) - argumentCount(other);
}

function argumentCount(plan: Derivation[]): number {
  return plan.reduce((count, step) => count + step.inputs.size, 0);
}
