import { type CostEstimate, CostTally } from "../../engine/cost-estimate.js";
import { estimateRun } from "../../engine/dry-run.js";
import {
  ASKING_OPTIONS,
  checkChoice,
  checkJobOptions,
  MODEL_OPTIONS,
  refuseOptions,
} from "../../engine/job-options.js";
import { type Run, withRun } from "../../engine/run.js";
import { JOBS } from "../../engine/run-folder.js";
import { dataPathsOf } from "../grid/load-data.js";
import { DECIDING_MEASURES } from "./analysis/comparison.js";
import { contestOf } from "./analysis/contest.js";
import { comparisonOf } from "./analysis/describe.js";
import { Flips } from "./analysis/flips.js";
import type { CompareOptions, CompareResult } from "./options.js";
import { compareRecorded, isRecorded } from "./recorded.js";
import { compareReport } from "./report/report.js";
import { type Setup, setUpOnProbes, setUpOnStudy } from "./setup.js";

const NOT_FOR_STUDIES = ["data", "scale", "passAt", ...MODEL_OPTIONS] as const;
const NOT_FOR_VERDICTS = ["data", "assumeCorrect", "confirm", "store", ...ASKING_OPTIONS] as const;

/** Finds which of some rubrics or judges is the best, on probes, on a study's plans, or from recorded verdicts. */
export async function compare(options: CompareOptions): Promise<CompareResult> {
  checkOptions(options);
  if (isRecorded(options.source)) return compareRecorded(options.source, options);
  const setup = await setUp(options);
  const { loaded, out, store, history, tryout } = setup;
  const inputs = options.source === undefined ? options.data : dataPathsOf(options.source);
  const claim = { job: { kind: JOBS.comparison }, inputs };
  const result = await withRun(loaded, { ...options, out, store, claim }, (run) => compareIn(run, setup, options));
  await history.save(tryout);
  return result;
}

/** What a comparison would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateComparison(options: CompareOptions): Promise<CostEstimate> {
  checkOptions(options);
  if (isRecorded(options.source)) return new CostTally().estimate();
  const { loaded, out, store } = await setUp(options);
  return estimateRun(loaded, { ...options, out, store });
}

function checkOptions(options: CompareOptions): void {
  const { source, measure, condition } = options;
  // A table may have conditions of its own.
  checkJobOptions({ ...options, condition: isRecorded(source) ? undefined : condition });
  checkChoice(measure, DECIDING_MEASURES, "--measure");
  if (isRecorded(source)) refuseOptions(options, NOT_FOR_VERDICTS, "recorded verdicts are compared as they stand");
  else refuseOptions(options, ["columns"], "no verdict table is read");
}

function setUp(options: CompareOptions): Promise<Setup> {
  if (options.source === undefined) return setUpOnProbes(options);
  refuseOptions(options, NOT_FOR_STUDIES, "a study names its own records and judges");
  return setUpOnStudy(options.source, options);
}

async function compareIn(run: Run, setup: Setup, { measure }: CompareOptions): Promise<CompareResult> {
  const { loaded, history, tryout } = setup;
  const { seed } = loaded.study;
  const { table, coverage, run: stored } = await run.evaluate(loaded);
  const isFinished = coverage.pending.plans + coverage.pending.verdicts === 0;
  const contest = isFinished && table.size > 0 ? contestOf(table, { measure, seed }) : undefined;
  const flips = contest && new Flips(contest, seed);
  const rubricsTried = history.rubricsTried(tryout);
  const notes = [...setup.notes, ...(rubricsTried > tryout.rubrics.length ? [overfitting(rubricsTried)] : [])];

  return run.publish(stored, {
    onRow: (row) => flips?.note(row),
    present(facts) {
      const comparison = contest && flips ? comparisonOf(contest, flips) : null;
      const result: CompareResult = {
        winner: comparison?.winner ?? null,
        comparison,
        rubricsTried,
        confirmation: tryout.confirms !== undefined,
        notes,
        ...facts,
        summary: { ...facts.summary, ...(comparison && { comparison }) },
      };
      return { result, report: compareReport(result), keepsResult: true };
    },
  });
}

function overfitting(tried: number): string {
  return `${tried} rubrics have now been tried on these records, and the best of many may just overfit them. Add --confirm to repeat the comparison on records never used before.`;
}
