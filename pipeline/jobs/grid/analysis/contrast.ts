import { mean } from "simple-statistics";
import { meanOfStrata } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { sumTerms } from "../../../stats/record-sums.js";
import { alignmentBounds, possibleAlignment } from "../../../table/alignment.js";
import { bestConstant } from "../../../table/constants.js";
import { alignmentOf } from "../../../table/measures.js";
import { differencesIn, type PairedDifference, type PairedOptions, pairedDifference } from "../../../table/paired-difference.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { failedOf, referencedOf, type Selection, scaleOf, validOf } from "../../../table/select.js";
import type { Bounds, CellRow } from "../../../table/summary.js";

export type RankMeasure = "alignment" | "balancedAccuracy";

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
    const cells = differencesIn(scores, [a, b], options).map((cell) => sumTerms(cell, (amount) => [amount, 1]));
    return meanOfStrata(Float64Array.from(cells.flat())) as number;
  };
  return { ...contrast, failureBounds: { low: bound("worst", "best"), high: bound("best", "worst") } };
}

export interface SliceFigures {
  n: number;
  failed: number;
  alignment: Estimate;
  baseline: number | null;
  failureBounds?: Bounds;
}

export function sliceFigures(selection: Selection): SliceFigures {
  const { table, verdicts } = selection;
  const valid = validOf(selection);
  const alignments = amountsOf(valid, (verdict) => alignmentOf(table, verdict));
  const failed = verdicts.length - valid.verdicts.length;
  return {
    n: valid.verdicts.length,
    failed,
    alignment: rate(alignments, { whenEmpty: "Every verdict failed." }),
    baseline: bestConstant(valid, scaleOf(table, verdicts[0] as number)),
    ...(failed > 0 && { failureBounds: alignmentBounds(selection) }),
  };
}

/** Unweighted means over cells, as the paper takes them: of every valid verdict, paired or not. */
export interface CellMeans {
  alignment: number | null;
  baseline: number | null;
}

/** The means of each side, over the cells in which both have an alignment. */
export function cellMeans(a: CellRow[], b: CellRow[], nameOf: (cell: CellRow) => string): [CellMeans, CellMeans] {
  const names = [a, b].map((cells) => new Set(cells.filter(({ n }) => n > 0).map(nameOf)));
  const meansOf = (cells: CellRow[]): CellMeans => {
    const common = cells.filter((cell) => names.every((side) => side.has(nameOf(cell))));
    return {
      alignment: plainMean(common.map(({ alignment }) => alignment.value)),
      baseline: plainMean(common.map(({ baseline }) => baseline.value)),
    };
  };
  return [meansOf(a), meansOf(b)];
}

/** Null when there is nothing, or something unknown, to take the mean of. */
function plainMean(values: (number | null)[]): number | null {
  return values.length > 0 && values.every((value) => value !== null) ? mean(values) : null;
}
