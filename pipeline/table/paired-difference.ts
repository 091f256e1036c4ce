import { clusteredDifference, type TestedDifference } from "../stats/difference.js";
import type { Estimate } from "../stats/estimate.js";
import type { Resamples } from "../stats/resamples.js";
import { joinOn, type PairOn } from "./join.js";
import { type Measure, STRATA, type Stratum } from "./measures.js";
import { type Amounts, amountsOf, sumAmounts } from "./rate.js";
import { groupBy, isWeighted, type Selection } from "./select.js";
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
  const strata = STRATA[measure].map((stratum) => differencesIn(stratum, [a, b], options));
  const pairs = strata.flat().reduce((count, { codes }) => count + codes.length, 0);
  const empty = STRATA[measure].find((_, at) => strata[at]?.length === 0);
  if (!empty) return { ...meanDifference(strata.flat(), resamples), pairs };
  return { difference: { value: null, reason: `No ${empty.holds} was answered by both.` }, pairs, p: null };
}

/** The test of differences from -1 to 1 that are already paired. Several strata count the same, whatever their sizes. */
export function meanDifference(differences: Amounts | Amounts[], resamples: Resamples): TestedDifference {
  return clusteredDifference(sumAmounts([differences].flat()), resamples);
}

/** The difference in each pair of a stratum, for each cell that has any pair. `scoreOfB` scores the second side. */
export function differencesIn(
  { select, score, scoreOfB = score }: Pick<Stratum, "select" | "score"> & { scoreOfB?: Stratum["score"] },
  [a, b]: [Selection, Selection],
  { pairOn = "item", method = "pooled" }: Pairing,
): Amounts[] {
  const join = joinOn(select(a), select(b), pairOn);
  const [ofA, ofB] = [score.bind(undefined, a.table), scoreOfB.bind(undefined, b.table)];
  const differenceIn = (pair: number): number => join.a.meanIn(pair, ofA) - join.b.meanIn(pair, ofB);
  if (method === "pooled") return join.pairs > 0 ? [amountsOf(join.a, (_, pair) => differenceIn(pair))] : [];
  const pairOf = new Uint32Array(a.table.size);
  for (let pair = 0; pair < join.pairs; pair++) pairOf[join.a.verdicts[pair] as number] = pair;
  const cells = groupBy(join.a, ["generator", "difficulty"]);
  return cells.map((cell) => amountsOf(cell, (verdict) => differenceIn(pairOf[verdict] as number)));
}
