import { isSurelyUnder, meanIn, sizeOf, type Tally } from "../../stats/betting.js";
import { type Answer, type Draws, flaggedShare, rightShares } from "./answers.js";
import { answersFor, type Criterion, criterionOver, neededBy, SIDES } from "./criteria.js";

/** `inverted` flags correct cases surely more often than faults, as a judge does whose scale runs the other way. */
export type Pattern = "passes-everything" | "fails-everything" | "chance" | "inverted";

/** What the answers show of a judge's habits. */
export interface Diagnosis {
  /** Faults that are surely missed more than half the time, whatever the limits. */
  blindSpots: string[];
  /** Correct cases that are surely flagged more often than their limit allows, or that stand out in a broken total. */
  overStrict: string[];
  /** Only on a fail. */
  pattern?: Pattern;
}

/** Where the gate stands after a round. */
export interface GateState {
  criteria: (Criterion & { standing: string; best: Tally })[];
  answers: Answer[];
  draws: Draws;
  /** The chance of a wrong fail that each criterion is allowed. */
  failError: number;
}

const BLIND_UNDER = 0.5;
/** "Everything" forgives this share of each side. */
const STRAY_SHARE = 0.05;
/** After an early fail any two intervals overlap, so a judge is likened to chance only if its rates are this close. */
const CHANCE_GAP = 0.25;
/** After a fail, a probe that is right less often than this is drawn on, up to so many records, to name it if it is bad. */
const SUSPECT = { under: 0.35, records: 28 };

/** Every probe is drawn so far after a fail, and further before a judge is said to be no better than chance. */
const FEWEST_STEPS = { inAll: 3, forChance: 6 };

export function diagnosisOf(state: GateState, isFail: boolean): Diagnosis {
  const { criteria, failError } = state;
  const probesWhere = (side: string, holds: (own: Criterion) => boolean): string[] =>
    criteria.flatMap((each) => (each.probe && each.measure === side && holds(each) ? each.probe : []));
  const isUnder = (own: Criterion, share: number): boolean => isSurelyUnder(bestOf(own, state), share, failError);
  // One kind of correct case can break its group's limit, and so end the audit, while it keeps to its own looser one.
  const broken = criteria
    .filter(({ standing }) => standing === "broken")
    .map((total) => ({ probes: total.probes, mean: meanIn(bestOf(total, state)) }));
  const barFor = ({ probe = "" }: Criterion): number[] =>
    broken.filter(({ probes }) => probes.includes(probe)).map(({ mean }) => mean);
  const pattern = isFail ? patternOf(state) : undefined;
  return {
    blindSpots: probesWhere("detection", (fault) => isUnder(fault, BLIND_UNDER)),
    overStrict: probesWhere("falseAlarms", (own) => isUnder(own, Math.max(neededBy(own), ...barFor(own)))),
    ...(pattern && { pattern }),
  };
}

/**
 * The probes to go on drawing after a fail. A fail can come after one case of each, which
 * is too few to tell the user what to mend.
 */
export function suspectsOf(state: GateState): string[] {
  const { pattern, blindSpots, overStrict } = diagnosisOf(state, true);
  if (pattern === "passes-everything" || pattern === "fails-everything") return [];
  const isEarly =
    Math.max(...state.draws.values()) < (pattern === "chance" ? FEWEST_STEPS.forChance : FEWEST_STEPS.inAll);
  return state.criteria.flatMap((own) => {
    if (!own.probe) return [];
    const best = bestOf(own, state);
    const isNamed = [...blindSpots, ...overStrict].includes(own.probe);
    const isSuspect = !pattern && !isNamed && meanIn(best) < SUSPECT.under && sizeOf(best) < SUSPECT.records;
    return isEarly || (isSuspect && !own.isOptional) ? own.probe : [];
  });
}

function bestOf(criterion: Criterion, { answers, draws }: GateState): Tally {
  return rightShares(answersFor(criterion, answers, draws)).best;
}

function patternOf({ criteria, answers, draws }: GateState): Pattern | undefined {
  const [detection, falseAlarms] = SIDES.map((side) =>
    flaggedShare(answersFor(criterionOver(criteria, side) as Criterion, answers, draws)),
  );
  if (!detection || !falseAlarms || detection.value === null || falseAlarms.value === null) return undefined;
  if (Math.max(detection.value, falseAlarms.value) <= STRAY_SHARE) return "passes-everything";
  // The other patterns would take the flags on unchecked traces for false alarms.
  if (answers.some(({ base }) => base)) return undefined;
  if (Math.min(detection.value, falseAlarms.value) >= 1 - STRAY_SHARE) return "fails-everything";
  if (detection.high < falseAlarms.low) return "inverted";
  const isClose = detection.value - falseAlarms.value <= CHANCE_GAP;
  return isClose && detection.low <= falseAlarms.high ? "chance" : undefined;
}
