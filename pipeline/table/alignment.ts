import { SCORE_TOLERANCE, type Scale } from "../records/scale.js";
import { bootstrap } from "../stats/bootstrap.js";
import { lessShortfalls, type Observations, sumByRecord } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { answersBeside, type Candidates, candidateConstants } from "./constants.js";
import { alignmentIn, meanOverMetrics } from "./measures.js";
import { meanOf } from "./rate.js";
import { extremeTotals, remembering, type ScoredRating } from "./ratings.js";
import { isValid, remembered, type Score, type Selection, scaleOf } from "./select.js";
import type { Bounds, Figures } from "./summary.js";

/** The terms: verdicts; the judge's error; the least error that the scale allows; then each constant's error. */
const VERDICTS = 0;
const JUDGE_ERROR = 1;
const LEAST_ERROR = 2;
const CONSTANT_ERRORS = 3;

const LEAST_ROOM = 0.02;
const NO_ROOM = `A constant answer comes within ${LEAST_ROOM} of the best possible alignment, so skill cannot show here.`;

/** Alignment, with the two figures that say what it is worth. */
export function alignmentFigures(
  ratings: Observations<ScoredRating>,
  { scale, resamples }: { scale: Scale; resamples: Resamples },
): Pick<Figures, "alignment" | "baseline" | "skillScore"> {
  const candidates = candidateConstants(ratings, scale);
  const leastErrorAt = remembering((reference) => leastError(scale, reference));
  const terms = ({ metric, score, reference, weight }: ScoredRating): number[] => {
    const errors = [weight, weight * Math.abs(score - reference), weight * leastErrorAt(reference)];
    for (const constants of candidates) {
      const share = constants.metric === metric ? weight : 0;
      for (const answer of constants.answers) errors.push(share * Math.abs(answer - reference));
    }
    return errors;
  };
  const perVerdict = (totals: Float64Array, error: number): number => error / (totals[VERDICTS] as number);
  const baseline = (totals: Float64Array): number | string =>
    (totals[VERDICTS] as number) > SCORE_TOLERANCE
      ? 1 - perVerdict(totals, constantError(totals, candidates))
      : "There are no verdicts.";
  const skill = (totals: Float64Array): number | string => {
    const ofConstant = constantError(totals, candidates);
    const room = ofConstant - (totals[LEAST_ERROR] as number);
    return room > SCORE_TOLERANCE ? (ofConstant - (totals[JUDGE_ERROR] as number)) / room : NO_ROOM;
  };

  const sums = sumByRecord(ratings, terms);
  const options = { resamples, extremes: (): number[][] => extremeTotals(ratings, terms) };
  const [errors, verdicts] = [sums.columns[JUDGE_ERROR], sums.columns[VERDICTS]] as [Float64Array, Float64Array];
  const room = constantError(sums.totals, candidates) - (sums.totals[LEAST_ERROR] as number);
  const hasRoom = perVerdict(sums.totals, room) > LEAST_ROOM + SCORE_TOLERANCE;
  return {
    alignment: clusteredMean(lessShortfalls(sums, errors, verdicts)),
    baseline: bootstrap(sums, baseline, options),
    skillScore: hasRoom ? bootstrap(sums, skill, options) : { value: null, reason: NO_ROOM },
  };
}

/** How far the nearest answer that the scale allows is from the reference. */
function leastError(scale: Scale, reference: number): number {
  return Math.min(...answersBeside(scale, reference).map((answer) => Math.abs(answer - reference)));
}

/** A verdict's alignment. For one that failed, the least or the most that it could have been. */
export const POSSIBLE_ALIGNMENT: Record<keyof Bounds, Score> = {
  worst: alignmentOr((reference) => Math.min(reference, 1 - reference)),
  best: alignmentOr((reference, scale) => 1 - leastError(scale, reference)),
};

function alignmentOr(ifFailed: (reference: number, scale: Scale) => number): Score {
  return remembered((table, verdict) =>
    isValid(table, verdict)
      ? alignmentIn(table)(verdict)
      : meanOverMetrics(table, verdict, (_, reference) => ifFailed(reference, scaleOf(table, verdict))),
  );
}

/** What the selection's alignment could be, had its failed verdicts been answers. */
export function alignmentBounds(selection: Selection): Bounds {
  const mean = (bound: keyof Bounds): number => meanOf(selection, POSSIBLE_ALIGNMENT[bound](selection.table));
  return { worst: mean("worst"), best: mean("best") };
}

/** The error of the best constant for these totals, chosen metric by metric. */
function constantError(totals: Float64Array, candidates: Candidates[]): number {
  let error = 0;
  for (let metric = 0, term = CONSTANT_ERRORS; metric < candidates.length; metric++) {
    let least = Number.POSITIVE_INFINITY;
    for (const end = term + (candidates[metric] as Candidates).answers.length; term < end; term++) {
      if ((totals[term] as number) < least) least = totals[term] as number;
    }
    error += least;
  }
  return error;
}
