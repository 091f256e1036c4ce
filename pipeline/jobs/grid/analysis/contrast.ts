import { mean } from "simple-statistics";
import type { Estimate } from "../../../stats/estimate.js";
import { alignmentBounds, POSSIBLE_ALIGNMENT } from "../../../table/alignment.js";
import { bestConstant } from "../../../table/constants.js";
import type { LeftOut } from "../../../table/context.js";
import { alignmentIn } from "../../../table/measures.js";
import {
  differencesOf,
  type PairedDifference,
  type PairedOptions,
  pairedDifference,
} from "../../../table/paired-difference.js";
import { amountsOf, meanAmount, rate } from "../../../table/rate.js";
import { joinRows } from "../../../table/result-rows.js";
import { failedOf, referencedOf, type Selection, scaleOf, validOf } from "../../../table/select.js";
import type { Bounds, CellRow } from "../../../table/summary.js";

/** The result of an analysis that is one list of rows, or the reason why it was left out. */
export type Rows<Row> = { rows: Row[] } | LeftOut;

/** Judges that are alike are compared on alignment, and others on balanced accuracy. */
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
  const differences = differencesOf(referencedOf(a), referencedOf(b), options);
  const bound = (ofA: keyof Bounds, ofB: keyof Bounds): number =>
    mean(differences(POSSIBLE_ALIGNMENT[ofA], POSSIBLE_ALIGNMENT[ofB]).map(meanAmount));
  return { ...contrast, failureBounds: { low: bound("worst", "best"), high: bound("best", "worst") } };
}

export interface SliceFigures {
  n: number;
  failed: number;
  alignment: Estimate;
  baseline: number | null;
  failureBounds?: Bounds;
}

/** The alignment and baseline of some verdicts, without the resampling that a full row of figures takes. */
export function sliceFigures(selection: Selection): SliceFigures {
  const { table, verdicts } = selection;
  const valid = validOf(selection);
  const alignments = amountsOf(valid, alignmentIn(table));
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

/** The means of each side, over the cells that agree in `fields` and have an alignment on both sides. */
export function cellMeans(a: CellRow[], b: CellRow[], fields: (keyof CellRow)[]): [CellMeans, CellMeans] {
  const common = joinRows(a, b, fields).filter((cells) => cells.every(({ n }) => n > 0));
  const meansOf = (side: 0 | 1): CellMeans => ({
    alignment: plainMean(common.map((cells) => cells[side].alignment.value)),
    baseline: plainMean(common.map((cells) => cells[side].baseline.value)),
  });
  return [meansOf(0), meansOf(1)];
}

/** Null when there is nothing, or something unknown, to take the mean of. */
function plainMean(values: (number | null)[]): number | null {
  return values.length > 0 && values.every((value) => value !== null) ? mean(values) : null;
}
