import type { JobOptions } from "../../engine/job-options.js";
import type { StudyFile } from "../../engine/study-file.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { ColumnNames } from "../../formats/verdict-columns.js";
import type { JudgeChoice } from "../../judging/program/judge-function.js";
import type { WriterOptions } from "../audit/written/options.js";
import type { DecidingMeasure } from "./result.js";

/** The rubrics or judges to compare, and what to compare them on. */
export interface CompareOptions extends DataOptions, JobOptions, WriterOptions {
  /** A study, a run folder or a verdict table. Without one, `judges` are compared on probes. */
  source?: string | StudyFile;
  /** Judge specs and functions or, with a source, names in it. */
  judges?: JudgeChoice[];
  /** Built-in rubrics and paths or, with a source, names in it. */
  rubrics?: string[];
  /** Paths of the records to make probes on. Default: synthesized conversations. */
  data?: string[];
  /** The path of tool schemas, for traces that lack them. */
  tools?: string;
  /** The groups or probes to compare on, and `module:FILE` for your own. Default: all for which any contender is shown the evidence. */
  probes?: string[];
  /** What decides the winner. Default: `balancedAccuracy`. */
  measure?: DecidingMeasure;
  /** A verdict table's own names for its columns. Several score columns are several judges. */
  columns?: ColumnNames;
  /** Use only records that this store has never seen. */
  confirm?: boolean;
  /** The run folder. Default: `reports/compare`, or `reports/<source>-compare`. */
  out?: string;
  /** How many records. Default: 1,600 synthesized conversations, 800 of your own, or all of a study's. */
  limit?: number;
}
