import { UNEDITED } from "../../probes/harmless.js";
import { isSurelyUnder, meanIn, type Tally } from "../../stats/betting.js";
import { type Answer, type Draws, type RightShares, rightShares } from "./answers.js";
import { answersFor, type Criterion, ERROR, isMet, MOST_RECORDS, neededBy } from "./criteria.js";
import { type Diagnosis, diagnosisOf, type GateState, suspectsOf } from "./diagnosis.js";
import { falseAlarmEvidence, labelledPart } from "./unchecked.js";

/*
 * The gate turns verdicts into pass, fail or inconclusive. Each round draws more cases of every probe that an unsettled
 * criterion reads, the same number of each. Its tests hold at any stopping time, so a criterion is settled for good in the
 * first round that shows it to be met or broken.
 */

export type Decision = "pass" | "fail" | "inconclusive";

/**
 * `untested` has too few records to be waited for. `spoilt` surely cannot be met, but only because failed verdicts count
 * against it.
 */
export type Standing = "met" | "broken" | "open" | "untested" | "spoilt";

/** The shares are those when it was last tested. */
export interface JudgedCriterion extends Criterion, RightShares {
  standing: Standing;
  /** How many records have been drawn for it, those that say nothing included. */
  records: number;
}

export interface GateResult extends Diagnosis {
  decision: Decision;
  criteria: JudgedCriterion[];
  /** About how many more steps would settle an inconclusive audit. Absent if no likely number would. */
  moreRecords?: number;
}

/** No more records are suggested where the sample would have to be over this many times as large. */
const MOST_GROWTH = 100;

/** The steps after which the gate looks. A step is a conversation for each probe, or one of the user's records. */
const ROUNDS: Record<"synthesized" | "own", number[]> = {
  synthesized: [1, 3, 6, 8, 10, 13, 17, 22, 28, 38, 50, 70, 100],
  own: [20, 30, 45, 65, 100, 150, 220, 320, 450, 600, 1000, 2000],
};

export function roundsFor(kind: keyof typeof ROUNDS, steps: number = Number.POSITIVE_INFINITY): number[] {
  return [...new Set(ROUNDS[kind].map((round) => Math.min(round, steps)))];
}

interface RoundsOptions {
  criteria: Criterion[];
  rounds: number[];
  /** Whether some of the cases are made from unchecked traces. */
  hasBases?: boolean;
  /** Gets the answers on all that has been drawn. Undefined if some are left pending. */
  answersOn(draws: Draws): Promise<Answer[] | undefined>;
}

/** Runs rounds until the gate is settled. Gives its result for the last whole round, if there was one. */
export async function runRounds({
  criteria,
  rounds,
  hasBases,
  answersOn,
}: RoundsOptions): Promise<GateResult | undefined> {
  const failError = ERROR / criteria.length;
  const none: Tally = new Map();
  let judged = criteria.map(
    (each): JudgedCriterion => ({ ...each, standing: "open", records: 0, worst: none, best: none, unfailed: none }),
  );
  let [draws, wanted]: [Draws, string[]] = [new Map(), criteria.flatMap(({ probes }) => probes)];
  let last: { state: GateState; steps: number } | undefined;
  for (const steps of rounds) {
    // An edit of an unchecked trace is read beside the verdict on the trace itself.
    draws = new Map([
      ...draws,
      ...[...wanted, ...(hasBases ? [UNEDITED] : [])].map((probe) => [probe, steps] as const),
    ]);
    const answers = await answersOn(draws);
    if (!answers) break;
    judged = judged.map((criterion) => {
      if (criterion.standing !== "open" || criterion.probes.some((probe) => draws.get(probe) !== steps))
        return criterion;
      const read = answersFor(criterion, answers, draws);
      const tested = { ...criterion, ...rightShares(read), records: new Set(read.map(({ record }) => record)).size };
      const standing = standingOf(tested, failError);
      return { ...tested, standing: standing === "open" ? standingByLabels(tested, read, failError) : standing };
    });
    last = { state: { criteria: judged, answers, draws, failError }, steps };
    wanted = decisionOf(judged) === "fail" ? suspectsOf(last.state) : flagsAllBases(answers) ? [] : unsettled(judged);
    if (wanted.length === 0) break;
  }
  if (!last) return undefined;
  const decision = decisionOf(judged);
  const moreRecords = decision === "inconclusive" ? stepsToSettle(judged, last.steps, failError) : undefined;
  return { decision, criteria: judged.map(asReported), ...diagnosisOf(last.state, decision === "fail"), moreRecords };
}

