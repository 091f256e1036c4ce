import { groupBy } from "../records/group-by.js";
import { compareText } from "../records/json.js";
import { DIFFICULTIES, type Plan } from "../records/plan.js";
import type { PlanCount } from "../table/summary.js";

export interface PlanFate {
  plan: Plan;
  /** Why it went to no judge. */
  leftOut: string | undefined;
}

/** A row for each generator and difficulty, in a fixed order. */
export function countPlans(fates: PlanFate[]): PlanCount[] {
  const byGenerator = [...groupBy(fates, ({ plan }) => plan.generator)].sort(([a], [b]) => compareText(a, b));
  return byGenerator.flatMap(([generator, own]) =>
    DIFFICULTIES.flatMap((difficulty) => {
      const cell = own.filter(({ plan }) => plan.difficulty === difficulty);
      if (cell.length === 0) return [];
      const causes = cell.flatMap(({ leftOut }) => leftOut ?? []).sort(compareText);
      const leftOut = [...groupBy(causes, (cause) => cause)].map(([cause, { length }]) => [cause, length]);
      return {
        generator,
        difficulty,
        simulated: cell.some(({ plan }) => plan.simulated),
        scored: cell.length - causes.length,
        leftOut: Object.fromEntries(leftOut),
      };
    }),
  );
}
