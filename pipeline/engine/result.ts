import { basename } from "node:path";
import { groupBy } from "../records/group-by.js";
import type { ModelUse, ReplyCounts, Spend } from "../report/run-facts.js";
import { checkStored } from "../store/failures.js";
import type { Store } from "../store/store.js";
import type { Summary } from "../table/summary.js";
import type { Output } from "./output.js";

/** What a job found, and what it took. Its figures are partial while anything is `pending`. */
export interface RunResult {
  name: string;
  /** The run folder. */
  out: string;
  summary: Summary;
  replies: ReplyCounts;
  spend: Spend;
  models: ModelUse[];
  /** Why some of the work that was asked for is not done. Empty when it all is. Running again resumes. */
  pending: string[];
}

/** The part of a result that counts calls, for a job that reads recorded verdicts. */
export const NOTHING_ASKED: Pick<RunResult, "replies" | "spend" | "pending"> = {
  replies: { new: 0, reused: 0 },
  spend: { calls: 0, cost: 0 },
  pending: [],
};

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

/** The lines of a job's own JSONL files, by name. Null for one that it cannot give yet. */
export type JobFiles = Record<string, object[] | null>;

/**
 * What an audit, a comparison or a ranking came to. It rests on rounds, limits, descriptions and earlier runs that the
 * snapshot does not hold, so it could not be worked out again from the store alone.
 */
export interface StoredResult {
  result: Omit<RunResult, "out">;
  files?: JobFiles;
}

const STORED_AS = "outcome";

/** With none, the store forgets that of an earlier job. */
export function saveResult(store: Store, outcome: StoredResult | undefined): void {
  store.writeValue(STORED_AS, outcome && { ...outcome, result: { ...outcome.result, out: undefined } });
}

export function readResult(store: Store): StoredResult | undefined {
  const outcome = store.readValue(STORED_AS);
  return outcome === undefined ? undefined : checkStored<StoredResult>("outcome", outcome, store.place);
}

export function writeJobFiles(output: Output, files: JobFiles = {}): void {
  for (const [name, lines] of Object.entries(files)) {
    // A store may come from anyone, and must not choose where its files land.
    if (lines) output.writeJsonLines(basename(name), lines);
    else output.remove(basename(name));
  }
}
