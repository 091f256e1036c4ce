import { groupBy } from "../../records/group-by.js";
import { compareText } from "../../records/json.js";
import { itemOf, type Plan } from "../../records/plan.js";
import { hasGroundTruth, type TaskRecord } from "../../records/record.js";
import { isTop } from "../../records/scale.js";
import { type ReferenceName, scorePlan } from "../../scoring/references.js";
import type { Pair } from "./pairs.js";

/** A plan of an arm, and whether it did the task. */
export interface Attempt {
  plan: Plan;
  item: string;
  /** Undefined where its world or its provider broke, or nothing can tell. */
  passed: boolean | undefined;
  /** There was nothing for a judge to see. */
  isUnmade: boolean;
}

/** What says whether a plan did its task. */
export type SkillTruth = "verifier" | "positional" | "graph";

export function truthAmong(plans: Plan[], reference: ReferenceName): SkillTruth {
  if (plans.some(({ execution }) => execution)) return "verifier";
  return reference === "positional" ? reference : "graph";
}

/** By generator, in an order that does not depend on the given one. */
export function attemptsOf(plans: Plan[], records: TaskRecord[], truth: SkillTruth): Map<string, Attempt[]> {
  const recordOf = new Map(records.map((record) => [record.id, record]));
  const attempts = plans.map((plan) => {
    const record = recordOf.get(plan.record) as TaskRecord;
    const isUnmade = plan.status !== "ok" || (plan.calls.length === 0 && record.expected.length > 0 && !plan.messages);
    const canTell = truth === "verifier" ? plan.execution !== undefined : hasGroundTruth(record);
    // A provider's error says no more about the agent than a broken world does.
    const isKnown = canTell && plan.status !== "error" && plan.execution?.status !== "broken";
    return {
      plan,
      item: itemOf(plan),
      isUnmade,
      passed: isKnown ? !isUnmade && passes(plan, record, truth) : undefined,
    };
  });
  attempts.sort((a, b) => compareText(a.item, b.item));
  return groupBy(attempts, ({ plan }) => plan.generator);
}

function passes(plan: Plan, record: TaskRecord, truth: SkillTruth): boolean | undefined {
  if (truth === "verifier") return plan.execution?.status === "passed";
  const scores = scorePlan(truth, plan, record);
  return scores && Object.values(scores).every(isTop);
}

/** Joined on record, difficulty and trial. A plan whose partner is still pending is in no pair. */
export function pairUp(without: Attempt[], within: Attempt[]): Pair<Attempt>[] {
  const keyOf = ({ plan }: Attempt): string => itemOf({ ...plan, generator: "" });
  const partners = new Map(without.map((attempt) => [keyOf(attempt), attempt]));
  return within.flatMap((attempt) => {
    const partner = partners.get(keyOf(attempt));
    return partner ? { record: attempt.plan.record, without: partner, with: attempt } : [];
  });
}
