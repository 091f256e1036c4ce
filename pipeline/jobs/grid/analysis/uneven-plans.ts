import { countValues } from "../../../stats/column.js";
import { groupBy, selectAll } from "../../../table/select.js";
import type { Coverage } from "../../../table/summary.js";
import type { VerdictTable } from "../../../table/verdict-table.js";

/** Adds to the coverage of an unfinished run how many plans some rows have reached, and others have not. */
export function withUnevenPlans(coverage: Coverage, table: VerdictTable): Coverage {
  if (coverage.pending.verdicts === 0) return coverage;
  const { item } = table.columns;
  // Conditions are held to one another too: a plan is even when every judge has given all its verdicts on it.
  const uneven = new Set<number>();
  for (const { verdicts } of groupBy(selectAll(table), ["judge", "rubric"])) {
    const perPlan = countValues({ ...item, codes: verdicts.map((verdict) => item.codes[verdict] as number) });
    const most = perPlan.reduce((a, b) => Math.max(a, b), 0);
    for (const [plan, given] of perPlan.entries()) if (given < most) uneven.add(plan);
  }
  return uneven.size > 0 ? { ...coverage, unevenPlans: uneven.size } : coverage;
}
