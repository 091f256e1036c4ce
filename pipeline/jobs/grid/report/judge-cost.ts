import { judgeKindOf } from "../../../judging/judge-kinds.js";
import type { GridReportInput } from "../../../report/section.js";
import { isSameJudge, type JudgeKey } from "../../../table/groups.js";

/** In US dollars, over all conditions. Null is unknown, and a simulation has no price to compare. */
export function costPerThousand({ summary, models }: GridReportInput, key: JudgeKey): number | null {
  const setup = summary.setups?.judges.find(({ name }) => name === key.judge);
  const isSimulated = summary.judges.some((row) => isSameJudge(row, key) && row.simulated);
  if (setup && judgeKindOf(setup).calls === "nothing" && !isSimulated) return 0;
  const cost = models.find(
    ({ role, name, rubric = key.rubric }) => role === "judge" && isSameJudge({ judge: name, rubric }, key),
  )?.cost;
  const verdicts = summary.judges.reduce((sum, row) => sum + (isSameJudge(row, key) ? row.n : 0), 0);
  return typeof cost === "number" && verdicts > 0 ? (1000 * cost) / verdicts : null;
}
