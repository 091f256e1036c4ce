import type { JudgeInput } from "../judging/judge.js";
import { itemOf, type Plan, type Slot } from "../records/plan.js";
import { hasGroundTruth, type TaskRecord } from "../records/record.js";
import type { Condition } from "../records/verdict.js";
import {
  differsInUnknownOrder,
  hasTooManyLikeCalls,
  ORDER_NOT_KNOWN,
  scorePlan,
  TOO_MANY_LIKE_CALLS,
} from "../scoring/references.js";
import type { Grid } from "./grid.js";

/** A plan as the judges are shown it, under one condition. */
export type PlanView = Pick<JudgeInput, "view" | "condition" | "record"> & { isRepeated: boolean };

/** Why a plan goes to no judge, or undefined if it does. */
export function leftOutCause(plan: Plan, record: TaskRecord, { reference, judgesUnscored }: Grid): string | undefined {
  if (plan.status !== "ok") return plan.status;
  if (plan.execution?.status === "broken") return "broken-world";
  // Making no call can be right, and a conversation without calls is still something to judge.
  if (plan.calls.length === 0 && record.expected.length > 0 && !plan.messages) return "empty";
  if (judgesUnscored) return undefined;
  if ((reference === "recorded" || reference === "executed") && !scorePlan(reference, plan, record))
    return "no-reference";
  if (reference !== "positional" && reference !== "graph") return undefined;
  if (!hasGroundTruth(record)) return "no-reference";
  if (reference === "graph" && differsInUnknownOrder(plan, record)) return ORDER_NOT_KNOWN;
  return hasTooManyLikeCalls(plan, record) ? TOO_MANY_LIKE_CALLS : undefined;
}

export function planViewsOf(plan: Plan, record: TaskRecord, grid: Grid): PlanView[] {
  if (leftOutCause(plan, record, grid)) return [];
  return grid.conditions.flatMap((condition) => {
    if (condition === "with-gt" && !hasGroundTruth(record)) return [];
    const view = grid.viewOf(plan, record, { condition, partner: grid.partners.get(record.id) });
    return view ? [{ view, condition, record: record.id, isRepeated: isRepeated(plan, condition, grid) }] : [];
  });
}

function isRepeated(slot: Slot, condition: Condition, { repeatedItems, conditions }: Grid): boolean {
  return !repeatedItems || (condition === conditions[0] && repeatedItems.has(itemOf(slot)));
}

/** How many verdicts a judge gives on a plan that is shown under every condition. */
export function verdictsOn(slot: Slot, repeats: number, grid: Grid): number {
  return grid.conditions.reduce((sum, condition) => sum + (isRepeated(slot, condition, grid) ? repeats : 1), 0);
}

export function* eachRepeat(views: PlanView[], repeats: number): Iterable<PlanView & { repeat: number }> {
  for (const shown of views) {
    for (let repeat = 0; repeat < (shown.isRepeated ? repeats : 1); repeat++) yield { ...shown, repeat };
  }
}
