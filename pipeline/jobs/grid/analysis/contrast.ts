import { possibleAlignment } from "../../../table/alignment.js";
import type { PairedDifference, PairedOptions } from "../../../table/paired-difference.js";
import { differencesIn, pairedDifference } from "../../../table/paired-difference.js";
import { meanOf } from "../../../table/rate.js";
import type { Selection } from "../../../table/select.js";
import { failedOf, referencedOf } from "../../../table/select.js";
import type { Bounds } from "../../../table/summary.js";
import type { RankMeasure } from "./ranking.js";

export interface Contrast extends PairedDifference {
  /** The lowest and the highest that a difference in alignment could be, had every failed verdict been an answer. */
  failureBounds?: { low: number; high: number };
}

/** How far `a` is ahead of `b`, on what both answered. */
export function contrastOf(a: Selection, b: Selection, options: PairedOptions & { measure: RankMeasure }): Contrast {
  const contrast = pairedDifference(a, b, options);
  if (options.measure !== "alignment" || contrast.difference.value === null) return contrast;
  if ([a, b].every((side) => failedOf(side).verdicts.length === 0)) return contrast;
  const bound = (ofA: keyof Bounds, ofB: keyof Bounds): number => {
    const scores = { select: referencedOf, score: possibleAlignment(ofA), scoreOfB: possibleAlignment(ofB) };
    const cells = differencesIn(scores, [a, b], options);
    return cells.reduce((sum, cell) => sum + meanOf(cell), 0) / cells.length;
  };
  return { ...contrast, failureBounds: { low: bound("worst", "best"), high: bound("best", "worst") } };
}
