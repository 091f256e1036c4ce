import type { Estimate } from "../../stats/estimate.js";
import { type EffectiveSample, effectiveSample, wilson } from "../../stats/wilson.js";
import { amountsOf, sumAmounts } from "../../table/rate.js";
import { groupBy, isFlagged, isValid, onPlans, type Selection } from "../../table/select.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { firstAnswers, flagRate } from "./figures.js";

/*
 * The gate turns verdicts into pass, fail or inconclusive. `runRounds`, at the end of this file, takes ever larger
 * rounds, measures each by its criteria, and stops once one is surely broken or all are surely met.
 */

/** A point at which the gate looks at the verdicts so far. */
export interface Round {
  /** How many records each probe has been made on, where the pool has so many that fit. */
  records: number;
  /** The chance of a wrong pass that is allowed in this round. At 0, it cannot pass. */
  passError: number;
}

/** The chance of a wrong fail that each round spends, shared among the criteria. */
const FAIL_ERROR = 0.01;

/** A probe that fits fewer records than this is untested, and a pass does not wait for it. */
export const FEWEST_RECORDS_FOR_A_PROBE = 20;

const EARLY: Round[] = [
  { records: 20, passError: 0 },
  { records: 40, passError: 0 },
  { records: 80, passError: 0.005 },
];
/** The chance of a wrong pass that the main round spends. */
const MAIN_ERROR = 0.025;
export const MOST_RECORDS = 320;

/**
 * The rounds for a pool of this many records. In a small pool, one round of all its records replaces the two largest,
 * so that the chances of a wrong pass add up to no more.
 */
export function roundsFor(poolSize: number): Round[] {
  if (poolSize >= MOST_RECORDS) {
    return [...EARLY, { records: 160, passError: MAIN_ERROR }, { records: MOST_RECORDS, passError: 0.01 }];
  }
  return [...EARLY.filter(({ records }) => records < poolSize), { records: poolSize, passError: MAIN_ERROR }];
}

/** How many records a judge that never errs would need, to be surely right this often. Undefined if no audit has them. */
export function fewestRecordsToShow(share: number): number | undefined {
  for (let size = 2; size <= MOST_RECORDS; size++) {
    if (wilson({ mean: 1, size, freedom: size - 1 }, MAIN_ERROR).low >= share) return size;
  }
  return undefined;
}

/** What a judge must surely achieve. */
export interface Limits {
  /** The least share of all faults to catch. Default: 0.8. */
  minDetection: number;
  /** The largest share of all harmless edits to flag. Default: 0.1. */
  maxFalseAlarms: number;
  /** The least share to catch of each fault on its own. Default: 0.5. */
  minProbeDetection: number;
  /** The largest share to flag of each harmless edit on its own. Default: 0.5. */
  maxProbeFalseAlarms: number;
}

export const DEFAULT_LIMITS: Limits = {
  minDetection: 0.8,
  maxFalseAlarms: 0.1,
  minProbeDetection: 0.5,
  maxProbeFalseAlarms: 0.5,
};

/** One thing that the gate tests. Each is put as a share of right verdicts, whichever way its limit runs. */
export interface Criterion {
  measure: "detection" | "falseAlarms";
  /** Absent for the figure over all probes. */
  probe?: string;
  records: number;
  /** The least detection, or the most false alarms. */
  limit: number;
  /** The share of right verdicts that it needs. */
  needed: number;
  /** The share of the valid verdicts that flag their plan. */
  flagged: Estimate;
  /** With failed verdicts counted as wrong. */
  worst: EffectiveSample;
  /** With failed verdicts counted as right. */
  best: EffectiveSample;
}

/** Detection and false alarms over all probes and for each, as far as one judge's verdicts show them. */
export function criteriaOf(verdicts: Selection, limits: Limits): Criterion[] {
  const sides = [
    { measure: "detection", plans: "faulty", overall: limits.minDetection, each: limits.minProbeDetection },
    { measure: "falseAlarms", plans: "correct", overall: limits.maxFalseAlarms, each: limits.maxProbeFalseAlarms },
  ] as const;
  return sides.flatMap(({ measure, plans, overall, each }) => {
    const side = onPlans(verdicts, plans);
    if (side.verdicts.length === 0) return [];
    const probes = groupBy(side, ["generator"]).map((group) => criterionOf(group, measure, each, group.key.generator));
    return [criterionOf(side, measure, overall), ...probes];
  });
}

function criterionOf(selection: Selection, measure: Criterion["measure"], limit: number, probe?: string): Criterion {
  const { table } = selection;
  const shouldFlag = measure === "detection";
  const isRight = (verdict: number): boolean => isFlagged(table, verdict) === shouldFlag;
  const worst = sumAmounts([amountsOf(selection, (verdict) => isValid(table, verdict) && isRight(verdict))]);
  const best = sumAmounts([amountsOf(selection, (verdict) => !isValid(table, verdict) || isRight(verdict))]);
  return {
    measure,
    probe,
    records: worst.records.length,
    limit,
    needed: shouldFlag ? limit : 1 - limit,
    flagged: flagRate(selection),
    worst: effectiveSample(worst),
    best: effectiveSample(best),
  };
}

/** The criterion over all probes, where there is one. */
export function overallOf<Row extends Pick<Criterion, "measure" | "probe">>(
  criteria: Row[],
  side: string,
): Row | undefined {
  return criteria.find(({ measure, probe }) => measure === side && probe === undefined);
}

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

/** No more records are suggested where the sample would have to be over this many times as large. */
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
  const open = criteria.filter(({ standing }) => standing === "open" || standing === "spoilt");
  const toFail = failing.map((each) => growthUntil(each, (grown) => isSurelyUnder(grown, failError)));
  const toPass = open.map((each) => growthUntil(each, (grown) => isSurelyMet(grown, round.passError || MAIN_ERROR)));
  // One broken criterion is enough for a fail, and a pass needs them all.
  const growth = failing.length > 0 ? Math.min(...toFail) : Math.max(1, ...toPass);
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
 * Whether the lower confidence limit reaches the needed share. Answers that are all alike count as one for each record,
 * and a single odd one lifts the effective size to nearly all the verdicts. So that a mistake can never help a judge,
 * the test must also hold for a flawless judge on as many records.
 */
function isSurelyMet({ worst, records, needed }: Criterion, error: number): boolean {
  return [worst, { ...worst, mean: 1, size: records }].every((sample) => wilson(sample, error).low >= needed);
}

/** Whether the upper confidence limit is under the needed share, with the same safeguard as `isSurelyMet`. */
export function isSurelyUnder(
  { best, records, needed }: Pick<Criterion, "best" | "records" | "needed">,
  error: number,
): boolean {
  return [best, { ...best, mean: 0, size: records }].every((sample) => wilson(sample, error).high < needed);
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

interface RoundsOptions {
  rounds: Round[];
  limits: Limits;
  /** Whose verdicts the gate reads. */
  judge: string;
  condition: string;
  /** Gets the verdicts of a round, those of earlier rounds included. Undefined if some are left pending. */
  verdictsAt(round: Round): Promise<VerdictTable | undefined>;
}

/** Runs rounds until the gate is settled. Gives its result for the last whole round, if there was one. */
export async function runRounds(options: RoundsOptions): Promise<GateResult | undefined> {
  const { rounds, limits, judge, condition, verdictsAt } = options;
  let result: GateResult | undefined;
  for (const round of rounds) {
    const table = await verdictsAt(round);
    if (!table) break;
    result = gate(criteriaOf(firstAnswers(table, { judge, condition }), limits), round);
    if (result.isFinal) break;
  }
  return result;
}
