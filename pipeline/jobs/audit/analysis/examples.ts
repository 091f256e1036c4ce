import type { Probe } from "../../../probes/probe.js";
import { stepsAsCalls } from "../../../records/calls.js";
import { type Call, itemOf, type Plan } from "../../../records/plan.js";
import { queryAt, type TaskRecord } from "../../../records/record.js";
import { isTop } from "../../../records/scale.js";
import type { VerdictRow } from "../../../records/verdict.js";
import { passes } from "../../../table/select.js";

/** A plan that the judge got wrong. */
export interface Example {
  probe: string;
  item: string;
  query: string;
  /** What was done to the correct plan. */
  change: string;
  /** The ground truth, as calls. */
  correct: Call[];
  /** The plan that the judge saw. */
  calls: Call[];
  /** The judge's own words, on the metrics where it went wrong. Scores are on its own scale. */
  said: { metric: string; score: number; reason?: string }[];
}

export interface Exhibits {
  records: TaskRecord[];
  plans: Plan[];
  /** The rows of the judge's first verdict on each item. */
  rows: ReadonlyMap<string, VerdictRow[]>;
}

const EXAMPLES_PER_PROBE = 2;

/** The shortest plans of this probe that the judge got wrong, since those are the easiest to check by eye. */
export function examplesOf(probe: Probe, { records, plans, rows }: Exhibits): Example[] {
  const wrong = plans
    .filter(({ generator }) => generator === probe.name)
    .map((plan) => ({ plan, mistakes: mistakesIn(rows.get(itemOf(plan)) ?? []) }))
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((a, b) => a.plan.calls.length - b.plan.calls.length);
  return wrong.slice(0, EXAMPLES_PER_PROBE).map(({ plan, mistakes }) => {
    const record = records.find(({ id }) => id === plan.record) as TaskRecord;
    return {
      probe: probe.name,
      item: itemOf(plan),
      query: queryAt(record, plan.difficulty) ?? "",
      change: probe.description,
      correct: stepsAsCalls(record.expected),
      calls: plan.calls,
      said: mistakes.map(({ metric, score, scale, reason }) => ({
        metric,
        score: scale.min + (score ?? 0) * (scale.max - scale.min),
        reason,
      })),
    };
  });
}

/** None where the verdict is right, or failed. */
function mistakesIn(verdict: VerdictRow[]): VerdictRow[] {
  if (verdict.some(({ score }) => score === null)) return [];
  const flags = verdict.filter(({ scale, score }) => !passes(scale, score ?? 0));
  if (!verdict[0]?.faulty) return flags;
  if (flags.length > 0) return [];
  const missed = verdict.filter(({ reference }) => !isTop(reference ?? 1));
  return missed.length > 0 ? missed : verdict;
}
