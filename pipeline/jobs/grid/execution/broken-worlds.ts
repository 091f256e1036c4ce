import { groupBy } from "../../../records/group-by.js";
import { compareText } from "../../../records/json.js";
import { itemOf, type Plan } from "../../../records/plan.js";

interface Reach {
  plans: number;
  records: number;
}

/** Plans that a tool or a verifier could not deal with. They are in no rate. */
export interface BrokenWorlds extends Reach {
  /** The commonest, each with an item that shows it. `plans.jsonl` has them all. */
  reasons: (Reach & { reason: string; example: string })[];
}

const MOST_REASONS = 20;

export function brokenWorlds(plans: Plan[]): BrokenWorlds {
  const broken = plans.flatMap((plan) =>
    plan.execution?.status === "broken" ? [{ ...plan, reason: plan.execution.reason }] : [],
  );
  const reasons = [...groupBy(broken, ({ reason }) => reason)]
    .map(([reason, own]) => ({ reason, ...reachOf(own), example: itemOf(own[0] as Plan) }))
    .sort((a, b) => b.plans - a.plans || compareText(a.reason, b.reason));
  return { ...reachOf(broken), reasons: reasons.slice(0, MOST_REASONS) };
}

function reachOf(plans: Plan[]): Reach {
  return { plans: plans.length, records: new Set(plans.map(({ record }) => record)).size };
}
