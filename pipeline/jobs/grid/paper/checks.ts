import { normalQuantile } from "../../../stats/distributions.js";
import type { Estimate } from "../../../stats/estimate.js";
import type { PairOn } from "../../../table/join.js";
import type { Selection } from "../../../table/select.js";
import { type Contrast, contrastOf } from "../analysis/contrast.js";
import type { RealRun } from "./real-run.js";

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

/** One of the paper's findings, and how to test it on a run. */
export interface Claim {
  id: string;
  text: string;
  /** What a run must have, to follow "It needs". */
  needs: string;
  /** None if the run lacks what it needs. */
  checks(run: RealRun): Check[];
}

export const POSITIVE: Claimed = { above: 0 };
export const NEGATIVE: Claimed = { below: 0 };
/** Our reading of "makes no difference": no sample can show that a difference is exactly zero. */
export const NEGLIGIBLE: Claimed = { above: -0.02, below: 0.02 };

interface Difference {
  label: string;
  claimed: Claimed;
  published?: number | null;
  /** Two difficulties have different plans, and so pair on `record-and-generator`. Default: `item`. */
  pairOn?: PairOn;
}

/** The alignment of `a` less that of `b`, or no check if either side was never asked. */
export function differenceCheck({ context }: RealRun, [a, b]: [Selection, Selection], difference: Difference): Check[] {
  if (a.verdicts.length === 0 || b.verdicts.length === 0) return [];
  const { label, claimed, published = null, pairOn } = difference;
  const options = { measure: "alignment", method: "by-cell", pairOn, resamples: context.resamples } as const;
  const { difference: estimate, failureBounds } = contrastOf(a, b, options);
  return [{ label, unit: "points", estimate, claimed, published, ...(failureBounds && { failureBounds }) }];
}
