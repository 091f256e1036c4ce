import { join } from "node:path";
import { DECIDING_MEASURES } from "../../analysis/compare/comparison.js";
import { contestOf } from "../../analysis/compare/contest.js";
import { comparisonOf } from "../../analysis/compare/describe.js";
import { Flips } from "../../analysis/compare/flips.js";
import { BATCH_OPTIONS } from "../../models/batch/options.js";
import { InputError } from "../../records/errors.js";
import { suggest } from "../../records/suggest.js";
import { compareReport } from "../../report/compare/report.js";
import { estimateGrid } from "../estimate-grid.js";
import { buildGrid } from "../grid.js";
import { ASKING_OPTIONS } from "../judge-options.js";
import { refuseOptions } from "../refuse-options.js";
import { type Run, withRun } from "../run.js";
import { STORE_FILE } from "../run-folder.js";
import { surroundings, withSession } from "../session.js";
import { shareOf } from "../share.js";
import { type CostEstimate, Tally } from "../tally.js";
import type { CompareOptions, CompareResult } from "./options.js";
import { compareRecorded, isRecorded } from "./recorded.js";
import { type Setup, setUpOnProbes, setUpOnStudy } from "./setup.js";

const FOR_PROBES = ["data", ...ASKING_OPTIONS] as const;
const NOT_FOR_STUDIES = [...FOR_PROBES, "scale", "passAt"] as const;
const NOT_FOR_VERDICTS = [...FOR_PROBES, ...BATCH_OPTIONS, "confirm", "limit", "refresh", "retryFailed"] as const;

/** Finds which of some rubrics or judges is the best, on probes, on a study's plans, or from recorded verdicts. */
export async function compare(options: CompareOptions): Promise<CompareResult> {
  const { measure } = options;
  if (measure !== undefined && !DECIDING_MEASURES.includes(measure)) {
    throw new InputError(`"${measure}" is not known`, { place: "measure", fix: suggest(measure, DECIDING_MEASURES) });
  }
  if (isRecorded(options.source)) {
    refuseOptions(options, NOT_FOR_VERDICTS, "recorded verdicts are compared as they stand");
    return compareRecorded(options.source, options);
  }
  const setup = await setUp(options);
  const { loaded, out, store, history, trial } = setup;
  const result = await withRun(loaded, { ...options, out, store }, (run) => compareIn(run, setup, options));
  await history.save(trial);
  return result;
}

/** What a comparison would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateComparison(options: CompareOptions): Promise<CostEstimate> {
  if (isRecorded(options.source)) return new Tally().estimate();
  const { loaded, out, store } = await setUp(options);
  const grid = buildGrid(loaded, surroundings(options).env);
  return withSession({ ...options, store, path: join(out, STORE_FILE), readOnly: true }, ({ asker }) =>
    estimateGrid(grid, shareOf(grid), asker.replay, options),
  );
}

function setUp(options: CompareOptions): Promise<Setup> {
  if (options.source === undefined) return setUpOnProbes(options);
  refuseOptions(options, NOT_FOR_STUDIES, "a study names its own records and judges");
  return setUpOnStudy(options.source, options);
}

async function compareIn(run: Run, setup: Setup, { measure }: CompareOptions): Promise<CompareResult> {
  const { loaded, history, trial } = setup;
  const { seed } = loaded.study;
  await run.collect(loaded);
  const { table, coverage } = await run.tabulate(loaded);
  const isFinished = coverage.pending.plans + coverage.pending.verdicts === 0;
  const contest = isFinished && table.size > 0 ? contestOf(table, { measure, seed }) : undefined;
  const flips = contest && new Flips(contest, seed);
  const rubricsTried = history.rubricsTried(trial);
  const notes = [...setup.notes, ...(rubricsTried > trial.rubrics.length ? [overfitting(rubricsTried)] : [])];

  return run.publish(loaded, {
    onRow: (row) => flips?.note(row),
    present(facts) {
      const comparison = contest && flips ? comparisonOf(contest, flips) : null;
      const result: CompareResult = {
        winner: comparison?.winner ?? null,
        comparison,
        rubricsTried,
        confirmation: trial.confirms !== undefined,
        notes,
        ...facts,
        summary: { ...facts.summary, ...(comparison && { comparison }) },
      };
      return { result, report: compareReport(result) };
    },
  });
}

function overfitting(tried: number): string {
  return `${tried} rubrics have now been tried on these records, and the best of many may just overfit them. Add --confirm to repeat the comparison on records never used before.`;
}
