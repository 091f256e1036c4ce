import type { Scale } from "../records/scale.js";
import { bootstrap } from "../stats/bootstrap.js";
import { kappaOver } from "../stats/kappa.js";
import { type Observations, sumByRecord } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { judgedClass, trueClass } from "./measures.js";
import { extremeTotals, remembering, type ScoredRating } from "./ratings.js";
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
