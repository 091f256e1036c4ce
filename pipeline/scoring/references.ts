import { InputError } from "../records/errors.js";
import type { Scores } from "../records/metrics.js";
import type { Plan } from "../records/plan.js";
import { hasGroundTruth, type TaskRecord } from "../records/record.js";
import { scoreGraph } from "./graph.js";
import { scorePositional } from "./positional.js";

export const REFERENCE_NAMES = ["positional", "graph", "executed", "recorded", "human"] as const;

/** Lets a plan go to the judges before it has a human label. Its scores are never reported as the labels'. */
export const STAND_IN = "stand-in";

export type ReferenceName = (typeof REFERENCE_NAMES)[number] | typeof STAND_IN;

type Reference = (plan: Plan, record: TaskRecord, onLimit?: () => void) => Scores | undefined;

const REFERENCES: Record<ReferenceName, Reference> = {
  positional: (plan, record) => (canCompare(plan, record) ? scorePositional(plan.calls, record) : undefined),
  graph: (plan, record, onLimit) => (canCompare(plan, record) ? scoreGraph(plan.calls, record, onLimit) : undefined),
  executed: ({ execution }) =>
    execution && execution.status !== "broken" ? { overall: Number(execution.status === "passed") } : undefined,
  recorded: ({ outcome }) => (outcome === undefined ? undefined : { overall: outcome }),
  human: () => {
    throw new InputError("human labels are kept in a run folder", {
      fix: 'Use "voirdire score RUN --reference human".',
    });
  },
  [STAND_IN]: (plan, record) => scorePlan("graph", plan, record) ?? { overall: plan.outcome ?? 1 },
};

/** Undefined when the reference has nothing to go on: no plan, no ground truth, no working world, or no outcome. */
export function scorePlan(
  reference: ReferenceName,
  plan: Plan,
  record: TaskRecord,
  onLimit?: () => void,
): Scores | undefined {
  return REFERENCES[reference](plan, record, onLimit);
}

function canCompare(plan: Plan, record: TaskRecord): boolean {
  return plan.status === "ok" && hasGroundTruth(record);
}
