import { count, list } from "../../../records/phrases.js";
import type { Estimate } from "../../../stats/estimate.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import type { Resamples } from "../../../stats/resamples.js";
import { joinOn } from "../../../table/join.js";
import { asGain, MEASURE_NAMES } from "../../../table/measures.js";
import { pairedDifference } from "../../../table/paired-difference.js";
import { groupBy, type Selection } from "../../../table/select.js";
import { signedPoints } from "../../../table/wording.js";

export interface RegressionRow {
  measure: "detection" | "falseAlarms" | "failures";
  /** Absent for the figure over all probes. */
  probe?: string;
  /** The plans that it was measured on in both runs. */
  pairs: number;
  /** Now, less before. */
  difference: Estimate;
  /** One-sided, against getting worse. */
  p: number | null;
  /** Corrected over all the rows. */
  holmP: number | null;
  regressed: boolean;
}

export interface Regression {
  regressed: boolean;
  reason: string;
  /** The plans that both runs put to the judge. At 0 nothing was compared, which is no evidence of anything. */
  sharedItems: number;
  rows: RegressionRow[];
}

const RATES = ["detection", "falseAlarms"] as const;
const MOST_NAMED = 3;
const NOTHING_SHARED =
  "Nothing was compared: the two runs share no plan. Audit with the same data and seed as the earlier run.";

/** Whether a judge has surely got worse on the plans of an earlier run. `resamples` is of the table of `now`. */
export function regressionOf(now: Selection, before: Selection, resamples: Resamples): Regression {
  const sharedItems = joinOn(now, before, "item").pairs;
  if (sharedItems === 0) return { regressed: false, reason: NOTHING_SHARED, sharedItems, rows: [] };

  const test = (part: Selection, measure: RegressionRow["measure"]): Omit<RegressionRow, "holmP" | "regressed"> => {
    const { difference, pairs, p } = pairedDifference(part, before, { measure, resamples });
    const isWorse = asGain(measure, difference.value ?? 0) < 0;
    return { measure, pairs, difference, p: p === null ? null : isWorse ? p / 2 : 1 - p / 2 };
  };
  const overall = [...RATES, "failures" as const].map((measure) => test(now, measure));
  const probes = groupBy(now, ["generator"])
    .flatMap((group) => RATES.map((measure) => ({ ...test(group, measure), probe: group.key.generator })))
    .filter(({ pairs }) => pairs > 0);
  const rows = withHolm([...overall, ...probes]).map((row) => ({ ...row, regressed: isSure(row.holmP) }));
  const worse = rows.filter(({ regressed }) => regressed);
  return { regressed: worse.length > 0, reason: reasonOf(worse, sharedItems), sharedItems, rows };
}

function reasonOf(worse: RegressionRow[], sharedItems: number): string {
  const shared = `on the ${count(sharedItems, "plan")} that both runs share`;
  if (worse.length === 0) return `Nothing is surely worse ${shared}.`;
  const changes = worse.slice(0, MOST_NAMED).flatMap(({ measure, probe, difference }) => {
    const subject = MEASURE_NAMES[measure] + (probe === undefined ? "" : ` on ${probe}`);
    return difference.value === null ? [] : [`${subject} ${signedPoints(difference)}`];
  });
  const others = worse.length > MOST_NAMED ? [`${worse.length - MOST_NAMED} more`] : [];
  return `Worse than before, ${shared}: ${list([...changes, ...others])}.`;
}
