import type { RunResult } from "../../engine/result.js";
import type { ColumnNames } from "../../formats/verdict-columns.js";
import type { Warn } from "../../records/errors.js";
import type { Report } from "../../report/report.js";

/** How `analyze` reads its verdicts, and where it writes. */
export interface AnalyzeOptions {
  /** Default: a run folder itself, and `reports/<name>` for anything else. */
  out?: string;
  seed?: number;
  /** Such as `0,1,2`, `1-5`, `0..1`, `ordered:bad,fair,good` or `unordered:A,B`. Default: told from the scores. */
  scale?: string;
  /** The lowest score that passes. */
  passAt?: number;
  /** The table's own names for its columns. Several score columns are several judges. */
  columns?: ColumnNames;
  /** Leave out the rows that cannot be read, and count them. */
  skipInvalid?: boolean;
  /** Stops the analysis, which then rejects and leaves its outputs as they were, unless it has begun to write them. */
  signal?: AbortSignal;
  /** Default: print to stderr. */
  onWarning?: Warn;
}

/** The summary of some verdicts, and what was noticed in reading them. */
export interface AnalyzeResult extends RunResult {
  /** Rows left out under `skipInvalid`. */
  skipped: number;
  /** What was assumed or left out in reading. The report opens with these. */
  notes: string[];
}

export interface Analysis {
  result: AnalyzeResult;
  report: Report;
}
