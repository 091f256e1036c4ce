import { groupBy } from "../../records/group-by.js";
import type { Summary } from "../../table/summary.js";

const FIX = "Mend the cause, and run again with --retry-failed.";

/** A line for each model or judge that gave nothing but errors. Nothing was measured of it, so the run is not done. */
export function onlyErrors({ coverage, judges, setups }: Summary): string[] {
  const generators = (setups?.generators ?? []).filter(({ name }) => {
    const counts = coverage?.plans.filter(({ generator }) => generator === name) ?? [];
    const causes = new Set(counts.flatMap(({ leftOut }) => Object.keys(leftOut)));
    return counts.every(({ scored }) => scored === 0) && causes.size === 1 && causes.has("error");
  });
  const failedJudges = [...groupBy(judges, ({ judge }) => judge)].filter(([, rows]) =>
    rows.every(({ n, failed, failures }) => n === 0 && failures.error === failed),
  );
  return [
    ...generators.map(({ name }) => `Every plan of ${name} is a provider's error: see plans.jsonl. ${FIX}`),
    ...failedJudges.map(([name]) => `Every verdict of ${name} is an error: see verdicts.jsonl. ${FIX}`),
  ];
}
