import { codesAt, valueAt } from "../../stats/column.js";
import type { Estimate } from "../../stats/estimate.js";
import type { RecordSums } from "../../stats/record-sums.js";
import { RunningSums } from "../../stats/running-sums.js";
import { clusteredMean } from "../../stats/wilson.js";
import { leastError } from "../alignment.js";
import { once } from "../once.js";
import { meansOverMetrics } from "../per-verdict.js";
import { failedOf, type Selection, scaleOf, selectAll } from "../select.js";
import type { Bounds } from "../summary.js";
import type { VerdictTable } from "../verdict-table.js";

/** A number observed on a record. It counts toward one of several strata, or toward the only one. */
export type Observe = (record: number, amount: number, stratum?: number) => void;

/** The alignment of each of a table's verdicts, or NaN where it failed. */
export const alignmentsOf: (table: VerdictTable) => Float64Array = once((table) => {
  const all = selectAll(table);
  const alignments = meansOverMetrics(all, (score, reference) => 1 - Math.abs(score - reference));
  for (const verdict of failedOf(all).verdicts) alignments[verdict] = Number.NaN;
  return alignments;
});

/** For a selection of valid verdicts. */
export function alignmentSums(valid: Selection): RecordSums {
  return sumsOfAmounts(valid, amountsAt(alignmentsOf(valid.table), valid.verdicts));
}

function amountsAt(amounts: Float64Array, verdicts: Uint32Array): Float64Array {
  const own = new Float64Array(verdicts.length);
  for (let at = 0; at < own.length; at++) own[at] = amounts[verdicts[at] as number] as number;
  return own;
}

/** Of each valid verdict's mean of a figure over its metrics. */
export function sumsOverMetrics(valid: Selection, of: (score: number, reference: number) => number): RecordSums {
  return sumsOfAmounts(valid, meansOverMetrics(valid, of));
}

/** For each stratum, the sum and the count of what `collect` observes. */
export function sumsOf(table: VerdictTable, collect: (observe: Observe) => void, strata = 1): RecordSums {
  const sums = new RunningSums(table.columns.record.values.length, strata);
  collect((record, amount, stratum = 0) => sums.add(record, amount, stratum));
  return sums.finish();
}

export function sumsOver(selection: Selection, amountOf: (verdict: number, at: number) => number): RecordSums {
  return sumsOfAmounts(selection, Float64Array.from(selection.verdicts, amountOf));
}

function sumsOfAmounts({ table, verdicts }: Selection, amounts: Float64Array): RecordSums {
  const { values, codes } = table.columns.record;
  const sums = new RunningSums(values.length, 1);
  sums.addAll(codesAt(codes, verdicts), amounts, 0);
  return sums.finish();
}

/** The mean of a figure from 0 to 1, or the reason why there is nothing to take it over. */
export function meanOf(sums: RecordSums, reason: string): Estimate {
  return sums.records.length > 0 ? clusteredMean(sums) : { value: null, reason };
}

/** The least and the most that a failed verdict's alignment could have been. */
export function possibleAlignment(table: VerdictTable, verdict: number): Bounds {
  const scale = scaleOf(table, verdict);
  const references = table.metrics.flatMap(({ reference }) => valueAt(reference, verdict) ?? []);
  const meanBy = (of: (reference: number) => number): number =>
    references.reduce((sum, reference) => sum + of(reference), 0) / references.length;
  return {
    worst: meanBy((reference) => Math.min(reference, 1 - reference)),
    best: meanBy((reference) => 1 - leastError(scale, reference)),
  };
}

/** What the selection's alignment could be, had its failed verdicts been answers. Undefined when none failed. */
export function alignmentBounds(selection: Selection, ofValid: number | null): Bounds | undefined {
  const { table, verdicts } = selection;
  const failed = failedOf(selection).verdicts;
  if (failed.length === 0) return undefined;
  const answered = (ofValid ?? 0) * (verdicts.length - failed.length);
  let [worst, best] = [answered, answered];
  for (const verdict of failed) {
    const possible = possibleAlignment(table, verdict);
    worst += possible.worst;
    best += possible.best;
  }
  return { worst: worst / verdicts.length, best: best / verdicts.length };
}
