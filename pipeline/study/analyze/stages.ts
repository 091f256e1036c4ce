import { type CaseSample, sampleCases } from "../../analysis/case-sample.js";
import { type Analyses, gridJobs } from "../../analysis/grid/analyses.js";
import { summaryJobs } from "../../analysis/summarize.js";
import type { CellRow, JudgeRow, Summary } from "../../analysis/summary.js";
import type { VerdictTable } from "../../analysis/verdict-table.js";

/** A stage of an analysis, as data that can be sent to another thread. */
export type Stage = { name: "rows"; seed: number } | { name: "grid"; summary: Summary };

/** What one job of each stage gives. */
export interface Pieces {
  rows: JudgeRow | CellRow;
  grid: Partial<Analyses & { cases: CaseSample }>;
}

export type Piece = Pieces[keyof Pieces];

/** No job's piece depends on which jobs were done before it, so two threads can share them in any way. */
export function jobsOf(table: VerdictTable, stage: Stage): (() => Piece)[] {
  if (stage.name === "rows") return summaryJobs(table, stage.seed);
  const { summary } = stage;
  return [(): Piece => ({ cases: sampleCases(table, { seed: summary.seed }) }), ...gridJobs(table, summary)];
}

/** One thread takes jobs from the front and the other from the back, and `taken` counts those of both. */
export function mayTakeAnother(taken: Int32Array, jobs: number): boolean {
  return Atomics.add(taken, 0, 1) < jobs;
}
