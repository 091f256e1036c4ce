import type { Agent, Ranking } from "../../analysis/rank/ranking.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { Condition } from "../../records/verdict.js";
import type { ReferenceName } from "../../scoring/references.js";
import type { JudgeOptions } from "../judge-options.js";
import type { RunResult } from "../run.js";
import type { CallOptions } from "../session.js";

export interface RankOptions extends DataOptions, CallOptions, JudgeOptions {
  /** A model spec, `module:FILE`, `exec:COMMAND` or a URL. */
  judge: string;
  /** The path of an agents file, or its list. Without it there is no ranking by description. */
  agents?: string | Agent[];
  /** How many of the first agents NDCG, recall and completeness look at. Default: 3, or all but one if that is fewer. */
  k?: number;
  /** Default: `graph`. */
  reference?: ReferenceName;
  /** A built-in name or a path. Default: `thorough`. */
  rubric?: string;
  /** Default: `without-gt`. */
  condition?: Condition;
  /** The run folder. Default: `reports/rank`. */
  out?: string;
  seed?: number;
  /** Use this many records, chosen by the seed. */
  limit?: number;
}

export interface RankResult extends RunResult {
  /** The same as `summary.ranking`. Null while work is pending, since part of the verdicts may favour some agents. */
  ranking: Ranking | null;
}
