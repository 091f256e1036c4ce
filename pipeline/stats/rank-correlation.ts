import { tTails } from "./distributions.js";
import { evened } from "./evened.js";
import { type Random, shuffled } from "./random.js";

export interface RankCorrelation {
  rho: number;
  /** Two-sided, from Student's t as in SciPy, which is rough under ten pairs. Null for two. */
  p: number | null;
}

const MOST_ORDERS = 5040;
const ROUNDING_ERROR = 1e-12;

/** Spearman's correlation, in which ties share their mean rank. Null where either list holds one value throughout. */
export function spearman(a: readonly number[], b: readonly number[]): RankCorrelation | null {
  if (a.length !== b.length) throw new RangeError("A correlation needs two lists of one length");
  const rho = correlation(centredRanks(a), centredRanks(b));
  if (rho === null) return null;
  const freedom = a.length - 2;
  return { rho, p: freedom > 0 ? tTails(rho * Math.sqrt(freedom / (1 - rho ** 2)), freedom) : null };
}

/** Kendall's tau-b, which allows for ties, as SciPy's `kendalltau`. Null where either list holds one value throughout. */
export function kendallTau(a: readonly number[], b: readonly number[]): number | null {
  if (a.length !== b.length) throw new RangeError("A correlation needs two lists of one length");
  const signsOfPairs = (values: readonly number[]): number[] =>
    values.flatMap((value, at) => values.slice(0, at).map((earlier) => Math.sign(value - earlier)));
  return correlation(signsOfPairs(a), signsOfPairs(b));
}

export interface PairsOfThings {
  /** A number for each thing. */
  values: readonly number[];
  /** A figure for each pair of things, which are named by their positions in `values`. */
  pairs: readonly { first: number; second: number; figure: number }[];
}

/**
 * Spearman's correlation between a figure of pairs and the gap in their values. Pairs that share a thing are not
 * independent, so the two-sided p-value is Mantel's (1967): the values are dealt to the things in every order, or in
 * 5,040 orders where there are more.
 */
export function mantel({ values, pairs }: PairsOfThings, random: Random): { rho: number; p: number } | null {
  const figures = centredRanks(pairs.map(({ figure }) => figure));
  const rhoOf = (dealt: readonly number[]): number | null => {
    const gaps = pairs.map(({ first, second }) => Math.abs((dealt[first] as number) - (dealt[second] as number)));
    // 0.3 - 0.1 and 0.5 - 0.3 must tie.
    return correlation(centredRanks(gaps.map((gap) => evened(gap))), figures);
  };
  const rho = rhoOf(values);
  if (rho === null) return null;
  const isCountable = values.reduce((orders, _, at) => orders * (at + 1), 1) <= MOST_ORDERS;
  const orders = isCountable
    ? everyOrder(values)
    : Array.from({ length: MOST_ORDERS }, (_, at) => (at === 0 ? values : shuffled(values, random)));
  const asStrong = orders.filter((order) => Math.abs(rhoOf(order) ?? 0) > Math.abs(rho) - ROUNDING_ERROR);
  return { rho, p: asStrong.length / orders.length };
}

function everyOrder(values: readonly number[]): number[][] {
  if (values.length === 0) return [[]];
  return values.flatMap((value, at) => everyOrder(values.toSpliced(at, 1)).map((rest) => [value, ...rest]));
}

function centredRanks(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  for (let start = 0, end = 1; start < sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    rankOf.set(sorted[start] as number, (start + end - sorted.length) / 2);
    start = end;
  }
  return values.map((value) => rankOf.get(value) as number);
}

function correlation(a: number[], b: number[]): number | null {
  const dot = (x: number[], y: number[]): number => x.reduce((sum, value, at) => sum + value * (y[at] as number), 0);
  const spread = Math.sqrt(dot(a, a) * dot(b, b));
  return spread > 0 ? Math.max(-1, Math.min(1, dot(a, b) / spread)) : null;
}
