import { withHolm } from "../../../../stats/holm.js";
import { sum } from "../../../../stats/record-sums.js";
import type { Resamples } from "../../../../stats/resamples.js";
import type { GridContext, LeftOut } from "../../../../table/context.js";
import { figuresOf } from "../../../../table/figures.js";
import { isSameRow } from "../../../../table/groups.js";
import { type PairedDifference, pairedDifference } from "../../../../table/paired-difference.js";
import { groupBy, having, isWeighted, type Selection, sampleOf, validOf } from "../../../../table/select.js";
import type { CellRow, Figures } from "../../../../table/summary.js";
import { type Member, type MemberKey, memberKey, NO_PANEL, type Panel, panelsOf, repeatedOf } from "./panels.js";
import { type Poll, poll, statesConfidence } from "./poll.js";
import type { Seating } from "./seating.js";
import { VOTE_RULES, type VoteName } from "./vote-rules.js";

/** A vote's figures, and its alignment less that of a lone judge on the plans that both decided. */
export interface Vote
  extends Omit<Figures, "failed" | "failures" | "repaired">,
    Pick<Poll, "tied" | "unanswered" | "disputed">,
    PairedDifference {
  rule: VoteName;
  voters: number;
}

type Corrected<Test> = Test & { holmP: number | null };
type JuryVote = Vote & { panel: string; best: MemberKey };
type SoftJury = PairedDifference & { panel: string; difficulty: string; best: MemberKey };

export interface Juries {
  /** Against the judge with the highest alignment. */
  votes: Corrected<JuryVote>[];
  /** The mean vote against the best judge at each difficulty. Empty with only one. */
  byDifficulty: Corrected<SoftJury>[];
}

export interface RepeatVotes {
  /** Against asking the same judge once. */
  votes: Corrected<MemberKey & Vote>[];
}

export function juries(context: GridContext): Juries | LeftOut {
  if (panelsOf(context).length === 0) return NO_PANEL;
  const found = panelsOf(context).map((panel) => juryOf(panel, context));
  const votes = withHolm(found.flatMap((jury) => jury.votes));
  if (votes.length === 0) return { leftOut: "No plan has a valid verdict and one reference for all of its judges." };
  return { votes, byDifficulty: withHolm(found.flatMap((jury) => jury.byDifficulty)) };
}

export function repeatVotes(context: GridContext): RepeatVotes | LeftOut {
  const votes = repeatedOf(context).flatMap(({ member, seating }) =>
    votesOf(seating, member, context.resamples).map(({ vote }) => ({ ...memberKey(member), ...vote })),
  );
  return votes.length > 0 ? { votes: withHolm(votes) } : { leftOut: "No judge was asked twice about one plan." };
}

function juryOf(
  { name: panel, members, seating }: Panel,
  { summary: { cells }, resamples }: GridContext,
): { votes: JuryVote[]; byDifficulty: SoftJury[] } {
  const overall = bestOf(members, cells);
  if (!overall) return { votes: [], byDifficulty: [] };
  const held = votesOf(seating, overall, resamples);
  const soft = held.find(({ vote }) => vote.rule === "mean");
  const levels = soft ? groupBy(soft.outcomes, ["difficulty"]) : [];
  const byDifficulty = (levels.length > 1 ? levels : []).flatMap((outcomes) => {
    const { difficulty } = outcomes.key;
    const best = bestOf(
      members,
      cells.filter((cell) => cell.difficulty === difficulty),
    );
    return best ? [{ panel, difficulty, best: memberKey(best), ...gainOver(best, outcomes, resamples) }] : [];
  });
  return { votes: held.map(({ vote }) => ({ panel, best: memberKey(overall), ...vote })), byDifficulty };
}

function votesOf(seating: Seating, lone: Selection, resamples: Resamples): { vote: Vote; outcomes: Selection }[] {
  return VOTE_RULES.filter((rule) => !rule.needsConfidence || statesConfidence(seating)).flatMap((rule) => {
    const { table, verdicts, ...counts } = poll(seating, rule);
    if (verdicts.length === 0) return [];
    const outcomes = { table, verdicts };
    const { failed, failures, repaired, ...figures } = figuresOf(outcomes, resamples);
    const gain = gainOver(lone, outcomes, resamples);
    return [{ vote: { rule: rule.name, voters: seating.seats.length, ...counts, ...figures, ...gain }, outcomes }];
  });
}

function gainOver(lone: Selection, outcomes: Selection, resamples: Resamples): PairedDifference {
  return pairedDifference(outcomes, lone, { measure: "alignment", resamples });
}

/** The member with the highest alignment over these cells, if any has a valid verdict in them. */
function bestOf(members: Member[], cells: CellRow[]): Member | undefined {
  const scored = members.flatMap((member) => {
    const own = cells.filter((cell) => isSameRow(cell, member.row));
    const weights = own.map(({ generator, difficulty, n }) => {
      if (!isWeighted(member.table)) return n;
      const cell = having(having(validOf(member), "generator", generator), "difficulty", difficulty);
      return sum(sampleOf(cell).sampling?.weights as Float64Array);
    });
    const verdicts = weights.reduce((total, weight) => total + weight, 0);
    const total = own.reduce((total, { alignment }, at) => total + (weights[at] as number) * (alignment.value ?? 0), 0);
    return verdicts > 0 ? [{ member, alignment: total / verdicts }] : [];
  });
  return scored.sort((a, b) => b.alignment - a.alignment)[0]?.member;
}
