import { type EffectiveSample, wilson } from "../../../stats/wilson.js";
import type { Criterion } from "./criteria.js";
import { FAIL_ERROR, FEWEST_RECORDS_FOR_A_PROBE, MAIN_ERROR, type Round } from "./rounds.js";

export type Decision = "pass" | "fail" | "inconclusive";

/**
 * `untested` is a probe with too few records to be waited for. `spoilt` surely cannot be met, but only because failed
 * verdicts count against it.
 */
export type Standing = "met" | "broken" | "open" | "untested" | "spoilt";

export interface JudgedCriterion extends Criterion {
  standing: Standing;
}

export interface GateResult {
  decision: Decision;
  /** Whether the audit can stop here, since no further round would change the decision. */
  isFinal: boolean;
  round: Round;
  criteria: JudgedCriterion[];
  /** The chance of a wrong fail that each criterion was allowed. */
  failError: number;
  /** About how many more records would settle an inconclusive audit. Absent if no likely number would. */
  moreRecords?: number;
}

const MOST_GROWTH = 100;

/** The decision after a whole round. */
export function gate(given: Criterion[], round: Round): GateResult {
  const failError = FAIL_ERROR / Math.max(1, given.length);
  const criteria = given.map((criterion) => ({ ...criterion, standing: standingOf(criterion, round, failError) }));
  const reading = { round, criteria, failError };
  const has = (standing: Standing): boolean => criteria.some((criterion) => criterion.standing === standing);
  if (has("broken")) return { decision: "fail", isFinal: true, ...reading };

  const hasBothSides = criteria.filter(({ probe }) => probe === undefined).length === 2;
  if (hasBothSides && !has("open") && !has("spoilt")) return { decision: "pass", isFinal: true, ...reading };

  const failing = criteria.filter(({ best, needed, standing }) => standing !== "untested" && best.mean < needed);
  const isFinal = has("spoilt") && failing.length === 0;
  const growth = failing.length > 0 ? growthToFail(failing, failError) : growthToPass(criteria, round);
  const canSettle = hasBothSides && !isFinal && growth <= MOST_GROWTH;
  return {
    decision: "inconclusive",
    isFinal,
    ...reading,
    ...(canSettle && { moreRecords: Math.ceil(round.records * (growth - 1)) }),
  };
}

function standingOf(criterion: Criterion, { passError }: Round, failError: number): Standing {
  const { probe, records, needed, worst } = criterion;
  if (isSurelyUnder(criterion, failError)) return "broken";
  if (probe !== undefined && records < FEWEST_RECORDS_FOR_A_PROBE) return "untested";
  if (passError > 0 && isSurelyMet(criterion, passError)) return "met";
  return isSurelyUnder({ records, needed, best: worst }, failError) ? "spoilt" : "open";
}

/**
 * Answers that are all alike count as one per record, and a single odd one lifts the effective size to nearly all the
 * verdicts. So that an error can never help, what a flawless judge could not show on these records, no judge can.
 */
function isSurelyMet({ worst, records, needed }: Criterion, error: number): boolean {
  return [worst, { ...worst, mean: 1, size: records }].every((sample) => wilson(sample, error).low >= needed);
}

/** The mirror of `isSurelyMet`. */
export function isSurelyUnder(
  { best, records, needed }: Pick<Criterion, "best" | "records" | "needed">,
  error: number,
): boolean {
  return [best, { ...best, mean: 0, size: records }].every((sample) => wilson(sample, error).high < needed);
}

/** One broken criterion is enough to fail. */
function growthToFail(failing: Criterion[], error: number): number {
  return Math.min(...failing.map((criterion) => growthUntil(criterion, (grown) => isSurelyUnder(grown, error))));
}

/** A pass needs them all. */
function growthToPass(criteria: JudgedCriterion[], { passError }: Round): number {
  const open = criteria.filter(({ standing }) => standing === "open" || standing === "spoilt");
  const error = passError || MAIN_ERROR;
  return Math.max(1, ...open.map((criterion) => growthUntil(criterion, (grown) => isSurelyMet(grown, error))));
}

/** How many times larger the sample would have to be, if its means stayed where they are. */
function growthUntil(criterion: Criterion, isSettled: (grown: Criterion) => boolean): number {
  let growth = 1.1;
  while (growth <= MOST_GROWTH && !isSettled(grownBy(growth, criterion))) growth *= 1.1;
  return growth;
}

function grownBy(growth: number, criterion: Criterion): Criterion {
  const grown = ({ mean, size, freedom }: EffectiveSample): EffectiveSample => ({
    mean,
    size: size * growth,
    freedom: Math.floor((freedom + 1) * growth) - 1,
  });
  const { records, worst, best } = criterion;
  return { ...criterion, records: records * growth, worst: grown(worst), best: grown(best) };
}
