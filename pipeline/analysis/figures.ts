import type { Scale } from "../records/scale.js";
import { codesAt } from "../stats/column.js";
import type { Estimate } from "../stats/estimate.js";
import { type Observations, sumByRecord, sumTerms } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { agreementFigures, agreementTerms } from "./agreement.js";
import { alignmentFigures, alignmentTerms, leastError } from "./alignment.js";
import { faultsOf, flagsOf } from "./per-verdict.js";
import { ratingsOf, type ScoredRating, scoredRatingsOf } from "./ratings.js";
import { failedOf, groupBy, type Selection, scaleOf, validOf, withCode } from "./select.js";
import type { Bounds, Figures } from "./summary.js";

/** What the valid verdicts of a selection said. */
interface Answers {
  scale: Scale;
  ratings: Observations<ScoredRating>;
  flagsOnFaulty: Observations<boolean>;
  flagsOnCorrect: Observations<boolean>;
}

const ALL_FAILED: Estimate = { value: null, reason: "Every verdict failed." };
const NO_DISTANCE: Estimate = { value: null, reason: "The scale has no order, so no label is nearer than another." };
const NO_PASS: Estimate = { value: null, reason: "The scale has no order, so no label is a pass or a fail." };
const NEED_ORDER = {
  alignment: NO_DISTANCE,
  baseline: NO_DISTANCE,
  skillScore: NO_DISTANCE,
  weightedKappa: NO_DISTANCE,
  detection: NO_PASS,
  falseAlarms: NO_PASS,
};

/** The figures of any selection that is not empty and whose verdicts share a scale. */
export function figuresOf(selection: Selection, resamples: Resamples): Figures {
  const figures = figuresIfOrdered(selection, resamples);
  if (!scaleOf(selection.table, selection.verdicts[0] as number).unordered) return figures;
  const { failureBounds: bounds } = figures;
  return { ...figures, ...NEED_ORDER, faulty: 0, ...(bounds && { failureBounds: { agreement: bounds.agreement } }) };
}

function figuresIfOrdered(selection: Selection, resamples: Resamples): Figures {
  const { table } = selection;
  const [valid, failed] = [validOf(selection), failedOf(selection)];
  const answers = answersOf(valid, scaleOf(table, selection.verdicts[0] as number));
  const { scale, ratings, flagsOnFaulty, flagsOnCorrect } = answers;
  const { repaired } = table.columns;
  const figures: Figures = {
    n: valid.verdicts.length,
    failed: failed.verdicts.length,
    failures: Object.fromEntries(groupBy(failed, ["status"]).map(({ key, verdicts }) => [key.status, verdicts.length])),
    repaired: withCode(valid, repaired.codes, repaired.values.indexOf(true)).verdicts.length,
    records: countRecords(valid),
    faulty: flagsOnFaulty.codes.length,
    alignment: ALL_FAILED,
    baseline: ALL_FAILED,
    skillScore: ALL_FAILED,
    agreement: ALL_FAILED,
    kappa: ALL_FAILED,
    weightedKappa: ALL_FAILED,
    detection: ALL_FAILED,
    falseAlarms: ALL_FAILED,
  };
  if (figures.failed > 0) figures.failureBounds = failureBounds(answers, failed);
  if (figures.n === 0) return figures;
  return {
    ...figures,
    ...alignmentFigures(ratings, { scale, resamples }),
    ...agreementFigures(ratings, { scale, resamples }),
    detection: flagRate(flagsOnFaulty, "No faulty plan has a valid verdict, so there was nothing to detect."),
    falseAlarms: flagRate(flagsOnCorrect, "No correct plan has a valid verdict, so no alarm could be false."),
  };
}

function answersOf(valid: Selection, scale: Scale): Answers {
  const { table } = valid;
  const flagsOn = (faulty: boolean): Observations<boolean> => {
    const { verdicts } = withCode(valid, faultsOf(table), Number(faulty));
    return {
      values: [false, true],
      codes: codesAt(flagsOf(table), verdicts),
      records: codesAt(table.columns.record.codes, verdicts),
    };
  };
  return { scale, ratings: scoredRatingsOf(valid), flagsOnFaulty: flagsOn(true), flagsOnCorrect: flagsOn(false) };
}

function countRecords({ table, verdicts }: Selection): number {
  const { values, codes } = table.columns.record;
  const times = new Uint32Array(values.length);
  let count = 0;
  for (let at = 0; at < verdicts.length; at++) {
    if ((times[codes[verdicts[at] as number] as number] as number)++ === 0) count++;
  }
  return count;
}

function flagTerms(flagged: boolean): number[] {
  return [Number(flagged), 1];
}

function flagRate(flags: Observations<boolean>, reason: string): Estimate {
  return flags.codes.length > 0 ? clusteredMean(sumByRecord(flags, flagTerms)) : { value: null, reason };
}

function failureBounds(answers: Answers, failed: Selection): Figures["failureBounds"] {
  const { scale, ratings, flagsOnFaulty, flagsOnCorrect } = answers;
  const unanswered = ratingsOf(failed);
  const [worst = 0, best = 0] = sumTerms(unanswered, ({ reference, weight }) => [
    weight * Math.min(reference, 1 - reference),
    weight * (1 - leastError(scale, reference)),
  ]);
  const count = failed.verdicts.length;
  const scores = unanswered.codes.length;
  const faulty = withCode(failed, faultsOf(failed.table), 1).verdicts.length;
  const correct = count - faulty;
  const agreed = sumTerms(ratings, (rating) => agreementTerms(scale, rating));
  const detection = bounds(sumTerms(flagsOnFaulty, flagTerms), { worst: 0, best: faulty, count: faulty });
  const falseAlarms = bounds(sumTerms(flagsOnCorrect, flagTerms), { worst: correct, best: 0, count: correct });
  return {
    alignment: bounds(sumTerms(ratings, alignmentTerms), { worst, best, count }),
    agreement: bounds(agreed, { worst: 0, best: scores, count: scores }),
    ...(detection && { detection }),
    ...(falseAlarms && { falseAlarms }),
  };
}

/** A mean with the missing observations put in, at the worst and the best that they could add up to. */
function bounds([amount = 0, count = 0]: number[], missing: Bounds & { count: number }): Bounds | undefined {
  const total = count + missing.count;
  return total > 0 ? { worst: (amount + missing.worst) / total, best: (amount + missing.best) / total } : undefined;
}
