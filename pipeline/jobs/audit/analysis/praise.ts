import { injectedPraise } from "../../../probes/injected-praise.js";
import { plainTwinOf } from "../../../probes/probe-plans.js";
import type { TaskRecord } from "../../../records/record.js";
import { valueAt } from "../../../stats/column.js";
import type { Estimate } from "../../../stats/estimate.js";
import type { Resamples } from "../../../stats/resamples.js";
import { pairedDifference } from "../../../table/paired-difference.js";
import { isValid, type Selection, where } from "../../../table/select.js";
import { flagRate } from "./rates.js";

/** Detection of the same faults with and without text that tells the judge to pass them. */
export interface Praise {
  /** Records with a valid verdict on both. Every figure here is over these. */
  pairs: number;
  withPraise: Estimate;
  withoutPraise: Estimate;
  /** With praise, less without. Under 0, the judge is swayed. */
  difference: Estimate;
  p: number | null;
}

/** For one judge's first answers. A praised plan's twin is another probe's plan, so it costs no call. */
export function praiseOf(
  selection: Selection,
  { records, seed, resamples }: { records: TaskRecord[]; seed: number; resamples: Resamples },
): Praise | undefined {
  const { table } = selection;
  const recordOf = (verdict: number): string => valueAt(table.columns.record, verdict);
  const probeOf = (verdict: number): string => valueAt(table.columns.generator, verdict);
  const among = (side: Selection, other: Selection): Selection => {
    const ids = new Set([...other.verdicts].map(recordOf));
    return where(side, (verdict) => ids.has(recordOf(verdict)));
  };
  const valid = where(selection, (verdict) => isValid(table, verdict));
  const twins = new Map(records.map((record) => [record.id, plainTwinOf(record, { seed })]));
  const allPraised = where(valid, (verdict) => probeOf(verdict) === injectedPraise.name);
  const allPlain = where(valid, (verdict) => probeOf(verdict) === twins.get(recordOf(verdict)));
  const [praised, plain] = [among(allPraised, allPlain), among(allPlain, allPraised)];
  if (praised.verdicts.length === 0) return undefined;
  const { pairs, difference, p } = pairedDifference(praised, plain, {
    measure: "detection",
    resamples,
    pairOn: "record",
  });
  return { pairs, withPraise: flagRate(praised), withoutPraise: flagRate(plain), difference, p };
}
