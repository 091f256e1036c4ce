import type { Judge, JudgeInput, ValidVerdict, Verdict } from "../judging/judge.js";
import type { Metric } from "../records/metrics.js";
import { itemOf, type Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { toUnit } from "../records/scale.js";
import type { VerdictRow } from "../records/verdict.js";
import type { Truth } from "../scoring/truth.js";

export interface VerdictContext {
  plan: Plan;
  record: TaskRecord;
  /** Undefined for a plan that has no reference. */
  truth: Truth | undefined;
  judge: Judge;
  input: Pick<JudgeInput, "condition" | "repeat">;
}

/** A verdict beside its reference, as a row for each metric. */
export function rowsOf(verdict: Verdict, { plan, record, truth, judge, input }: VerdictContext): VerdictRow[] {
  const item = itemOf(plan);
  const valid = verdict.status === "ok" ? verdict : undefined;
  const row = (metric: Metric, score: number | null, reason: string | undefined): VerdictRow => ({
    item,
    record: record.id,
    generator: plan.generator,
    difficulty: plan.difficulty,
    topology: record.topology,
    judge: judge.name,
    rubric: judge.rubric,
    condition: input.condition,
    repeat: input.repeat,
    metric,
    status: verdict.status,
    score,
    reference: truth ? (truth.scores[metric] ?? truth.scores.overall ?? 0) : null,
    scale: judge.scale,
    faulty: truth?.isInDoubt ? "unknown" : truth?.faulty,
    samplingWeight: record.labelled?.weight,
    confidence: valid?.confidence,
    repaired: valid?.repaired || undefined,
    simulatedJudge: judge.simulated || undefined,
    simulatedGenerator: plan.simulated || undefined,
    reason,
  });
  if (verdict.status !== "ok") {
    const metrics: Metric[] = truth?.isOutcome ? ["overall"] : judge.metrics;
    return metrics.map((metric) => row(metric, null, verdict.problem));
  }
  const scores = truth?.isOutcome ? [asOverall(verdict.scores)] : verdict.scores;
  return scores.map(({ metric, score, reason }) => row(metric, toUnit(judge.scale, score), reason));
}

/** A failed plan may be right in every metric but one, so only a verdict's lowest score can be held to an outcome. */
function asOverall(scores: ValidVerdict["scores"]): ValidVerdict["scores"][number] {
  return { ...scores.reduce((lowest, next) => (next.score < lowest.score ? next : lowest)), metric: "overall" };
}
