import type { Statistic } from "./bootstrap.js";
import { lessShortfalls, type RecordSums } from "./record-sums.js";

/** Cohen's kappa between two raters, as terms to sum and statistics of their totals. */
export interface Kappa {
  terms: (first: number, second: number) => number[];
  /** From the sums of the terms, those of the share of answers that agree. */
  agreement: (sums: RecordSums) => RecordSums;
  plain: Statistic;
  /** A disagreement weighs as much as the distance between the two answers. */
  linear: Statistic;
}

const DISAGREEMENTS = 0;
const DISTANCE = 1;
const MARGINS = 2;
/** Weighted totals are not whole numbers, so an empty class may not come to exactly 0. */
const ROUNDING_ERROR = 1e-7;
const ONE_CLASS = "Both sides gave one and the same answer throughout, so agreement cannot be told from chance.";

/** `answers` must hold every answer that either rater gives. */
export function kappaOver(answers: Iterable<number>): Kappa {
  const classes = [...new Set(answers)].sort((a, b) => a - b);
  const firstGave = (totals: Float64Array, at: number): number => totals[MARGINS + at] as number;
  const secondGave = (totals: Float64Array, at: number): number => totals[MARGINS + classes.length + at] as number;
  const countOf = (totals: Float64Array): number => {
    let count = 0;
    for (let at = 0; at < classes.length; at++) count += firstGave(totals, at);
    return count;
  };

  return {
    terms: (first, second): number[] => {
      const terms = new Array<number>(MARGINS + 2 * classes.length).fill(0);
      terms[DISAGREEMENTS] = Number(first !== second);
      terms[DISTANCE] = Math.abs(first - second);
      terms[MARGINS + classes.indexOf(first)] = 1;
      terms[MARGINS + classes.length + classes.indexOf(second)] = 1;
      return terms;
    },
    agreement: (sums): RecordSums => {
      const { records, columns } = sums;
      const counts = new Float64Array(records.length);
      for (const margin of columns.slice(MARGINS, MARGINS + classes.length)) {
        for (let row = 0; row < counts.length; row++) (counts[row] as number) += margin[row] as number;
      }
      return lessShortfalls(sums, columns[DISAGREEMENTS] as Float64Array, counts);
    },
    plain: (totals): number | string => {
      const count = countOf(totals);
      let byChance = 0;
      for (let at = 0; at < classes.length; at++) byChance += firstGave(totals, at) * (count - secondGave(totals, at));
      return byChance > ROUNDING_ERROR ? 1 - (count * (totals[DISAGREEMENTS] as number)) / byChance : ONE_CLASS;
    },
    linear: (totals): number | string => {
      const count = countOf(totals);
      let byChance = 0;
      // The gap between two neighbouring classes counts once for each pair of answers on opposite sides of it.
      for (let at = 0, first = 0, second = 0; at < classes.length - 1; at++) {
        first += firstGave(totals, at);
        second += secondGave(totals, at);
        const gap = (classes[at + 1] as number) - (classes[at] as number);
        byChance += gap * (first * (count - second) + second * (count - first));
      }
      return byChance > ROUNDING_ERROR ? 1 - (count * (totals[DISTANCE] as number)) / byChance : ONE_CLASS;
    },
  };
}
