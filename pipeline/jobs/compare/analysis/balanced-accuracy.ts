import type { Estimate } from "../../../stats/estimate.js";
import type { Resamples } from "../../../stats/resamples.js";
import { STRATA } from "../../../table/measures.js";
import type { Amounts } from "../../../table/rate.js";
import { amountsOf, rate } from "../../../table/rate.js";
import type { Selection } from "../../../table/select.js";
export function balancedAccuracyOf(selection: Selection, resamples: Resamples): Estimate {
  const [faulty, correct] = STRATA.balancedAccuracy.map(({ select, score }) =>
    amountsOf(select(selection), (verdict) => score(selection.table, verdict)),
  ) as [Amounts, Amounts];
  const whenEmpty = `No ${faulty.codes.length === 0 ? "faulty" : "correct"} plan has a valid verdict.`;
  return rate([faulty, correct], { method: "balanced", resamples, whenEmpty });
}
