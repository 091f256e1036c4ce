import type { Scores } from "../records/metrics.js";
import type { Plan } from "../records/plan.js";
import { hasGroundTruth, type TaskRecord } from "../records/record.js";
import { scoreGraph } from "./graph.js";
import { scorePositional } from "./positional.js";

export const REFERENCE_NAMES = ["positional", "graph", "executed", "recorded", "human"] as const;

export type ReferenceName = (typeof REFERENCE_NAMES)[number];

type Reference = (plan: Plan, record: TaskRecord) => Scores | undefined;

const REFERENCES: Record<ReferenceName, Reference> = {
  positional: (plan, record) => (canCompare(plan, record) ? scorePositional(plan.calls, record) : undefined),
  graph: (plan, record) => (canCompare(plan, record) ? graphScoresOf(plan, record) : undefined),
  executed: ({ execution }) =>
    execution && execution.status !== "broken" ? { overall: Number(execution.status === "passed") } : undefined,
  recorded: ({ outcome }) => (outcome === undefined ? undefined : { overall: outcome }),
  // Labels are kept in a run folder, and are laid over its verdicts.
  human: () => undefined,
};

/** Undefined when the reference cannot say: no plan, no ground truth, no sure pairing, no working world, or no outcome. */
export function scorePlan(reference: ReferenceName, plan: Plan, record: TaskRecord): Scores | undefined {
  return REFERENCES[reference](plan, record);
}

/** Why a plan has no `graph` score, though it has a ground truth. */
export const TOO_MANY_LIKE_CALLS = "too-many-like-calls";

export function hasTooManyLikeCalls(plan: Plan, record: TaskRecord): boolean {
  return canCompare(plan, record) && !graphScoresOf(plan, record);
}

/** A run asks several times about each plan, and a search that reaches its limit takes a second or so. */
const searched = new WeakMap<Plan, { record: TaskRecord; scores: Scores | undefined }>();

function graphScoresOf(plan: Plan, record: TaskRecord): Scores | undefined {
  if (searched.get(plan)?.record !== record) searched.set(plan, { record, scores: scoreGraph(plan.calls, record) });
  return searched.get(plan)?.scores;
}

function canCompare(plan: Plan, record: TaskRecord): boolean {
  return plan.status === "ok" && hasGroundTruth(record);
}
