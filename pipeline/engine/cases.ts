import { itemOf } from "../records/plan.js";
import type { CaseSet } from "../report/cases/case-set.js";
import { gatherCases } from "../report/cases/gather.js";
import type { Store } from "../store/store.js";
import { sampleCases } from "../table/case-sample.js";
import { type Tabulation, tabulate } from "./tabulate.js";

/** The cases of a run. The table keeps no reasons, so the replies on the chosen plans are read a second time. */
export function casesOf({ table, run, grid }: Tabulation, store: Store, judge?: string): Promise<CaseSet> {
  const sample = sampleCases(table, { seed: run.loaded.study.seed, judge });
  const items = new Set(sample.items.map(({ item }) => item));
  const chosen = run.plans.filter(({ plan }) => items.has(itemOf(plan)));
  return gatherCases(sample, {
    eachRow: (onRow) => tabulate({ ...run, plans: chosen }, grid, { store, onRow }),
    records: grid.records,
    plans: chosen.map(({ plan }) => plan),
  });
}
