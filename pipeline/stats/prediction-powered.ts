import type { KnownEstimate } from "./estimate.js";
import {
  type Share,
  shareEstimate,
  squares,
  totalsByRecord,
  type Weighted,
  weightedShare,
  weightedSum,
  withinUnit,
} from "./shares.js";

/** The traffic that got one verdict, and the labels that were drawn from it. */
export interface VerdictClass {
  /** The record of each plan, labelled or not. */
  records: readonly string[];
  labels: readonly Weighted[];
}

/** A class's share of the traffic, and how much of the class truly passes, if any label says. */
export interface FittedClass {
  share: number;
  passing?: Share;
}

export interface PredictionFit {
  classes: FittedClass[];
  /** How far the rate may be off, either way, because the traffic is itself a sample. */
  trafficError: KnownEstimate;
}

/**
 * Prediction-powered inference with power tuning (Angelopoulos, Duchi and Zrnic, 2023). When a prediction is a pass or
 * a fail, the best power makes it the mean, over all the traffic, of the true pass rate under each verdict. In that
 * form a labelled plan counts once, failed verdicts are one more class, and small samples need no normal approximation.
 * `unlabelledRate` is what a class with no label is taken to have.
 */
export function fitPrediction(given: readonly VerdictClass[], unlabelledRate: number): PredictionFit {
  const present = given.filter(({ records }) => records.length > 0);
  const total = present.reduce((sum, { records }) => sum + records.length, 0);
  const fitted = present.map((own) => {
    const passing = own.labels.length > 0 ? weightedShare(own.labels) : undefined;
    return { ...own, share: own.records.length / total, passing, rate: passing?.mean ?? unlabelledRate };
  });
  const rate = fitted.reduce((sum, own) => sum + own.share * own.rate, 0);
  const predicted = fitted.map(({ records, rate: own }) =>
    records.map((record) => ({ record, error: (own - rate) / total })),
  );
  const corrections = fitted.map(({ labels, share, rate: own }) => {
    const scale = share / labels.reduce((sum, { weight }) => sum + weight, 0);
    return labels.map(({ record, weight, value }) => ({ record, error: scale * weight * (value - own) }));
  });
  const effect = effectAcrossClasses(predicted.flat(), corrections);
  return {
    classes: fitted.map(({ share, passing }) => ({
      share,
      passing: passing && { mean: passing.mean, size: passing.size / effect },
    })),
    trafficError: trafficErrorOf(fitted),
  };
}

export function predictedRate({ classes, trafficError }: PredictionFit, unlabelledRate: number): KnownEstimate {
  const assumed = { value: unlabelledRate, low: unlabelledRate, high: unlabelledRate };
  const terms = classes.map(({ share, passing }) => [share, passing ? shareEstimate(passing) : assumed] as const);
  return withinUnit(weightedSum([...terms, [1, trafficError]]));
}

type Errors = readonly { record: string; error: number }[];

/** One record may hold plans of several classes, which the size of each class alone cannot allow for. */
function effectAcrossClasses(predicted: Errors, corrections: Errors[]): number {
  const variance = (errors: Errors): number => squares(totalsByRecord(errors, ({ error }) => error));
  const apart = corrections.reduce((sum, errors) => sum + variance(errors), 0);
  const together = variance([...predicted, ...corrections.flat()]) - variance(predicted);
  return apart > 0 ? Math.max(1, together / apart) : 1;
}

function trafficErrorOf(classes: { records: readonly string[]; rate: number }[]): KnownEstimate {
  const rates = classes.map(({ rate }) => rate);
  const [least, span] = [Math.min(...rates), Math.max(...rates) - Math.min(...rates)];
  if (span === 0) return { value: 0, low: 0, high: 0 };
  const values = classes.flatMap(({ records, rate }) =>
    records.map((record) => ({ record, weight: 1, value: (rate - least) / span })),
  );
  const { value, low, high } = shareEstimate(weightedShare(values));
  return { value: 0, low: span * (low - value), high: span * (high - value) };
}
