import { normalQuantile } from "../../../stats/distributions.js";
import type { Estimate } from "../../../stats/estimate.js";
import type { Contrast } from "../analysis/contrast.js";

export type Mark = "holds" | "does-not-hold" | "undecided";

/** Where a finding puts a figure. A side that is absent has no limit. */
export interface Claimed {
  above?: number;
  below?: number;
}

/** One figure of this run that bears on a finding. */
export interface Check {
  label: string;
  unit: "points" | "ratio";
  estimate: Estimate;
  claimed: Claimed;
  /** The same figure from the published tables, where they have it. */
  published: number | null;
  failureBounds?: Contrast["failureBounds"];
  /** How many comparisons this one was picked from, for being the largest. */
  pickedFrom?: number;
}

export interface MarkedCheck extends Check {
  mark: Mark;
}

/**
 * A finding holds only if every check does, which needs no correction (an intersection-union test). One check is enough
 * to refute it, so there the intervals are first widened by Bonferroni's rule.
 */
export function marked(checks: Check[]): { mark: Mark; checks: MarkedCheck[] } {
  const comparisons = checks.reduce((sum, { pickedFrom = 1 }) => sum + pickedFrom, 0);
  const widening = normalQuantile(1 - 0.025 / comparisons) / normalQuantile(0.975);
  const all = checks.map((check) => ({ ...check, mark: markOf(check, widening) }));
  if (all.some(({ mark }) => mark === "does-not-hold")) return { mark: "does-not-hold", checks: all };
  return { mark: all.every(({ mark }) => mark === "holds") ? "holds" : "undecided", checks: all };
}

function markOf({ estimate, claimed, failureBounds }: Check, widening: number): Mark {
  if (estimate.value === null) return "undecided";
  const { value, low, high } = estimate;
  const { above = Number.NEGATIVE_INFINITY, below = Number.POSITIVE_INFINITY } = claimed;
  const reach = (factor: number): [number, number] => [
    Math.min(value - factor * (value - low), failureBounds?.low ?? value),
    Math.max(value + factor * (high - value), failureBounds?.high ?? value),
  ];
  const [[least, most], [widestLeast, widestMost]] = [reach(1), reach(widening)];
  if (least > above && most < below) return "holds";
  return widestMost < above || widestLeast > below ? "does-not-hold" : "undecided";
}
