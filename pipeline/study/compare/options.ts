import type { Comparison, DecidingMeasure } from "../../analysis/compare/comparison.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { Condition } from "../../records/verdict.js";
import type { JudgeOptions } from "../judge-options.js";
import type { RunResult } from "../run.js";
import type { CallOptions } from "../session.js";
import type { StudyFile } from "../study-file.js";

export interface CompareOptions extends DataOptions, CallOptions, JudgeOptions {
  /** A study, a run folder or a verdict table. Without one, `judges` are compared on probes. */
  source?: string | StudyFile;
  /** Judge specs or, with a source, names in it. */
  judges?: string[];
  /** Built-in rubrics and paths or, with a source, names in it. */
  rubrics?: string[];
  /** Paths of the records to make probes on. Default: synthesized ones. */
  data?: string[];
  /** Default: balanced accuracy. */
  measure?: DecidingMeasure;
  /** Default: `without-gt`. */
  condition?: Condition;
  /** Use only records that this store has never seen. */
  confirm?: boolean;
  /** The run folder. Default: `reports/compare`, or `reports/<source>-compare`. */
  out?: string;
  seed?: number;
  /** How many records. Default: 800 for probes, or all of a study's. */
  limit?: number;
}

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
