import { evened } from "../../../stats/evened.js";
import { spearman } from "../../../stats/rank-correlation.js";

/** Spearman's correlation. Null for fewer than three judges, or when one side ties throughout. */
export function rankCorrelation(first: number[], second: number[]): number | null {
  const even = (figures: number[]): number[] => figures.map((figure) => evened(figure));
  return first.length < 3 ? null : (spearman(even(first), even(second))?.rho ?? null);
}
