import type { StatedSample } from "../../analysis/pass-rate/evidence.js";
import type { ColumnNames } from "../../formats/verdict-columns.js";
import type { Condition } from "../../records/verdict.js";
import type { PassRateFacts } from "../../report/pass-rate/report.js";
import type { ReplyCounts, Spend } from "../../report/run-facts.js";
import type { JudgeOptions } from "../judge-options.js";
import type { CallOptions } from "../session.js";

export interface PassRateOptions extends CallOptions, JudgeOptions {
  /** Picks among the judges of a run or a table. For traces, the spec of the judge to ask. */
  judge?: string;
  /** Picks among rubrics. For traces, a built-in name or a path. Default there: `thorough`. */
  rubric?: string;
  /** Picks among conditions. Default: `without-gt`, or the only one. */
  condition?: Condition;
  /** A table of `item` and `label`, in place of the labels that came with the verdicts. */
  labels?: string;
  /** How the labelled plans were drawn. Needed unless `voirdire label` drew them. */
  sample?: StatedSample;
  /** Say how many more labels would narrow the interval to this, from end to end, as a fraction. */
  width?: number;
  columns?: ColumnNames;
  /** Leave out the rows that cannot be read, and count them. */
  skipInvalid?: boolean;
  seed?: number;
  /** Of traces, judge this many records. */
  limit?: number;
  /** For traces, the run folder. Otherwise where the report goes. */
  out?: string;
}

export interface PassRateResult extends PassRateFacts {
  /** The folder of the report. */
  out: string;
  replies: ReplyCounts;
  spend: Spend;
  /** Why some verdicts are missing. Until they are in, they count as failed ones. */
  pending: string[];
}
