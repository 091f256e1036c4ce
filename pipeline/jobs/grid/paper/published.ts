import { readPackageFile } from "../../../records/package-files.js";
import { JUDGES, type PaperModel } from "./models.js";

/** A cell of the paper's Table 2, with the accuracy that Table 11 gives its generator. Both are fractions. */
export interface PublishedCell {
  generator: PaperModel;
  judge: PaperModel;
  difficulty: string;
  condition: string;
  alignment: number;
  /** The mean reference score, which is also the alignment of a judge that always answers 1. */
  accuracy: number;
}

export function readPublished(): PublishedCell[] {
  const accuracies = new Map(
    rowsOf("table11-generator-accuracy").map(([generator, difficulty, value]) => [`${generator} ${difficulty}`, value]),
  );
  return rowsOf("table2-alignment").map(([generator, judge, difficulty = "", condition = "", alignment]) => ({
    generator: generator as PaperModel,
    judge: judge as PaperModel,
    difficulty,
    condition,
    alignment: Number(alignment) / 100,
    accuracy: Number(accuracies.get(`${generator} ${difficulty}`)) / 100,
  }));
}

/** The rows of one of our own CSV files, which have no quoted fields. */
function rowsOf(table: string): string[][] {
  const [, ...lines] = readPackageFile(`data/paper/${table}.csv`).trim().split(/\r?\n/);
  return lines.map((line) => line.split(","));
}

/** Some of the cells. Unless it says otherwise: the six judges, and every generator, difficulty and condition. */
export interface CellFilter {
  judges?: readonly PaperModel[];
  generators?: readonly PaperModel[];
  difficulty?: string;
  condition?: string;
}

export function cellsIn(cells: PublishedCell[], filter: CellFilter): PublishedCell[] {
  const { judges = JUDGES, generators, difficulty, condition } = filter;
  return cells.filter(
    (cell) =>
      judges.includes(cell.judge) &&
      (generators?.includes(cell.generator) ?? true) &&
      cell.difficulty === (difficulty ?? cell.difficulty) &&
      cell.condition === (condition ?? cell.condition),
  );
}

/** Unweighted over cells, as in the paper. Null where the paper has no such cell. */
export function meanAlignment(cells: PublishedCell[], filter: CellFilter): number | null {
  const chosen = cellsIn(cells, filter);
  return chosen.length > 0 ? chosen.reduce((sum, cell) => sum + cell.alignment, 0) / chosen.length : null;
}

/** The mean alignment of one set of cells less that of another. */
export function gapBetween(cells: PublishedCell[], first: CellFilter, second: CellFilter): number | null {
  const [a, b] = [meanAlignment(cells, first), meanAlignment(cells, second)];
  return a === null || b === null ? null : a - b;
}

export function publishedDrop(cells: PublishedCell[], filter: CellFilter): number | null {
  return gapBetween(cells, { ...filter, difficulty: "easy" }, { ...filter, difficulty: "hard" });
}

/** The best judge's alignment less the worst's, for one generator, difficulty and condition. */
export function publishedBand(cells: PublishedCell[], filter: CellFilter): number | null {
  const alignments = cellsIn(cells, filter).map((cell) => cell.alignment);
  return alignments.length > 1 ? Math.max(...alignments) - Math.min(...alignments) : null;
}
