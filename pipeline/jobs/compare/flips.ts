import { SCORE_TOLERANCE } from "../../records/scale.js";
import type { VerdictRow } from "../../records/verdict.js";
import { valueAt } from "../../stats/column.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import { joinOn } from "../../table/join.js";
import { STRATA } from "../../table/measures.js";
import { isFaulty, isInDoubt, passes } from "../../table/select.js";
import type { Contender } from "./contenders.js";
import type { Contest } from "./contest.js";
import type { FlipCount, FlippedItem } from "./result.js";

const MOST_LISTED = 200;

/** The leader's verdict on a plan, and a rival's. */
interface Flip {
  rival: Contender;
  verdicts: [number, number];
  isLeaderBetter: boolean;
}

/** The plans that the leader and a rival answered differently. A table keeps no reasons, so `note` is shown its rows. */
export class FlippedPlans {
  readonly counts: FlipCount[];
  private readonly listed: Flip[];
  private readonly reasons = new Map<string, { text: string; isFlag: boolean }[]>();

  constructor(
    private readonly contest: Contest,
    seed: number,
  ) {
    const all = contest.rivals.map((rival) => ({ rival, flips: flipsAgainst(rival, contest) }));
    this.counts = all.map(({ rival, flips }) => {
      const aBetter = flips.filter(({ isLeaderBetter }) => isLeaderBetter).length;
      return { a: contest.leader.name, b: rival.name, aBetter, bBetter: flips.length - aBetter };
    });
    const flips = all.flatMap((against) => against.flips);
    const sample = new Set(shuffled(flips, seededRandom(seed, "flips")).slice(0, MOST_LISTED));
    this.listed = flips.filter((flip) => sample.has(flip));
    for (const verdict of this.listed.flatMap(({ verdicts }) => verdicts)) this.reasons.set(this.keyAt(verdict), []);
  }

  note({ item, judge, rubric, condition, repeat, score, scale, reason }: VerdictRow): void {
    if (!reason || score === null) return;
    const key = JSON.stringify([item, judge, rubric, condition, repeat]);
    this.reasons.get(key)?.push({ text: reason, isFlag: !passes(scale, score) });
  }

  items(): FlippedItem[] {
    const { table, name } = this.contest.leader;
    return this.listed.map(({ rival, verdicts: [own, other], isLeaderBetter }) => ({
      item: valueAt(table.columns.item, own),
      faulty: isInDoubt(table, own) ? "unknown" : isFaulty(table, own),
      a: name,
      b: rival.name,
      better: isLeaderBetter ? name : rival.name,
      aReason: this.reasonAt(own),
      bReason: this.reasonAt(other),
    }));
  }

  /** Of a verdict that flags its plan, the reasons for the metrics that it marked down. */
  private reasonAt(verdict: number): string | null {
    const all = this.reasons.get(this.keyAt(verdict)) ?? [];
    const flags = all.filter(({ isFlag }) => isFlag);
    return [...new Set((flags.length > 0 ? flags : all).map(({ text }) => text))].join(" ") || null;
  }

  private keyAt(verdict: number): string {
    const { item, judge, rubric, condition, repeat } = this.contest.leader.table.columns;
    return JSON.stringify([item, judge, rubric, condition, repeat].map((column) => valueAt<unknown>(column, verdict)));
  }
}

/** Where a plan was asked more than once, the first answers stand for it. */
function flipsAgainst(rival: Contender, { leader, measure }: Contest): Flip[] {
  const { table } = leader;
  const flips: Flip[] = [];
  for (const stratum of STRATA[measure === "alignment" || measure === "agreement" ? measure : "balancedAccuracy"]) {
    const { a, b, pairs } = joinOn(stratum.select(leader), stratum.select(rival), "item");
    const score = stratum.score(table);
    for (let pair = 0; pair < pairs; pair++) {
      const own = a.verdicts[pair] as number;
      const other = b.verdicts[pair] as number;
      const lead = score(own) - score(other);
      if (Math.abs(lead) > SCORE_TOLERANCE) flips.push({ rival, verdicts: [own, other], isLeaderBetter: lead > 0 });
    }
  }
  return flips;
}
