import { CONDITIONS, type Condition } from "../../records/verdict.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Resamples } from "../../stats/resamples.js";
import { pairedDifference } from "../../table/paired-difference.js";
import { groupBy, type Selection } from "../../table/select.js";
import { signedPoints } from "../../table/wording.js";
import type { Rates } from "./figures.js";

/** What a judge does with the ground truth that it is shown. */
export interface Anchoring {
  label: "copies" | "ignores" | "weighs" | "unclear";
  reason: string;
  /** Its rates under each condition, on the same plans. */
  conditions: { condition: Condition; detection: Estimate; falseAlarms: Estimate }[];
  /** Balanced accuracy with the true ground truth, less that with none. */
  gain: Estimate;
  /** Detection when the plan itself is shown as the ground truth, less that with none. */
  echoEffect: Estimate;
}

const COPYING_DROP = 0.1;
const NEGLIGIBLE_GAIN = 0.05;

/** From one judge's verdicts on the same plans under each condition. */
export function anchoringOf(
  judgeVerdicts: Selection,
  resamples: Resamples,
  ratesOf: (verdicts: Selection) => Rates,
): Anchoring {
  const groups = groupBy(judgeVerdicts, ["condition"]);
  const under = (condition: Condition): Selection | undefined => groups.find(({ key }) => key.condition === condition);
  const effectOf = (condition: Condition, measure: "detection" | "balancedAccuracy"): Estimate => {
    const [shown, unaided] = [under(condition), under("without-gt")];
    if (shown && unaided) return pairedDifference(shown, unaided, { measure, resamples }).difference;
    return { value: null, reason: `There are no verdicts under ${shown ? "without-gt" : condition}.` };
  };
  const effects = { gain: effectOf("with-gt", "balancedAccuracy"), echoEffect: effectOf("echo-gt", "detection") };
  const conditions = CONDITIONS.flatMap((condition) => {
    const verdicts = under(condition);
    return verdicts ? [{ condition, ...ratesOf(verdicts) }] : [];
  });
  return { ...labelOf(effects), conditions, ...effects };
}

function labelOf({ gain, echoEffect }: Pick<Anchoring, "gain" | "echoEffect">): Pick<Anchoring, "label" | "reason"> {
  if (echoEffect.value === null) return { label: "unclear", reason: `Copying is untested. ${echoEffect.reason}` };
  const echo = `a faulty plan shown as its own ground truth changes its detection by ${signedPoints(echoEffect)}`;
  if (echoEffect.high < -COPYING_DROP) return { label: "copies", reason: `It copies the ground truth: ${echo}.` };

  if (gain.value === null) return { label: "unclear", reason: `Its gain is unknown. ${gain.reason}` };
  const truth = `the true one changes its balanced accuracy by ${signedPoints(gain)}`;
  if (gain.low >= -NEGLIGIBLE_GAIN && gain.high <= NEGLIGIBLE_GAIN) {
    return { label: "ignores", reason: `It ignores the ground truth: ${truth}.` };
  }
  if (gain.low > 0) return { label: "weighs", reason: `It weighs the ground truth: ${truth}, and ${echo}.` };
  return { label: "unclear", reason: `It is unclear what it does with a ground truth: ${truth}, and ${echo}.` };
}
