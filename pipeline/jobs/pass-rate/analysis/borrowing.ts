import type { KnownEstimate } from "../../../stats/estimate.js";
import { propagated, type Share, shareEstimate, weightedSum } from "../../../stats/shares.js";
import { fitOf } from "./corrections.js";
import { type Evidence, type Extremes, isMade, type Judged, shareOf } from "./evidence.js";

/** Gives a figure the value of each share that it rests on. Two figures that read one share err together. */
type Read = (share: KnownEstimate) => number;

/** How often a judge passes a good plan, and a bad one. */
export type ErrorRates = (read: Read) => { good: number; bad: number };

/** What a period's traffic shows without a label. */
export interface TrafficShares {
  /** Of the valid verdicts. */
  passed: KnownEstimate;
  /** Of the plans that were made. */
  failed: KnownEstimate;
  made: KnownEstimate;
}

/** The labels of one period, as error rates that another may use. */
export interface Loan {
  /** From the decided labels. */
  rates: ErrorRates;
  /** One for each extreme way in which the unsure labels could go. */
  readings: ErrorRates[];
}

/** What a period's own labels say of error rates that were measured earlier. */
export interface DriftCheck {
  outcome: "unchecked" | "consistent" | "contradicted";
  /** The period's passes and fails on plans with a valid verdict. */
  labels: number;
  /** The rate by those labels minus the borrowed one, where they can give a rate. */
  gap?: KnownEstimate;
}

/** Fewer labels can contradict the rates, but their silence means little. */
export const LABELS_FOR_CHECK = 20;

/** Keeps a quotient finite where a limit leaves the judge no better than chance. */
const TINY = 1e-9;

/** Undefined without a valid verdict. */
export function trafficSharesOf(traffic: Judged[]): TrafficShares | undefined {
  const made = traffic.filter(isMade);
  const answered = made.filter(isAnswered);
  if (answered.length === 0) return undefined;
  const unlessAlways = (share: Share, usual: number): KnownEstimate =>
    share.mean === usual ? { value: usual, low: usual, high: usual } : shareEstimate(share);
  return {
    passed: shareEstimate(shareOf(answered, ({ passed }) => passed === true)),
    failed: unlessAlways(
      shareOf(made, ({ passed }) => passed === null),
      0,
    ),
    made: unlessAlways(shareOf(traffic, isMade), 1),
  };
}

/**
 * The error rates of a period whose labels show the judge to be better than chance. Labels that were drawn from the
 * traffic give them by Bayes' rule. Undefined where the labels do not speak for all of the traffic.
 */
export function loanOf(evidence: Evidence, { passed }: TrafficShares): Loan | undefined {
  const [traffic, labelled] = [evidence.traffic.filter(isAnswered), evidence.labelled.filter(isAnswered)];
  const decided = labelled.filter(({ label }) => label !== null);
  if (evidence.design === "by-class") {
    const [good, bad] = [true, false].map((own) => passedAmong(decided.filter(({ label }) => label === own)));
    const rates: ErrorRates = (read) => ({ good: read(good as KnownEstimate), bad: read(bad as KnownEstimate) });
    return { rates, readings: [rates] };
  }
  if (traffic.some(({ unsampled }) => unsampled) || passed.value === 0 || passed.value === 1) return undefined;
  const goodUnder = (labels: typeof labelled, unsure: number): KnownEstimate[] =>
    fitOf({ ...evidence, traffic, labelled: labels }, unsure).classes.map(({ passing }) =>
      shareEstimate(passing as Share),
    );
  const byBayes =
    ([underPass, underFail]: (KnownEstimate | undefined)[]): ErrorRates =>
    (read): ReturnType<ErrorRates> => {
      const share = read(passed);
      const [goodPassed, goodFailed] = [
        share * read(underPass as KnownEstimate),
        (1 - share) * read(underFail as KnownEstimate),
      ];
      const rate = Math.min(1 - TINY, Math.max(TINY, goodPassed + goodFailed));
      return { good: goodPassed / rate, bad: (share - goodPassed) / (1 - rate) };
    };
  const rates = byBayes(goodUnder(decided, 0));
  if (decided.length === labelled.length) return { rates, readings: [rates] };
  const ways = [goodUnder(labelled, 0), goodUnder(labelled, 1)];
  return { rates, readings: ways.flatMap(([underPass]) => ways.map(([, other]) => byBayes([underPass, other]))) };
}

/** A period's true rate if the judge errs there as the loan says. */
export function borrowedRate(loan: Loan, traffic: TrafficShares): KnownEstimate {
  return acrossReadings(loan, 0, (rates, unknown, read) => rateOf(traffic, rates, unknown, read));
}

/**
 * The change between two periods that rest on one loan. Both rates come from the same shares, so a slip in the labels
 * moves both, and mostly cancels.
 */
export function borrowedChange(loan: Loan, before: TrafficShares, after: TrafficShares): KnownEstimate {
  return acrossReadings(loan, -1, (rates, unknown, read) => {
    const earlier = rateOf(before, rates, unknown === undefined ? undefined : 1 - unknown, read);
    return rateOf(after, rates, unknown, read) - earlier;
  });
}

