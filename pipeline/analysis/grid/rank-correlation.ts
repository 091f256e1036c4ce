import { spearman } from "../../stats/rank-correlation.js";

const DECIMALS = 9;

/** Spearman's correlation. Null for fewer than three judges, or when one side ties throughout. */
export function rankCorrelation(first: number[], second: number[]): number | null {
  return first.length < 3 ? null : (spearman(first.map(tieable), second.map(tieable))?.rho ?? null);
}

/** Without the rounding error that would part two equal figures. */
export function tieable(figure: number): number {
  return Number(figure.toFixed(DECIMALS));
}
