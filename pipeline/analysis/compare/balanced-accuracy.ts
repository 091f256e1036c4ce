import type { Estimate } from "../../stats/estimate.js";
import { meanOfRates } from "../../stats/mean-of-rates.js";
import { sumByRecord } from "../../stats/record-sums.js";
import type { Resamples } from "../../stats/resamples.js";
import { isFaulty, isFlagged, isValid, type Selection, scaleOf, where } from "../select.js";

/** By code: a correct plan passed, one flagged, a faulty plan passed, one flagged. Each kind has its right and its all. */
const TERMS = [
  [0, 0, 1, 1],
  [0, 0, 0, 1],
  [0, 1, 0, 0],
  [1, 1, 0, 0],
];

export function balancedAccuracyOf(selection: Selection, resamples: Resamples): Estimate {
  const { table } = selection;
  const { verdicts } = where(selection, (verdict) => isValid(table, verdict));
  const codes = verdicts.map(
    (verdict) => 2 * Number(isFaulty(table, verdict)) + Number(isFlagged(table, verdict, scaleOf(table, verdict))),
  );
  const records = verdicts.map((verdict) => table.columns.record.codes[verdict] as number);
  const sums = sumByRecord({ values: TERMS, codes, records }, (terms) => terms);
  const [, faulty = 0, , correct = 0] = sums.totals;
  if (faulty === 0 || correct === 0) {
    return { value: null, reason: `No ${faulty === 0 ? "faulty" : "correct"} plan has a valid verdict.` };
  }
  return meanOfRates(sums, resamples);
}
