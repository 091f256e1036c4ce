import { mean } from "simple-statistics";
import { parseScale, type Scale, toUnit } from "../../../records/scale.js";
import type { VerdictStatus } from "../../../records/verdict.js";
import { allIndices, type Column, codesAt, valueAt } from "../../../stats/column.js";
import { isValid, type Selection, withCode } from "../../../table/select.js";
import type { VerdictTable } from "../../../table/verdict-table.js";
import {
  type Answers,
  answerLists,
  answersOf,
  asGiven,
  type Classes,
  classesFor,
  PASS_OR_FAIL,
  sharedScale,
} from "./answers.js";
import { type AlignedVerdicts, NOT_ASKED } from "./panels.js";

export type VoteName = "majority" | "mean" | "most-confident";

/** A way to make one score of several. A failed verdict casts no vote. */
export interface VoteRule {
  name: VoteName;
  /** Whether it can count only verdicts that state a confidence. */
  needsConfidence: boolean;
  /** The classes in which voters with these scales vote. */
  classesFor(scales: readonly Scale[]): Classes;
  /** The winning score, of one vote or more. Null is a tie. */
  decide(votes: readonly number[], confidences: readonly number[]): number | null;
}

export const VOTE_RULES: VoteRule[] = [
  { name: "majority", needsConfidence: false, classesFor, decide: majority },
  { name: "mean", needsConfidence: false, classesFor: anyNumber, decide: mean },
  { name: "most-confident", needsConfidence: true, classesFor: sharedOrPassFail, decide: mostConfident },
];

function majority(votes: readonly number[]): number | null {
  return votes.find((candidate) => 2 * votes.filter((vote) => vote === candidate).length > votes.length) ?? null;
}

function mostConfident(votes: readonly number[], confidences: readonly number[]): number | null {
  const highest = Math.max(...confidences);
  const surest = votes.filter((_, at) => confidences[at] === highest);
  return surest.every((vote) => vote === surest[0]) ? (surest[0] as number) : null;
}

/** The scale of a mean. It passes at the lower of the usual mark and the voters' own, since at 1 any voter could veto. */
function anyNumber(scales: readonly Scale[]): Classes {
  const continuous = parseScale("0..1");
  const ownMark = mean(scales.map((scale) => toUnit(scale, scale.passAt)));
  return asGiven({ ...continuous, passAt: Math.min(continuous.passAt, ownMark) });
}

function sharedOrPassFail(scales: readonly Scale[]): Classes {
  const scale = sharedScale(scales);
  return scale ? asGiven(scale) : PASS_OR_FAIL;
}

/** The outcomes of a vote, as the verdicts of one more judge, so that it is measured just as judges are. */
export interface Poll extends Selection {
  /** Plans on which the rule found no winner for some metric. They count as failed verdicts. */
  tied: number;
  /** Plans on which every voter failed. */
  unanswered: number;
  /** Plans that are left out because the voters are held to different references on them. */
  disputed: number;
}

/** For each metric of each plan: a score, null for a tie, or undefined where nobody voted. */
type VoteResults = Column<number | null | undefined>;

const STATUSES: VerdictStatus[] = ["ok", "ambiguous", "error"];
const TIED = STATUSES.indexOf("ambiguous");
const UNANSWERED = STATUSES.indexOf("error");

export function poll(aligned: AlignedVerdicts, rule: VoteRule): Poll {
  const { table, raters, plans } = aligned;
  const classes = rule.classesFor(raters.map(({ scale }) => scale));
  const ballots = raters.map((rater) => answersOf(aligned, rater, classes));
  const outcomes = (rule.needsConfidence ? decideEach : decideOnce)(aligned, ballots, rule);
  const statuses = new Uint8Array(table.size);
  const metrics = table.metrics.map((metric, position) => ({
    ...metric,
    score: scoresOn(position, aligned, { outcomes, statuses }),
  }));
  const status: Column<VerdictStatus> = { values: STATUSES, codes: statuses };
  const voted = { ...table, columns: { ...table.columns, status }, metrics, scales: allOn(classes.scale, table) };
  const verdicts = undisputed(aligned);
  const countOf = (code: number): number => withCode({ table, verdicts }, statuses, code).verdicts.length;
  return {
    table: voted,
    verdicts,
    tied: countOf(TIED),
    unanswered: countOf(UNANSWERED),
    disputed: plans.length - verdicts.length,
  };
}

