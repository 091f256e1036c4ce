import { analyzeGrid } from "../../pipeline/jobs/grid/analyses.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { isLeftOut, type LeftOut } from "../../pipeline/table/context.js";
import { summarize } from "../../pipeline/table/summarize.js";
import type { Setups } from "../../pipeline/table/summary.js";
import { rowsOf, tableOf } from "./rows.js";

export function analyzed(rows: VerdictRow[], setups?: Setups) {
  const table = tableOf(rows);
  const summary = { ...summarize(table, { seed: 1 }), ...(setups && { setups }) };
  return { ...summary, analyses: analyzeGrid(table, summary) };
}

export function kept<Result extends object>(result: Result | LeftOut): Result {
  if (isLeftOut(result)) throw new Error(result.leftOut);
  return result;
}

/** 100 plans, of which the first 40 are faulty. The judge flags the first `caught` of those, and `alarms` of the rest. */
export function judged(judge: string, caught: number, alarms = 0, fields: Partial<VerdictRow> = {}) {
  const references = Array.from({ length: 100 }, (_, at) => Number(at >= 40));
  const scores = references.map((_, at) => Number(!(at < caught || at >= 100 - alarms)));
  return rowsOf(scores, references, { judge, ...fields });
}
