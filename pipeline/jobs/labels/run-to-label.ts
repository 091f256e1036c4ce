import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildGrid } from "../../engine/grid.js";
import { readRun } from "../../engine/read-run.js";
import { readResult } from "../../engine/result.js";
import { STORE_FILE } from "../../engine/run-folder.js";
import { judgedPlans } from "../../engine/run-labels.js";
import { tabulate } from "../../engine/tabulate.js";
import { InputError } from "../../records/errors.js";
import type { PlanAndRecord, SampleEntry } from "../../records/labels/label-log.js";
import { valueAt } from "../../stats/column.js";
import { type Store, withStore } from "../../store/store.js";
import { groupBy, isFlagged, isValid, scaleOf, selectAll, where } from "../../table/select.js";
import type { VerdictTable } from "../../table/verdict-table.js";

/** The plans of a run folder that went to its judges. */
export interface RunToLabel {
  store: string;
  seed: number;
  hasJudges: boolean;
  plans: Map<string, PlanAndRecord>;
  /** The sample that the run's decision waits for, if it waits for one. */
  needed?: SampleEntry["strata"];
  /** By item, the share of the valid verdicts that flag it. It reads every stored reply, and makes no call. */
  readFlags(): Promise<Map<string, number>>;
}

export async function readRunToLabel(folder: string): Promise<RunToLabel> {
  const path = join(folder, STORE_FILE);
  const reading = <T>(work: (store: Store) => Promise<T>): Promise<T> => withStore(path, { readOnly: true }, work);
  const run = existsSync(path) ? await reading((store) => readRun(store, process.env)) : undefined;
  if (!run) {
    throw new InputError("this is not the folder of a finished run", {
      place: folder,
      fix: `Name a folder that "voirdire run", "demo", "audit" or "compare" has written, with its ${STORE_FILE}.`,
    });
  }
  const grid = buildGrid(run.loaded, process.env);
  const plans = run.plans.map(({ plan }) => plan);
  return {
    store: path,
    seed: run.loaded.study.seed,
    hasJudges: grid.judges.length > 0,
    plans: judgedPlans(plans, grid),
    needed: await reading(async (store) => readResult(store)?.result.summary.labelsNeeded?.strata),
    readFlags: () => reading(async (store) => flagsIn((await tabulate(run, grid, { store })).table)),
  };
}

/** Judges are deployed without ground truth, so those verdicts decide wherever there are any. */
function flagsIn(table: VerdictTable): Map<string, number> {
  const valid = where(selectAll(table), (verdict) => isValid(table, verdict));
  const unaided = where(valid, (verdict) => valueAt(table.columns.condition, verdict) === "without-gt");
  return new Map(
    groupBy(unaided.verdicts.length > 0 ? unaided : valid, ["item"]).map(({ key, verdicts }) => {
      const flagged = verdicts.filter((verdict) => isFlagged(table, verdict, scaleOf(table, verdict)));
      return [key.item, flagged.length / verdicts.length];
    }),
  );
}
