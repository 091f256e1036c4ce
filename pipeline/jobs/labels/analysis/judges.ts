import { valueAt } from "../../../stats/column.js";
import type { RowKey } from "../../../table/groups.js";
import { groupBy, isFlagged, isValid, scaleOf, selectAll, where } from "../../../table/select.js";
import type { Bounds } from "../../../table/summary.js";
import type { VerdictTable } from "../../../table/verdict-table.js";
import { humanFails, type LabelledPlan } from "./labelled-plans.js";
import { against, agreement, type Match, matchOf, type Rater } from "./match.js";
import { type Design, weigh } from "./weighted.js";

/** A judge under one rubric and condition, on the labelled plans. */
export interface JudgeAnswers extends RowKey {
  simulated: boolean;
  fails: Rater<LabelledPlan>;
  wasAsked(plan: LabelledPlan): boolean;
}

export interface JudgeMatch extends RowKey, Match {
  simulated: boolean;
  /** Plans with a majority on which every verdict failed. */
  failed: number;
  /** Agreement, had those verdicts all been wrong or all been right. */
  failureBounds?: Bounds;
}

export function answersOf(table: VerdictTable, plans: LabelledPlan[]): JudgeAnswers[] {
  const items = new Set(plans.map(({ item }) => item));
  const onLabelled = where(selectAll(table), (verdict) => items.has(valueAt(table.columns.item, verdict)));
  return groupBy(onLabelled, ["judge", "rubric", "condition"]).map((group) => {
    const first = group.verdicts[0] as number;
    const scale = scaleOf(table, first);
    const byItem = new Map(groupBy(group, ["item"]).map(({ key, verdicts }) => [key.item, [...verdicts]]));
    const fails: Rater<LabelledPlan> = ({ item }) => {
      const valid = byItem.get(item)?.filter((verdict) => isValid(table, verdict)) ?? [];
      const flagged = valid.filter((verdict) => isFlagged(table, verdict, scale));
      return valid.length > 0 ? flagged.length / valid.length : undefined;
    };
    return {
      ...group.key,
      simulated: valueAt(table.columns.simulatedJudge, first),
      fails,
      wasAsked: ({ item }) => byItem.has(item),
    };
  });
}

export function judgeMatch(answers: JudgeAnswers, plans: LabelledPlan[], design: Design): JudgeMatch {
  const { judge, rubric, condition, simulated, fails, wasAsked } = answers;
  const isFailed = (plan: LabelledPlan): boolean =>
    wasAsked(plan) && fails(plan) === undefined && humanFails(plan) !== undefined;
  const failed = plans.filter(isFailed).length;
  const row = { judge, rubric, condition, simulated, failed, ...matchOf(plans, against(humanFails, fails), design) };
  if (failed === 0) return row;
  const [worst = null, best = null] = [false, true].map((isRight) => {
    const filled: Rater<LabelledPlan> = (plan) =>
      isFailed(plan) ? Number((plan.majority === "fail") === isRight) : fails(plan);
    return weigh(plans, against(humanFails, filled), design).estimate(agreement).value;
  });
  return worst === null || best === null ? row : { ...row, failureBounds: { worst, best } };
}
