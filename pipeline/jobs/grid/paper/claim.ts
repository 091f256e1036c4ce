import type { Selection } from "../../../table/select.js";
import { contrastOf } from "../analysis/contrast.js";
import type { Cast } from "./cast.js";
import type { Check, Claimed } from "./checks.js";

/** One of the paper's findings, and how to test it on a run. */
export interface Claim {
  id: string;
  text: string;
  /** What a run must have, to follow "It needs". */
  needs: string;
  /** None if the run lacks what it needs. */
  checks(cast: Cast): Check[];
}

export const POSITIVE: Claimed = { above: 0 };
export const NEGATIVE: Claimed = { below: 0 };
/** Our reading of "makes no difference": no sample can show that a difference is exactly zero. */
export const NEGLIGIBLE: Claimed = { above: -0.02, below: 0.02 };

interface Difference {
  label: string;
  claimed: Claimed;
  published?: number | null;
  /** `record` compares two difficulties, whose plans differ. Default: `item`. */
  pairOn?: "item" | "record";
}

/** The alignment of `a` less that of `b`, or no check if either side was never asked. */
export function differenceCheck({ context }: Cast, [a, b]: [Selection, Selection], difference: Difference): Check[] {
  if (a.verdicts.length === 0 || b.verdicts.length === 0) return [];
  const { label, claimed, published = null, pairOn = "item" } = difference;
  const { difference: estimate, failureBounds } = contrastOf(a, b, {
    measure: "alignment",
    method: "by-cell",
    pairOn: pairOn === "item" ? pairOn : "record-and-generator",
    resamples: context.resamples,
  });
  return [{ label, unit: "points", estimate, claimed, published, ...(failureBounds && { failureBounds }) }];
}
