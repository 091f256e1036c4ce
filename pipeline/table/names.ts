import { someOf } from "../records/phrases.js";
import { UNSTATED } from "../records/verdict.js";
import type { JudgeKey } from "./groups.js";
import type { Summary } from "./summary.js";
import { shownName } from "./wording.js";

const CONDITION_PHRASES = new Map([
  ["with-gt", "with ground truth"],
  ["without-gt", "without ground truth"],
  ["corrupted-gt", "with a wrong ground truth"],
  [UNSTATED, "on these verdicts"],
  ["echo-gt", "with the plan as its own ground truth"],
]);

/** A judge as it is shown. Its rubric is named only if it has several. */
export function judgeName(summary: Summary, { judge, rubric }: JudgeKey): string {
  const hasOthers = summary.judges.some((row) => row.judge === judge && row.rubric !== rubric);
  return judgeAlone(summary, judge) + (hasOthers ? ` with ${rubric}` : "");
}

/** A judge as it is shown, without its rubric. */
export function judgeAlone({ judges }: Summary, judge: string): string {
  const isSimulated = judges.some((row) => row.judge === judge && row.simulated);
  return shownName(judge, isSimulated);
}

export function judgeNames(summary: Summary, judges: JudgeKey[]): string {
  return someOf(judges.map((key) => judgeName(summary, key)));
}

export function generatorName({ cells }: Summary, generator: string): string {
  return shownName(
    generator,
    cells.some((cell) => cell.generator === generator && cell.simulatedGenerator),
  );
}

/** The plans of one cell. A verdict table may name neither generator nor difficulty. */
export function plansName(
  summary: Summary,
  { generator, difficulty }: { generator: string; difficulty: string },
): string {
  const plans = generator === UNSTATED ? "all plans" : generatorName(summary, generator);
  return difficulty === UNSTATED || difficulty === "default" ? plans : `${plans} at ${difficulty} difficulty`;
}

export function inCondition(condition: string): string {
  return CONDITION_PHRASES.get(condition) ?? `under ${condition}`;
}
