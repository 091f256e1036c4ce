import type { JobOptions } from "../../engine/job-options.js";
import type { RunResult } from "../../engine/result.js";
import type { StudyFile } from "../../engine/study-file.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { ColumnNames } from "../../formats/verdict-columns.js";
import type { Comparison, DecidingMeasure } from "./analysis/comparison.js";

/** The rubrics or judges to compare, and what to compare them on. */
export interface CompareOptions extends DataOptions, JobOptions {
  /** A study, a run folder or a verdict table. Without one, `judges` are compared on probes. */
  source?: string | StudyFile;
  /** Judge specs or, with a source, names in it. */
  judges?: string[];
  /** Built-in rubrics and paths or, with a source, names in it. */
  rubrics?: string[];
  /** Paths of the records to make probes on. Default: synthesized ones. */
  data?: string[];
  /** What decides the winner. Default: `balancedAccuracy`. */
  measure?: DecidingMeasure;
  /** A verdict table's own names for its columns. Several score columns are several judges. */
  columns?: ColumnNames;
  /** Use only records that this store has never seen. */
  confirm?: boolean;
  /** The run folder. Default: `reports/compare`, or `reports/<source>-compare`. */
  out?: string;
  /** How many records. Default: 800 for probes, or all of a study's. */
  limit?: number;
}

/** The winner, if there is a sure one, with the figures behind it. */
export interface CompareResult extends RunResult {
  /** Null when none surely beats every rival, or while work is pending. */
  winner: string | null;
  /** The same as `summary.comparison`. Null while work is pending, since a look at part of the verdicts may mislead. */
  comparison: Comparison | null;
  /** The distinct rubrics that this store has seen on any of these records. Null for recorded verdicts. */
  rubricsTried: number | null;
  /** Whether the records were drawn afresh, to confirm an earlier result. */
  confirmation: boolean;
  /** What a reader must know of how the comparison was set up. */
  notes: string[];
}
