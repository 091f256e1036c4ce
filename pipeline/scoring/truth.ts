import { PLAN_METRICS, type Scores, STRUCTURAL_METRICS } from "../records/metrics.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { isTop } from "../records/scale.js";
import { differsInUnknownOrder, type ReferenceName, scorePlan } from "./references.js";

/** What a judge's verdict on a plan is held to. */
export interface Truth {
  scores: Scores;
  faulty: boolean;
  /** Set where its only fault is an order that nothing shows to be needed, so that it may well be correct. */
  isInDoubt?: boolean;
  /** Set where the reference says whether the plan worked, and nothing of what was wrong with it. */
  isOutcome?: boolean;
}

export interface TruthOptions {
  reference: ReferenceName;
  /** Whether the judge was asked to check argument values. */
  values: boolean;
}

export function truthOf(plan: Plan, record: TaskRecord, { reference, values }: TruthOptions): Truth | undefined {
  const named = scorePlan(reference, plan, record);
  if (!named) return undefined;
  if (named.overall !== undefined) return outcomeTruth(named.overall);

  // `positional` marks down a harmless reordering, so it cannot say whether a plan is faulty.
  const graph = scorePlan("graph", plan, record);
  if (!graph || (reference === "graph" && differsInUnknownOrder(plan, record))) return undefined;
  const scores = { ...graph, ...named };
  const counted = values ? PLAN_METRICS : STRUCTURAL_METRICS;
  return {
    scores: { ...scores, overall: counted.every((metric) => isTop(scores[metric] ?? 0)) ? 1 : 0 },
    faulty: !counted.every((metric) => isTop(graph[metric] ?? 0)),
    ...(differsInUnknownOrder(plan, record) && (!values || isTop(graph.argument_values ?? 0)) && { isInDoubt: true }),
  };
}

/** What a simulated judge works from. Plans are judged before they are labelled, so labels cannot serve. */
export function simulatedTruthOf(plan: Plan, record: TaskRecord, options: TruthOptions): Truth | undefined {
  // An unchecked trace has no outcome, and a simulated judge sees nothing wrong with it.
  if (options.reference === "recorded") return outcomeTruth(plan.outcome ?? 1);
  if (options.reference !== "human") return truthOf(plan, record, options);
  return truthOf(plan, record, { ...options, reference: "graph" }) ?? outcomeTruth(plan.outcome ?? 1);
}

function outcomeTruth(overall: number): Truth {
  return { scores: { overall }, faulty: !isTop(overall), isOutcome: true };
}
