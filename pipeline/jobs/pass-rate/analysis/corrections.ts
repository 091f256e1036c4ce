import { InputError } from "../../../records/errors.js";
import { count } from "../../../records/phrases.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { fitPrediction, type PredictionFit, predictedRate } from "../../../stats/prediction-powered.js";
import { type PassedShares, roganGladen } from "../../../stats/rogan-gladen.js";
import { type Share, shareEstimate } from "../../../stats/shares.js";
import { percentWithInterval } from "../../../table/wording.js";
import {
  type Correction,
  type Evidence,
  type Extremes,
  grown,
  isSurelyAbove,
  type Judged,
  type Labelled,
  shareOf,
} from "./evidence.js";

const CLASSES = [true, false, null, "unsampled"] as const;

/**
 * For a sample that is random under each verdict. What no label speaks for (an unsure label, a class with none) is left
 * out of the value, and counts as a fail at the interval's low end and as a pass at its high end.
 */
export function correctByVerdict(evidence: Evidence): Correction {
  const { traffic, labelled } = evidence;
  const decided = labelled.filter(({ label }) => label !== null);
  const under = (verdict: boolean): ReturnType<typeof shareOf> | undefined => {
    const own = decided.filter(({ passed }) => passed === verdict);
    return own.length > 0 ? shareOf(own, ({ label }) => label === true) : undefined;
  };
  const [underPass, underFail] = [under(true), under(false)];
  if (!underPass || !underFail || !isSurelyAbove(underPass, underFail)) throw noBetterThanChance(evidence);

  const isOpen = decided.length < labelled.length || traffic.some((plan) => plan.passed === null || plan.unsampled);
  const worst = fitOf(evidence, 0);
  const [best, known] = isOpen ? [fitOf(evidence, 1), fitOf({ ...evidence, labelled: decided }, 0)] : [worst, worst];
  const reached = known.classes.reduce((sum, { share, passing }) => sum + (passing ? share : 0), 0);
  const value = predictedRate(known, 0).value / reached;
  const larger = (fit: PredictionFit, growth: number): PredictionFit => ({
    ...fit,
    classes: fit.classes.map(({ share, passing }) => ({
      share,
      passing: passing ? grown(passing, growth) : { mean: 0.5, size: share * labelled.length * (growth - 1) },
    })),
  });
  const extremes: Extremes = [predictedRate(worst, 0), predictedRate(best, 1)];
  return {
    rate: { value, low: extremes[0].low, high: extremes[1].high },
    extremes,
    widthWith: (growth) => predictedRate(larger(best, growth), 1).high - predictedRate(larger(worst, growth), 0).low,
    mostLabels: traffic.length,
  };
}

export function fitOf({ traffic, labelled }: Evidence, unknown: number): PredictionFit {
  const classOf = ({ passed, unsampled }: Judged): (typeof CLASSES)[number] => (unsampled ? "unsampled" : passed);
  const classes = CLASSES.map((own) => ({
    records: traffic.filter((plan) => classOf(plan) === own).map(({ record }) => record),
    labels: labelled
      .filter((plan) => classOf(plan) === own)
      .map(({ record, weight, label }) => ({ record, weight, value: Number(label ?? unknown) })),
  }));
  return fitPrediction(classes, unknown);
}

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
  const at = (value: number): KnownEstimate => ({ ...rate, value });
  const worst = rate.value * (1 - failed.mean);
  return {
    rate,
    extremes: [at(worst), at(worst + failed.mean)],
    widthWith(growth): number {
      const { low, high } = bounded({ traffic: observed, good: grown(good, growth), bad: grown(bad, growth) }) ?? rate;
      return high - low;
    },
    mostLabels: Number.POSITIVE_INFINITY,
  };
}

function noBetterThanChance({ design, labelled }: Evidence): InputError {
  const decided = labelled.filter(({ label }) => label !== null);
  const tally = (plans: Labelled[], passes: (plan: Labelled) => boolean | null, noun: string): string =>
    `${plans.filter(passes).length} of ${count(plans.length, "plan")} ${noun}`;
  const judged = (passed: boolean): Labelled[] => decided.filter((plan) => plan.passed === passed);
  const truly = (label: boolean): Labelled[] => decided.filter((plan) => plan.label === label && plan.passed !== null);
  const seen =
    design === "by-class"
      ? `it passes ${tally(truly(true), ({ passed }) => passed, "labelled a pass")}, and ${tally(truly(false), ({ passed }) => passed, "labelled a fail")}`
      : `the labels pass ${tally(judged(true), ({ label }) => label, "that it passed")}, and ${tally(judged(false), ({ label }) => label, "that it failed")}`;
  const standsAlone = design === "random" && decided.length === labelled.length;
  const alone = standsAlone
    ? ` The labels alone give ${percentWithInterval(shareEstimate(shareOf(decided, ({ label }) => label === true)))}.`
    : "";
  return new InputError(`these labels do not show that the judge is better than chance: ${seen}`, {
    fix: `Its verdicts cannot be corrected. Label more plans, or use another judge.${alone}`,
  });
}

function labelsUnlikeTraffic(): InputError {
  return new InputError(
    "no pass rate explains what the judge did on the traffic, given its errors on the labelled plans",
    {
      fix: "Those plans are not like the traffic. Label a random sample of the traffic itself.",
    },
  );
}
