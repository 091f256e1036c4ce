import type { Estimate } from "../stats/estimate.js";
import type { Resamples } from "../stats/resamples.js";
import { STRATA } from "./measures.js";
import { type Amounts, amountsOf, rate } from "./rate.js";
import type { Selection } from "./select.js";

/** The mean of the share of faulty plans that are flagged and the share of correct plans that are passed. */
export function balancedAccuracyOf(selection: Selection, resamples: Resamples): Estimate {
  const [faulty, correct] = STRATA.balancedAccuracy.map(({ select, score }) =>
    amountsOf(select(selection), score(selection.table)),
  ) as [Amounts, Amounts];
  const whenEmpty = `No ${faulty.records.length === 0 ? "faulty" : "correct"} plan has a valid verdict.`;
  return rate([faulty, correct], { method: "balanced", resamples, whenEmpty });
}
