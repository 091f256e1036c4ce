import type { KnownEstimate } from "../../../stats/estimate.js";
import { asGain, MEASURE_NAMES } from "../../../table/measures.js";
import { fixed, points } from "../../../table/wording.js";
import type { Comparison, DifferenceRow } from "./comparison.js";
import type { Contest } from "./contest.js";

/** The result in a sentence or two. The closest rival is the one that the leader is least sure to beat. */
export function outcomeOf(contest: Contest): Pick<Comparison, "reason" | "smallestDifference"> {
  const { winner, steadier, measure, rivals } = contest;
  const leadOf = ({ difference }: DifferenceRow): KnownEstimate | undefined => {
    if (difference.value === null) return undefined;
    const limits = [difference.low, difference.high].map((limit) => asGain(measure, limit));
    return { value: asGain(measure, difference.value), low: Math.min(...limits), high: Math.max(...limits) };
  };
  const sureLead = (row: DifferenceRow): number => leadOf(row)?.low ?? Number.NEGATIVE_INFINITY;
  const closest = contest.differences.slice(0, rivals.length).reduce((a, b) => (sureLead(b) < sureLead(a) ? b : a));
  const { a, b, difference } = closest;
  const [lead, name] = [leadOf(closest), MEASURE_NAMES[measure]];

  if (!lead) {
    const why = difference.value === null ? difference.reason : "";
    return { reason: `No winner: ${a} and ${b} cannot be compared on ${name}. ${why}`, smallestDifference: null };
  }
  const rival = rivals.length > 1 ? `its closest rival, ${b},` : b;
  if (winner !== null) {
    return { reason: `${a} wins: it beats ${rival} on ${name} by ${points(lead)}.`, smallestDifference: null };
  }
  if (steadier) {
    const reason = `No clear winner: ${a} leads on ${name} where it gave a verdict, but is not ahead of ${steadier.name} once failed verdicts count as wrong. Mend their cause, and compare again.`;
    return { reason, smallestDifference: null };
  }
  const smallestDifference = lead.value - lead.low;
  const standing = `${a} leads ${rival} on ${name} by ${points(lead)}`;
  const reach =
    lead.low <= -1
      ? "This sample is too small to show any difference."
      : `The smallest difference that this sample could have shown is about ${fixed(100 * smallestDifference, 1)} points.`;
  return {
    reason: `No clear winner: ${lead.value === 0 ? `${a} and ${b} are level on ${name}, at ${points(lead)}` : standing}. ${reach}`,
    smallestDifference: lead.low <= -1 ? null : smallestDifference,
  };
}