/**
 * Holds a loan to a period. It is contradicted if no pass rate explains the verdicts, or if the period's labels surely
 * differ from what it predicts: under either verdict, or in the rate as a whole. Labels by class are held to the rates.
 */
export function checkLoan({ rates, readings }: Loan, evidence: Evidence, { passed }: TrafficShares): DriftCheck {
  const labelled = evidence.labelled.filter((plan) => isAnswered(plan) && plan.label !== null);
  const isOff = (gap: (rates: ErrorRates, read: Read) => number): boolean => {
    const gaps = readings.map((reading) => propagated((read) => gap(reading, read)));
    return gaps.every(({ low }) => low > 0) || gaps.every(({ high }) => high < 0);
  };
  const isUnexplained = (["good", "bad"] as const).some((side) => {
    const beyond = passed.value - rates(({ value }) => value)[side];
    return (side === "good" ? beyond > 0 : beyond < 0) && isOff((own, read) => read(passed) - own(read)[side]);
  });

  const isByClass = evidence.design === "by-class";
  const seen = [true, false].map((side) => {
    const own = labelled.filter((plan) => (isByClass ? plan.label : plan.passed) === side);
    if (own.length === 0) return undefined;
    return isByClass ? passedAmong(own) : shareEstimate(shareOf(own, ({ label }) => label === true));
  });
  const predicted = (own: ErrorRates, read: Read): number[] => {
    const { good, bad } = own(read);
    if (isByClass) return [good, bad];
    const rate = clipped(corrected(passed, own, read));
    const posterior = (ofGood: number, ofBad: number): number =>
      (rate * ofGood + TINY * rate) / (rate * ofGood + (1 - rate) * ofBad + TINY);
    return [posterior(good, bad), posterior(1 - good, 1 - bad)];
  };
  const differs = seen.some(
    (share, at) => share && isOff((own, read) => read(share) - (predicted(own, read)[at] as number)),
  );

  const [first, second] = seen;
  const isWhole = isByClass ? first && second : (first || passed.value === 0) && (second || passed.value === 1);
  const gapOf = (own: ErrorRates, read: Read): number => {
    const [underPass = 0, underFail = 0] = seen.map((share) => share && read(share));
    return read(passed) * underPass + (1 - read(passed)) * underFail - clipped(corrected(passed, own, read));
  };
  const hasGap = isWhole && !isByClass;
  const isChecked = isWhole && labelled.length >= LABELS_FOR_CHECK;
  const isContradicted = isUnexplained || differs || (hasGap && isOff(gapOf));
  return {
    outcome: isContradicted ? "contradicted" : isChecked ? "consistent" : "unchecked",
    labels: labelled.length,
    ...(hasGap && { gap: propagated((read) => gapOf(rates, read)) }),
  };
}

/** The change between two rates that share no label. What is unknown counts against each limit in full. */
export function separateChange(before: Extremes, after: Extremes): Omit<KnownEstimate, "value"> {
  const minus = (later: KnownEstimate, earlier: KnownEstimate): KnownEstimate =>
    weightedSum([
      [1, later],
      [-1, earlier],
    ]);
  return { low: Math.max(-1, minus(after[0], before[1]).low), high: Math.min(1, minus(after[1], before[0]).high) };
}

function isAnswered(plan: Judged): boolean {
  return isMade(plan) && plan.passed !== null;
}

function passedAmong(plans: Judged[]): KnownEstimate {
  return shareEstimate(shareOf(plans, ({ passed }) => passed === true));
}

/** Rogan and Gladen's rate among the plans with a valid verdict. Chance can put it beyond 0 or 1. */
function corrected(passed: KnownEstimate, rates: ErrorRates, read: Read): number {
  const { good, bad } = rates(read);
  return (read(passed) - bad) / Math.max(TINY, good - bad);
}

/** `unknown` is the rate among the plans whose verdicts failed. Without one, they are left out. */
function rateOf(traffic: TrafficShares, rates: ErrorRates, unknown: number | undefined, read: Read): number {
  const rate = corrected(traffic.passed, rates, read);
  const failed = read(traffic.failed);
  return read(traffic.made) * ((1 - failed) * rate + failed * (unknown ?? rate));
}

/** The value goes by what is known. The interval holds every reading of the unsure labels and the failed verdicts. */
function acrossReadings(
  { rates, readings }: Loan,
  least: number,
  figure: (rates: ErrorRates, unknown: number | undefined, read: Read) => number,
): KnownEstimate {
  const value = figure(rates, undefined, (share) => share.value);
  const all = readings.flatMap((own) => [0, 1].map((unknown) => propagated((read) => figure(own, unknown, read))));
  return {
    value: clipped(value, least),
    low: clipped(Math.min(value, ...all.map(({ low }) => low)), least),
    high: clipped(Math.max(value, ...all.map(({ high }) => high)), least),
  };
}

function clipped(amount: number, least = 0): number {
  return Math.min(1, Math.max(least, amount));
}
