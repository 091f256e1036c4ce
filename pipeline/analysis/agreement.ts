import { roundToScale, type Scale } from "../records/scale.js";
import { bootstrap } from "../stats/bootstrap.js";
import { evened } from "../stats/evened.js";
import { kappaOver } from "../stats/kappa.js";
import { type Observations, sumByRecord } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { extremeTotals, remembering, type ScoredRating } from "./ratings.js";
import { isCorrect, passes } from "./select.js";
import type { Figures } from "./summary.js";

/** Exact agreement and Cohen's kappas between the judge and the reference, pooled over metrics. */
export function agreementFigures(
  ratings: Observations<ScoredRating>,
  { scale, resamples }: { scale: Scale; resamples: Resamples },
): Pick<Figures, "agreement" | "kappa" | "weightedKappa"> {
  const [judged, truth] = [
    remembering((score) => judgedClass(scale, score)),
    remembering((reference) => trueClass(scale, reference)),
  ];
  const classes = ({ score, reference }: ScoredRating): [number, number] => [judged(score), truth(reference)];
  // The ends are classes even where nobody gave them, since the extremes do.
  const kappa = kappaOver([0, 1, ...ratings.values.flatMap(classes)]);
  const terms = (rating: ScoredRating): number[] => kappa.terms(...classes(rating));
  const sums = sumByRecord(ratings, terms);
  const options = { resamples, extremes: (): number[][] => extremeTotals(ratings, terms) };
  return {
    agreement: clusteredMean(kappa.agreement(sums)),
    kappa: bootstrap(sums, kappa.plain, options),
    weightedKappa: bootstrap(sums, kappa.linear, options),
  };
}

export function agreementTerms(scale: Scale, { score, reference }: ScoredRating): number[] {
  return [Number(judgedClass(scale, score) === trueClass(scale, reference)), 1];
}

/** With no levels to match exactly, the classes are pass (1) and fail (0). */
function judgedClass(scale: Scale, score: number): number {
  return scale.levels ? evened(score) : Number(passes(scale, score));
}

function trueClass(scale: Scale, reference: number): number {
  return scale.levels ? evened(roundToScale(scale, reference)) : Number(isCorrect(scale, reference));
}
