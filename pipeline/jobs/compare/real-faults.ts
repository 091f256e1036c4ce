import { UNEDITED } from "../../probes/harmless.js";
import { REAL_FAULT } from "../../records/labels/label.js";
import type { TaskRecord } from "../../records/record.js";
import { valueAt } from "../../stats/column.js";
import { isSure } from "../../stats/holm.js";
import { asGain, MEASURE_NAMES } from "../../table/measures.js";
import { pairedDifference } from "../../table/paired-difference.js";
import { having, referencedOf, type Selection, selectAll, where } from "../../table/select.js";
import { rounded } from "../../table/summarize.js";
import { realFaultsOf } from "../audit/real-faults.js";
import type { JudgeWithRubric } from "./contenders.js";
import type { Contest } from "./contest.js";
import type { Comparison } from "./result.js";

/**
 * Adds each contender's detection of real faults, which take no part in the contest. Planted faults only stand in for
 * them, so there is no winner if a rival is surely better on the labelled traces as they came.
 */
export function withRealFaults(comparison: Comparison, contest: Contest, records: TaskRecord[]): Comparison {
  const { leader, rivals, measure, condition, resamples } = contest;
  const { table } = leader;
  if (!table.columns.generator.values.includes(REAL_FAULT)) return comparison;
  const traces = where(having(referencedOf(selectAll(table)), "condition", condition), (verdict) =>
    [REAL_FAULT, UNEDITED].includes(valueAt(table.columns.generator, verdict)),
  );
  const own = ({ judge, rubric }: JudgeWithRubric): Selection =>
    where(having(traces, "judge", judge), (verdict) => valueAt(table.columns.rubric, verdict) === rubric);
  const contenders = comparison.contenders.map((row) => ({
    ...row,
    realFaults: rounded(realFaultsOf(own(row), records)),
  }));
  const better = rivals.find((rival) => {
    const { difference, p } = pairedDifference(own(rival), own(leader), { measure, resamples });
    return asGain(measure, difference.value ?? 0) > 0 && isSure(p);
  });
  if (!better) return { ...comparison, contenders };
  const reason = `No clear winner: ${leader.name} leads on planted cases, but ${better.name} is surely better in ${MEASURE_NAMES[measure]} on your labelled traces as they came.`;
  return { ...comparison, contenders, winner: null, reason, smallestDifference: null };
}
