import { made } from "../../../table/context.js";
import type { Summary } from "../../../table/summary.js";
import type { Contest } from "./best-judges.js";
import type { Ranked } from "./ranking.js";

/** Judges are deployed without ground truth, so that is the condition to speak of wherever it was run. */
export function deployedCondition({ judges }: Summary): string | undefined {
  const answered = judges.filter(({ n }) => n > 0);
  return (answered.find(({ condition }) => condition === "without-gt") ?? answered[0])?.condition;
}

export function deployedContest(summary: Summary, difficulty: string | null = null): Contest | undefined {
  const condition = deployedCondition(summary);
  return made(summary.analyses?.bestJudges)?.rows.find(
    (contest) => contest.condition === condition && contest.difficulty === difficulty,
  );
}

/** The judge to use: the best of those that surely beat a constant answer. */
export function pickOf({ ranking }: Contest): Ranked | undefined {
  return ranking.find(({ standing }) => standing === "better");
}