/** Where only the votes count, each distinct list of them is decided once. */
function decideOnce(aligned: AlignedVerdicts, ballots: Answers[], rule: VoteRule): VoteResults {
  const { values, codes } = answerLists(aligned, ballots);
  return { values: values.map((votes) => (votes.length > 0 ? rule.decide(votes, []) : undefined)), codes };
}

function decideEach(
  { table: { metrics }, raters, plans }: AlignedVerdicts,
  ballots: Answers[],
  rule: VoteRule,
): VoteResults {
  const values: (number | null | undefined)[] = [];
  for (let plan = 0; plan < plans.length; plan++) {
    for (const { confidence } of metrics) {
      const votes: number[] = [];
      const confidences: number[] = [];
      for (const [at, ballot] of ballots.entries()) {
        const vote = valueAt(ballot, values.length);
        if (vote === null) continue;
        votes.push(vote);
        confidences.push(valueAt(confidence, raters[at]?.verdicts[plan] as number) as number);
      }
      values.push(votes.length > 0 ? rule.decide(votes, confidences) : undefined);
    }
  }
  return { values, codes: allIndices(values.length) };
}

/** The column of one metric's outcomes. A plan that has none is marked among the statuses. */
function scoresOn(
  position: number,
  { table, plans }: AlignedVerdicts,
  { outcomes, statuses }: { outcomes: VoteResults; statuses: Uint8Array },
): Column<number | null> {
  const { reference } = table.metrics[position] as VerdictTable["metrics"][number];
  const absent = reference.values.indexOf(null);
  const column = { values: [null] as (number | null)[], codes: new Uint32Array(table.size) };
  const codeOf = new Map<number, number>();
  for (let plan = 0; plan < plans.length; plan++) {
    const verdict = plans[plan] as number;
    if (reference.codes[verdict] === absent) continue;
    const score = valueAt(outcomes, plan * table.metrics.length + position);
    if (typeof score !== "number") statuses[verdict] = score === null ? TIED : UNANSWERED;
    else column.codes[verdict] = codeOf.get(score) ?? codeOf.set(score, column.values.push(score) - 1).size;
  }
  return column;
}

/** Whether every valid verdict states a confidence. Without that, the voters that do would always win. */
export function statesConfidence({ table, raters }: AlignedVerdicts): boolean {
  const states = (verdict: number): boolean =>
    table.metrics.every(
      ({ score, confidence }) => valueAt(score, verdict) === null || valueAt(confidence, verdict) !== null,
    );
  const isStated = table.metrics.some(({ confidence }) => confidence.values.some((value) => value !== null));
  return (
    isStated &&
    raters.every(({ verdicts }) =>
      verdicts.every((verdict) => verdict === NOT_ASKED || !isValid(table, verdict) || states(verdict)),
    )
  );
}

/** The plans on which all voters have the same references. They differ if only one voter's rubric checks values. */
function undisputed({ table, raters, plans }: AlignedVerdicts): Uint32Array {
  const isDisputed = new Uint8Array(plans.length);
  for (const { reference } of table.metrics) {
    const references = codesAt(reference.codes, plans);
    for (const { verdicts } of raters) {
      for (let plan = 0; plan < plans.length; plan++) {
        const verdict = verdicts[plan] as number;
        if (verdict !== NOT_ASKED && reference.codes[verdict] !== references[plan]) isDisputed[plan] = 1;
      }
    }
  }
  return plans.filter((_, plan) => isDisputed[plan] === 0);
}

function allOn(scale: Scale, { scales }: VerdictTable): VerdictTable["scales"] {
  return new Map(
    [...scales].map(([judge, rubrics]) => [judge, new Map([...rubrics.keys()].map((rubric) => [rubric, scale]))]),
  );
}
