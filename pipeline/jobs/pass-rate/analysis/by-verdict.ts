import { fitPrediction, type PredictionFit, predictedRate } from "../../../stats/prediction-powered.js";
import { type Correction, type Evidence, grown, isSurelyAbove, type Judged, shareOf } from "./evidence.js";
import { noBetterThanChance } from "./refusals.js";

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
  return {
    rate: { value, low: predictedRate(worst, 0).low, high: predictedRate(best, 1).high },
    widthWith: (growth) => predictedRate(larger(best, growth), 1).high - predictedRate(larger(worst, growth), 0).low,
    mostLabels: traffic.length,
  };
}

function fitOf({ traffic, labelled }: Evidence, unknown: number): PredictionFit {
  const classOf = ({ passed, unsampled }: Judged): (typeof CLASSES)[number] => (unsampled ? "unsampled" : passed);
  const classes = CLASSES.map((own) => ({
    records: traffic.filter((plan) => classOf(plan) === own).map(({ record }) => record),
    labels: labelled
      .filter((plan) => classOf(plan) === own)
      .map(({ record, weight, label }) => ({ record, weight, value: Number(label ?? unknown) })),
  }));
  return fitPrediction(classes, unknown);
}
