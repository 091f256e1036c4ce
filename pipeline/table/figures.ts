import type { Scale } from "../records/scale.js";
import { bootstrap } from "../stats/bootstrap.js";
import type { Estimate } from "../stats/estimate.js";
import { kappaOver } from "../stats/kappa.js";
import { numberRecords, type Observations, sumByRecord, sumTerms } from "../stats/record-sums.js";
import type { Resamples } from "../stats/resamples.js";
import { clusteredMean } from "../stats/wilson.js";
import { alignmentBounds, alignmentFigures } from "./alignment.js";
import { agrees, flaggedIn, judgedClass, trueClass } from "./measures.js";
import { amountsOf, meanOf, rate } from "./rate.js";
import { extremeTotals, ratingsOf, remembering, type ScoredRating, scoredRatingsOf } from "./ratings.js";
import {
  failedOf,
  groupBy,
  isValid,
  onPlans,
  referencedOf,
  type Selection,
  sampleOf,
  scaleOf,
  validOf,
  withCode,
} from "./select.js";
import type { Bounds, Figures } from "./summary.js";

const ALL_FAILED: Estimate = { value: null, reason: "Every verdict failed." };
const NO_REFERENCE: Estimate = { value: null, reason: "No plan with a valid verdict has a reference." };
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

/** The figures of any selection whose verdicts share a scale. */
export function figuresOf(selection: Selection, resamples: Resamples): Figures {
  const figures = figuresIfOrdered(selection, resamples);
  if (selection.verdicts.length === 0 || !scaleOf(selection.table, selection.verdicts[0] as number).unordered)
    return figures;
  const { failureBounds: bounds } = figures;
  return { ...figures, ...NEED_ORDER, faulty: 0, ...(bounds && { failureBounds: { agreement: bounds.agreement } }) };
}

function figuresIfOrdered(selection: Selection, resamples: Resamples): Figures {
  const { table } = selection;
  const [valid, failed] = [validOf(selection), failedOf(selection)];
  const scale = scaleOf(table, selection.verdicts[0] as number);
  const [ratings, faulty] = [scoredRatingsOf(valid), onPlans(valid, "faulty")];
  const { repaired } = table.columns;
  const none = valid.verdicts.length === 0 && failed.verdicts.length > 0 ? ALL_FAILED : NO_REFERENCE;
  const figures: Figures = {
    n: valid.verdicts.length,
    failed: failed.verdicts.length,
    failures: Object.fromEntries(groupBy(failed, ["status"]).map(({ key, verdicts }) => [key.status, verdicts.length])),
    repaired: withCode(valid, repaired.codes, repaired.values.indexOf(true)).verdicts.length,
    records: numberRecords([sampleOf(valid)]).records.length,
    faulty: faulty.verdicts.length,
    alignment: none,
    baseline: none,
    skillScore: none,
    agreement: none,
    kappa: none,
    weightedKappa: none,
    detection: none,
    falseAlarms: none,
  };
  if (referencedOf(failed).verdicts.length > 0)
    figures.failureBounds = failureBounds(referencedOf(selection), ratings, scale);
  if (ratings.codes.length === 0) return figures;
  const flagRate = (part: Selection, whenEmpty: string): Estimate =>
    rate(amountsOf(part, flaggedIn(table)), { whenEmpty });
  return {
    ...figures,
    ...alignmentFigures(ratings, { scale, resamples }),
    ...agreementFigures(ratings, { scale, resamples }),
    detection: flagRate(faulty, "No faulty plan has a valid verdict, so there was nothing to detect."),
    falseAlarms: flagRate(
      onPlans(valid, "correct"),
      "No correct plan has a valid verdict, so no alarm could be false.",
    ),
  };
}

function failureBounds(
  selection: Selection,
  valid: Observations<ScoredRating>,
  scale: Scale,
): Figures["failureBounds"] {
  const [agreed = 0, unknown = 0, count = 0] = [
    sumTerms(valid, ({ score, reference }) => [Number(agrees(scale, score, reference)), 0, 1]),
    sumTerms(ratingsOf(failedOf(selection)), () => [0, 1, 1]),
  ].reduce((first, second) => second.map((total, term) => total + (first[term] ?? 0)));
  const [detection, falseAlarms] = [flagBounds(selection, "faulty"), flagBounds(selection, "correct")];
  return {
    alignment: alignmentBounds(selection),
    agreement: { worst: agreed / count, best: (agreed + unknown) / count },
    ...(detection && { detection }),
    ...(falseAlarms && { falseAlarms }),
  };
}

/** The share of such plans that are flagged, had every failed verdict been wrong, or right. Undefined with none. */
export function flagBounds(selection: Selection, kind: "faulty" | "correct"): Bounds | undefined {
  const part = onPlans(selection, kind);
  const { table, verdicts } = part;
  if (verdicts.length === 0) return undefined;
  const flagOf = flaggedIn(table);
  const share = (ifFailed: boolean): number =>
    meanOf(part, (verdict) => (isValid(table, verdict) ? flagOf(verdict) : ifFailed));
  return { worst: share(kind === "correct"), best: share(kind === "faulty") };
}

/** Exact agreement and Cohen's kappas between the judge and the reference, pooled over metrics. */
function agreementFigures(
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
