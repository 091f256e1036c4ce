import { bootstrap, type Statistic } from "../../../../stats/bootstrap.js";
import type { Estimate } from "../../../../stats/estimate.js";
import { alphaOver, intervalAlpha, intervalAlphaTerms } from "../../../../stats/krippendorff.js";
import { type Observations, sumByRecord, type Terms } from "../../../../stats/record-sums.js";
import type { Resamples } from "../../../../stats/resamples.js";
import type { GridContext, LeftOut } from "../../../../table/context.js";
import { answersOf, extremeAnswers, sideBySide } from "./answers.js";
import { asGiven, type Classes, classesFor, levelsOf, PASS_OR_FAIL } from "./classes.js";
import { type MemberKey, memberKey, panelsOf, repeatedOf } from "./panels.js";
import type { Seating } from "./seating.js";

/** Krippendorff's alpha, over the metrics of plans that have two valid answers or more. */
export interface Alphas {
  /** How many judges, or repeats. */
  voices: number;
  /** How many metrics of plans. */
  n: number;
  /** Of the nominal and ordinal alphas: the judges' own, or pass/fail. The interval alpha takes scores mapped to 0-1. */
  scale: string;
  nominal: Estimate;
  ordinal: Estimate;
  interval: Estimate;
}

export interface Reliability {
  acrossJudges: ({ panel: string } & Alphas)[];
  acrossRepeats: (MemberKey & Alphas)[];
}

const NOTHING_SHARED: Estimate = { value: null, reason: "No plan has two valid verdicts." };

export function reliability(context: GridContext): Reliability | LeftOut {
  const { resamples } = context;
  const acrossJudges = panelsOf(context).map(({ name, seating }) => ({ panel: name, ...alphasOf(seating, resamples) }));
  const acrossRepeats = repeatedOf(context).map(({ member, seating }) => ({
    ...memberKey(member),
    ...alphasOf(seating, resamples),
  }));
  if (acrossJudges.length + acrossRepeats.length > 0) return { acrossJudges, acrossRepeats };
  return { leftOut: "No plan was put to two judges on the same terms, or twice to one judge." };
}

function alphasOf(seating: Seating, resamples: Resamples): Alphas {
  const givenAs = (classes: Classes): Observations<number[]> =>
    sideBySide(
      seating,
      seating.seats.map((seat) => answersOf(seating, seat, classes)),
    );
  const classes = classesFor(seating.seats.map(({ scale }) => scale));
  const classed = givenAs(classes);
  const scores = classes === PASS_OR_FAIL ? givenAs(asGiven(classes.scale)) : classed;
  const alpha = alphaOver(levelsOf(classes.scale));
  const ofClasses = estimator(classed, alpha.terms, resamples);
  return {
    voices: seating.seats.length,
    n: classed.codes.length,
    scale: classes.scale.name,
    nominal: ofClasses(alpha.nominal),
    ordinal: ofClasses(alpha.ordinal),
    interval: estimator(scores, intervalAlphaTerms, resamples)(intervalAlpha),
  };
}

function estimator(
  given: Observations<number[]>,
  terms: Terms<number[]>,
  resamples: Resamples,
): (statistic: Statistic) => Estimate {
  if (given.codes.length === 0) return () => NOTHING_SHARED;
  const sums = sumByRecord(given, terms);
  return (statistic) => bootstrap(sums, statistic, { resamples, extremes: () => extremeAnswers(given, terms) });
}