function standingOf(criterion: JudgedCriterion, failError: number): Standing {
  const { worst, best, unfailed } = criterion;
  const needed = neededBy(criterion);
  if (isSurelyUnder(best, needed, failError)) return "broken";
  if (isMet(worst, needed)) return "met";
  return isSurelyUnder(unfailed, needed, failError) && !isBehind(criterion) ? "spoilt" : "open";
}

/** The flagged share of unchecked traces can meet a limit on false alarms, but only their labels can break it. */
function standingByLabels({ probes, limit }: Criterion, read: Answer[], failError: number): Standing {
  if (probes.join() !== UNEDITED || !read.some(({ base }) => base)) return "open";
  const labelled = labelledPart(read);
  const [worst, best] = [falseAlarmEvidence(labelled, limit, "worst"), falseAlarmEvidence(labelled, limit, "best")];
  if (isSurelyUnder(best.shares, best.needed, failError)) return "broken";
  return isMet(worst.shares, worst.needed) ? "met" : "open";
}

/** Then no edit can be scored, and more calls would be wasted until labels say whether the judge is right. */
function flagsAllBases(answers: Answer[]): boolean {
  const unedited = answers.filter(({ probe }) => probe === UNEDITED);
  return unedited.every(({ base }) => base?.isFlagged) && unedited.some(({ base }) => base?.isCorrect === undefined);
}

/** Whether it is short of its limit so far, even with every failed verdict counted as right. */
function isBehind(criterion: JudgedCriterion): boolean {
  return meanIn(criterion.best) < neededBy(criterion);
}

function decisionOf(criteria: JudgedCriterion[]): Decision {
  if (criteria.some(({ standing }) => standing === "broken")) return "fail";
  return criteria.map(asReported).every(({ standing }) => standing === "met" || standing === "untested")
    ? "pass"
    : "inconclusive";
}

function asReported(criterion: JudgedCriterion): JudgedCriterion {
  return criterion.isOptional && criterion.standing === "open" ? { ...criterion, standing: "untested" } : criterion;
}

/** Once failed verdicts rule out a pass, only a criterion that may yet be broken is worth more calls. */
function openOnes(criteria: JudgedCriterion[]): JudgedCriterion[] {
  const isSpoilt = criteria.some(({ standing }) => standing === "spoilt");
  return criteria.filter((each) => each.standing === "open" && (!isSpoilt || isBehind(each)));
}

function unsettled(criteria: JudgedCriterion[]): string[] {
  const open = openOnes(criteria).filter(({ records }) => records < MOST_RECORDS);
  return open.some(({ isOptional }) => !isOptional) ? open.flatMap(({ probes }) => probes) : [];
}

/** How many more steps it would take, if every share stayed where it is. */
function stepsToSettle(criteria: JudgedCriterion[], steps: number, failError: number): number | undefined {
  const open = openOnes(criteria).filter(({ isOptional }) => !isOptional);
  const toFail = open
    .filter(isBehind)
    .map((each) => growthUntil(each.best, (grown) => isSurelyUnder(grown, neededBy(each), failError)));
  // One broken criterion is enough for a fail, and a pass needs them all.
  const growth =
    toFail.length > 0
      ? Math.min(...toFail)
      : Math.max(...open.map((each) => growthUntil(each.worst, (grown) => isMet(grown, neededBy(each)))));
  return open.length > 0 && growth <= MOST_GROWTH ? Math.ceil(steps * (growth - 1)) : undefined;
}

function growthUntil(tally: Tally, isSettled: (grown: Tally) => boolean): number {
  let growth = 1.1;
  const grown = (): Tally => new Map([...tally].map(([value, times]) => [value, times * growth]));
  while (growth <= MOST_GROWTH && !isSettled(grown())) growth *= 1.1;
  return growth;
}
