import type { OneJudgeOptions } from "../../engine/one-judge.js";
import type { RunResult } from "../../engine/result.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { ReferenceName } from "../../scoring/references.js";
import type { Agent, Ranking } from "./analysis/ranking.js";

export interface RankOptions extends DataOptions, OneJudgeOptions {
  /** The path of an agents file, or its list. Without it there is no ranking by description. */
  agents?: string | Agent[];
  /** How many of the first agents NDCG, recall and completeness look at. Default: 3, or all but one if that is fewer. */
  k?: number;
  /** What says whether a plan succeeds. Default: `graph`. */
  reference?: ReferenceName;
}

export interface RankResult extends RunResult {
  /** The same as `summary.ranking`. Null while work is pending, since part of the verdicts may favour some agents. */
  ranking: Ranking | null;
}
