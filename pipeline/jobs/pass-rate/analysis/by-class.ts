import type { KnownEstimate } from "../../../stats/estimate.js";
import { type PassedShares, roganGladen } from "../../../stats/rogan-gladen.js";
import { type Share, shareEstimate } from "../../../stats/shares.js";
import { type Correction, type Evidence, grown, isSurelyAbove, type Judged, shareOf } from "./evidence.js";
import { labelsUnlikeTraffic, noBetterThanChance } from "./refusals.js";

/**
 * For a sample that was gathered as so many true passes and so many true fails. It says nothing of the plans whose
 * verdicts failed, so they are left out of the value, and count as fails at the low end and as passes at the high end.
 */
export function correctByClass(evidence: Evidence): Correction {
  const { traffic, labelled } = evidence;
  const passedOf = (plans: Judged[]): Share | undefined => {
    const answered = plans.filter(({ passed }) => passed !== null);
    return answered.length > 0 ? shareOf(answered, ({ passed }) => passed === true) : undefined;
  };
  const [good, bad] = [true, false].map((own) => passedOf(labelled.filter(({ label }) => label === own)));
  const observed = passedOf(traffic);
  if (!observed || !good || !bad || !isSurelyAbove(good, bad)) throw noBetterThanChance(evidence);

  const failed = shareOf(traffic, ({ passed }) => passed === null);
  const unknown = failed.mean > 0 ? shareEstimate(failed).high : 0;
  const bounded = (shares: PassedShares): KnownEstimate | undefined => {
    const rate = roganGladen(shares);
    return rate && { value: rate.value, low: rate.low * (1 - unknown), high: rate.high * (1 - unknown) + unknown };
  };
  const rate = bounded({ traffic: observed, good, bad });
  if (!rate) throw labelsUnlikeTraffic();
  return {
    rate,
    widthWith(growth): number {
      const { low, high } = bounded({ traffic: observed, good: grown(good, growth), bad: grown(bad, growth) }) ?? rate;
      return high - low;
    },
    mostLabels: Number.POSITIVE_INFINITY,
  };
}
