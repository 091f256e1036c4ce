import { mean } from "simple-statistics";
import { parseScale, type Scale, toUnit } from "../../../../records/scale.js";
import { asGiven, type Classes, classesFor, PASS_OR_FAIL, sharedScale } from "./classes.js";

export type VoteName = "majority" | "mean" | "most-confident";

/** A way to make one score of several. A failed verdict casts no vote. */
export interface VoteRule {
  name: VoteName;
  /** Whether it can count only verdicts that state a confidence. */
  needsConfidence: boolean;
  /** The terms on which voters with these scales vote. */
  classesFor(scales: readonly Scale[]): Classes;
  /** From one vote or more. Null is a tie. */
  decide(votes: readonly number[], confidences: readonly number[]): number | null;
}

export const VOTE_RULES: VoteRule[] = [
  { name: "majority", needsConfidence: false, classesFor, decide: majority },
  { name: "mean", needsConfidence: false, classesFor: anyNumber, decide: mean },
  { name: "most-confident", needsConfidence: true, classesFor: sharedOrPassFail, decide: mostConfident },
];

function majority(votes: readonly number[]): number | null {
  for (const candidate of votes) {
    let backers = 0;
    for (const vote of votes) if (vote === candidate) backers++;
    if (2 * backers > votes.length) return candidate;
  }
  return null;
}

function mostConfident(votes: readonly number[], confidences: readonly number[]): number | null {
  const highest = Math.max(...confidences);
  const surest = votes.filter((_, at) => confidences[at] === highest);
  return surest.every((vote) => vote === surest[0]) ? (surest[0] as number) : null;
}

/** A mean passes as on any continuous scale, or at the voters' own mark if that is lower: at 1, any one could veto. */
function anyNumber(scales: readonly Scale[]): Classes {
  const continuous = parseScale("0..1");
  const ownMark = mean(scales.map((scale) => toUnit(scale, scale.passAt)));
  return asGiven({ ...continuous, passAt: Math.min(continuous.passAt, ownMark) });
}

function sharedOrPassFail(scales: readonly Scale[]): Classes {
  const scale = sharedScale(scales);
  return scale ? asGiven(scale) : PASS_OR_FAIL;
}
