import { UNEDITED } from "../../probes/harmless.js";
import type { Group, ProbeFacts } from "../../probes/probe.js";
import { isSurelyOver, type Tally } from "../../stats/betting.js";
import { type Answer, type Draws, evenPart } from "./answers.js";
import type { Scope } from "./scope.js";

/** What a judge must surely achieve. */
export interface Limits {
  /** The least share of the faults to catch: in all, in each group, and among the hard cases. Default: 0.8. */
  minDetection: number;
  /** The largest share of the correct cases to flag, in all and in each group. Default: 0.1. */
  maxFalseAlarms: number;
  /** The least share to catch of each fault on its own. Default: 0.5. */
  minProbeDetection: number;
  /** The largest share to flag of each kind of correct case on its own. Default: 0.5. */
  maxProbeFalseAlarms: number;
}

export const DEFAULT_LIMITS: Limits = {
  minDetection: 0.8,
  maxFalseAlarms: 0.1,
  minProbeDetection: 0.5,
  maxProbeFalseAlarms: 0.5,
};

/** The chance of a wrong decision. A pass needs every criterion, so each may spend it all. A fail divides it among them. */
export const ERROR = 0.05;
/** No more cases are drawn for a criterion that has this many records. */
export const MOST_RECORDS = 600;

export const SIDES = ["detection", "falseAlarms"] as const;
export type Side = (typeof SIDES)[number];

/** What a criterion is about. With no group, probe or difficulty, that is every case of its side. */
export interface Subject {
  measure: Side;
  group?: Group;
  probe?: string;
  difficulty?: "hard";
}

/** One thing that the gate tests. */
export interface Criterion extends Subject {
  /** The least detection, or the most false alarms. */
  limit: number;
  /** Those whose cases it reads. */
  probes: string[];
  /** Set where the user's records have too few of its cases for a pass to wait for it. */
  isOptional?: boolean;
}

export function namesOn(side: Side, probes: readonly ProbeFacts[]): string[] {
  return probes.filter(({ kind }) => (kind === "harmless") === (side === "falseAlarms")).map(({ name }) => name);
}

/**
 * Those over all cases come first. Each group has limits of its own, so that easy faults cannot pay for the rest. On a
 * user's records, the unedited one is the twin of every fault, and so counts in every group. Where some are
 * unchecked, it is the only correct case that labels can vouch for, and the totals of false alarms read it alone.
 */
export function criteriaFor(
  { groups, probes }: Scope,
  limits: Limits,
  { isOwnData, isUnchecked }: { isOwnData: boolean; isUnchecked: boolean },
): Criterion[] {
  const ofAll = { detection: limits.minDetection, falseAlarms: limits.maxFalseAlarms };
  const ofEach = { detection: limits.minProbeDetection, falseAlarms: limits.maxProbeFalseAlarms };
  const over = (subject: Subject, among: ProbeFacts[]): Criterion => ({
    ...subject,
    limit: (subject.probe ? ofEach : ofAll)[subject.measure],
    probes:
      isUnchecked && subject.measure === "falseAlarms" && !subject.probe ? [UNEDITED] : namesOn(subject.measure, among),
  });
  const inGroup = (group: Group): ProbeFacts[] =>
    probes.filter((probe) => probe.group === group || (isOwnData && probe.name === UNEDITED));
  return [
    ...SIDES.map((measure) => over({ measure }, probes)),
    ...groups.flatMap((group) => SIDES.map((measure) => over({ measure, group }, inGroup(group)))),
    over({ measure: "detection", difficulty: "hard" }, probes),
    ...probes.map((probe) =>
      over({ measure: probe.kind === "harmless" ? "falseAlarms" : "detection", probe: probe.name }, [probe]),
    ),
  ];
}

export function answersFor({ probes, difficulty }: Criterion, answers: Answer[], draws: Draws): Answer[] {
  return evenPart(answers, probes, draws).filter((answer) => !difficulty || answer.difficulty === difficulty);
}

/** The share of right verdicts that a criterion needs, whichever way its limit runs. */
export function neededBy({ measure, limit }: Pick<Criterion, "measure" | "limit">): number {
  return measure === "detection" ? limit : 1 - limit;
}

/** The criterion over all the cases of a side, or of one group. */
export function criterionOver<Row extends Subject>(criteria: Row[], side: Side, group?: Group): Row | undefined {
  return criteria.find((row) => row.measure === side && row.group === group && !row.probe && !row.difficulty);
}

export function isMet(rightShares: Tally, needed: number): boolean {
  return needed === 0 ? rightShares.size > 0 : isSurelyOver(rightShares, needed, ERROR);
}

/** How many records a judge that never errs needs to meet a criterion. Undefined if no audit has them. */
export function fewestRecordsFor(criterion: Pick<Criterion, "measure" | "limit">): number | undefined {
  for (let size = 1; size <= MOST_RECORDS; size++) if (isMet(new Map([[1, size]]), neededBy(criterion))) return size;
  return undefined;
}
