import { countValues } from "../stats/column.js";
import { groupBy, selectAll } from "./select.js";
import type { Summary } from "./summary.js";
import type { VerdictTable } from "./verdict-table.js";
import { count } from "./wording.js";

/** The warning that an unfinished run needs when some of its rows rest on plans that others have not reached. */
export function unevenVerdicts(table: VerdictTable, { coverage }: Summary): string | undefined {
  if (!coverage?.pending.verdicts) return undefined;
  const { item } = table.columns;
  const setups = groupBy(selectAll(table), ["judge", "rubric"]);
  // Conditions are held to one another too: a plan is even when every judge has given all its verdicts on it.
  const uneven = new Set<number>();
  for (const { verdicts } of setups) {
    const perPlan = countValues({ ...item, codes: verdicts.map((verdict) => item.codes[verdict] as number) });
    const most = perPlan.reduce((a, b) => Math.max(a, b), 0);
    for (const [plan, given] of perPlan.entries()) if (given < most) uneven.add(plan);
  }
  if (uneven.size === 0) return undefined;
  const share = `${uneven.size.toLocaleString("en-US")} of ${count(item.values.length, "plan")}`;
  return `The rows do not all rest on the same plans: some judges or conditions have no verdict on ${share}. Compare judges by their differences, which use only what both sides answered.`;
}
