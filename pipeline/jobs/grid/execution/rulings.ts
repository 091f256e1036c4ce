import type { Scores } from "../../../records/metrics.js";
import { itemOf, type Plan } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { isTop } from "../../../records/scale.js";
import { scorePlan } from "../../../scoring/references.js";

export const COMPARED_REFERENCES = ["positional", "graph", "executed"] as const;
export type ComparedReference = (typeof COMPARED_REFERENCES)[number];

/** What each of the references makes of one plan. */
export interface Ruling extends Pick<Plan, "record" | "generator" | "difficulty" | "simulated"> {
  /** The plan's item. */
  id: string;
  /** Why a reference fails the plan. Undefined where it passes it. */
  objections: Record<ComparedReference, string | undefined>;
}

/** Undefined unless all three score the plan. */
export function rulingOn(plan: Plan, task: TaskRecord): Ruling | undefined {
  const { record, generator, difficulty, simulated, execution } = plan;
  if (!execution || execution.status === "broken") return undefined;
  const [positional, graph] = [scorePlan("positional", plan, task), scorePlan("graph", plan, task)];
  if (!positional || !graph) return undefined;
  const executed = execution.status === "failed" ? execution.reason : undefined;
  const objections = { positional: shortfall(positional), graph: shortfall(graph), executed };
  return { id: itemOf(plan), record, generator, difficulty, simulated, objections };
}

export function passes({ objections }: Ruling, reference: ComparedReference): boolean {
  return objections[reference] === undefined;
}

function shortfall(scores: Scores): string | undefined {
  const short = Object.entries(scores).filter(([, score]) => !isTop(score));
  return short.map(([metric, score]) => `${metric} ${score.toFixed(2)}`).join(", ") || undefined;
}
