import { mean } from "simple-statistics";
import type { CellRow } from "../../../table/summary.js";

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
