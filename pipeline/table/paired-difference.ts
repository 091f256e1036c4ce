import { clusteredDifference, type TestedDifference } from "../stats/difference.js";
import type { Estimate } from "../stats/estimate.js";
import type { Resamples } from "../stats/resamples.js";
import { joinOn, type PairOn } from "./join.js";
import { type Measure, STRATA } from "./measures.js";
import { type Amounts, amountsOf, sumAmounts } from "./rate.js";
import { groupBy, isWeighted, type Score, type Selection } from "./select.js";
export interface Pairing {
  /** Default: `item`. The others pair different plans, such as two probes of one record. */
  pairOn?: PairOn;
  /** `pooled`, the default, is the mean over pairs. `by-cell` counts every generator at every difficulty the same. */
  method?: "pooled" | "by-cell";
}

export interface PairedOptions extends Pairing {
  measure: Measure;
  /** Of the records of the first selection's table. */
  resamples: Resamples;
}

export interface PairedDifference {
  difference: Estimate;
  pairs: number;
  /** Two-sided, and under 0.05 just when the interval leaves out 0. */
  p: number | null;
}

/**
 * `a` minus `b`, on what both answered, by the sampling weights of `a`. Repeats are averaged first, so each pair counts
 * once however often it was asked. A plan that is faulty to one side and correct to the other is no pair for detection
 * or false alarms.
 */
export function pairedDifference(a: Selection, b: Selection, options: PairedOptions): PairedDifference {
  const { measure, resamples, pairOn = "item" } = options;
  if (pairOn !== "item" && isWeighted(a.table)) {
    return {
      difference: { value: null, reason: "Plans were sampled one by one, and not in pairs." },
      pairs: 0,
      p: null,
    };
  }
  const strata = STRATA[measure].map(({ select, score }) => differencesOf(select(a), select(b), options)(score));
  const pairs = strata.flat().reduce((count, { records }) => count + records.length, 0);
  const empty = STRATA[measure].find((_, at) => strata[at]?.length === 0);
  if (!empty) return { ...meanDifference(strata.flat(), resamples), pairs };
  return { difference: { value: null, reason: `No ${empty.holds} was answered by both.` }, pairs, p: null };
}

/** The test of differences from -1 to 1 that are already paired. Several strata count the same, whatever their sizes. */
export function meanDifference(differences: Amounts | Amounts[], resamples: Resamples): TestedDifference {
  return clusteredDifference(sumAmounts([differences].flat()), resamples);
}

/** Pairs two selections once, and gives the difference in any score of each pair, for each cell that has any pair. */
export function differencesOf(
  a: Selection,
  b: Selection,
  { pairOn = "item", method = "pooled" }: Pairing,
): (score: Score, scoreOfB?: Score) => Amounts[] {
  const join = joinOn(a, b, pairOn);
  const cells = method === "by-cell" ? groupBy(join.a, ["generator", "difficulty"]) : undefined;
  const pairOf = new Uint32Array(cells ? a.table.size : 0);
  if (cells) for (let pair = 0; pair < join.pairs; pair++) pairOf[join.a.verdicts[pair] as number] = pair;
  return (score, scoreOfB = score) => {
    const [ofA, ofB] = [score(a.table), scoreOfB(b.table)];
    const differenceIn = (pair: number): number => join.a.meanIn(pair, ofA) - join.b.meanIn(pair, ofB);
    if (!cells) return join.pairs > 0 ? [amountsOf(join.a, (_, pair) => differenceIn(pair))] : [];
    return cells.map((cell) => amountsOf(cell, (verdict) => differenceIn(pairOf[verdict] as number)));
  };
}
