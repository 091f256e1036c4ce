import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy, isFlagged, isValid, scaleOf, selectAll, where } from "../analysis/select.js";
import type { VerdictTable } from "../analysis/verdict-table.js";
import { InputError } from "../records/errors.js";
import type { PlanAndRecord } from "../records/labels/label-log.js";
import { valueAt } from "../stats/column.js";
import { withStore } from "../store/store.js";
import { buildGrid, type Grid } from "./grid.js";
import { STORE_FILE } from "./run-folder.js";
import { judgedPlans, withStandIn } from "./run-labels.js";
import { withSession } from "./session.js";
import type { Study } from "./study.js";
import { tabulate } from "./tabulate.js";

/** The plans of a run folder that went to its judges. */
export interface RunToLabel {
  store: string;
  seed: number;
  plans: Map<string, PlanAndRecord>;
  /** By item, the share of the valid verdicts that flag it. It reads every stored reply, and makes no call. */
  readFlags(): Promise<Map<string, number>>;
}

export async function readRunToLabel(folder: string): Promise<RunToLabel> {
  const store = join(folder, STORE_FILE);
  const snapshot = existsSync(store)
    ? await withStore(store, { readOnly: true }, (own) => own.readSnapshot())
    : undefined;
  if (!snapshot) {
    throw new InputError("this is not the folder of a finished run", {
      place: folder,
      fix: `Name a folder that "voirdire run", "demo", "audit" or "compare" has written, with its ${STORE_FILE}.`,
    });
  }
  // The snapshot has the generators' plans, so all of them can be read as recorded ones.
  const study = { ...(snapshot.study as Study), generators: [] };
  const grid = withStandIn(buildGrid({ ...snapshot, study }, process.env));
  return { store, seed: study.seed, plans: judgedPlans(snapshot.plans, grid), readFlags: () => readFlags(store, grid) };
}

function readFlags(path: string, grid: Grid): Promise<Map<string, number>> {
  return withSession({ path, readOnly: true }, async ({ asker }) =>
    flagsIn((await tabulate(grid, { replay: asker.replay })).table),
  );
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
