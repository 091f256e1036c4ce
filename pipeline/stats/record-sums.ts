import { type Codes, type Column, countValues } from "./column.js";
import { Numbering } from "./numbering.js";

/** Things observed, each with the number of the record that it belongs to. */
export interface Observations<T> extends Column<T> {
  records: Uint32Array;
}

/** What one observation adds to each of the sums. It is called once per distinct value, so it need not be quick. */
export type Terms<T> = (value: T) => number[];

/** All that an interval needs: a few sums for each record that has any observation. */
export interface RecordSums {
  records: number[];
  /** One for each term, with an entry for each of `records`. */
  columns: Float64Array[];
  /** The sum of each column. */
  totals: Float64Array;
}

/** One set of observations is summed for several figures. */
const numbered = new WeakMap<Uint32Array, ReturnType<typeof numberRecords>>();

export function sumByRecord<T>(observations: Observations<T>, terms: Terms<T>): RecordSums {
  const { records, rows } = numbered.get(observations.records) ?? numberRecords(observations.records);
  numbered.set(observations.records, { records, rows });
  const sparse = nonZeroTerms(observations.values, terms, records.length);
  const sums = new Float64Array(sparse.width * records.length);
  addTerms(sums, sparse, observations.codes, rows);
  const columns = Array.from({ length: sparse.width }, (_, term) =>
    sums.subarray(term * records.length, (term + 1) * records.length),
  );
  return withTotals(records, columns);
}

export function withTotals(records: number[], columns: Float64Array[]): RecordSums {
  return { records, columns, totals: Float64Array.from(columns, sum) };
}

/** The sums of a mean, from those of how far each observation falls short of 1 and of their count. */
export function lessShortfalls(records: number[], shortfalls: Float64Array, counts: Float64Array): RecordSums {
  const amounts = new Float64Array(counts.length);
  for (let row = 0; row < amounts.length; row++) amounts[row] = (counts[row] as number) - (shortfalls[row] as number);
  return withTotals(records, [amounts, counts]);
}

/** The totals alone, for a figure that needs no interval. */
export function sumTerms<T>(column: Column<T>, terms: Terms<T>): number[] {
  const counts = countValues(column);
  const totals: number[] = [];
  for (const [code, value] of column.values.entries()) {
    const amounts = terms(value);
    for (let term = 0; term < amounts.length; term++) {
      totals[term] = (totals[term] ?? 0) + (amounts[term] as number) * (counts[code] as number);
    }
  }
  return totals;
}

/** The terms of value `i` are the entries from `starts[i]` up to `starts[i + 1]`. On a long scale, most terms are 0. */
interface SparseTerms {
  width: number;
  starts: Int32Array;
  /** Where the column of each entry begins among the sums. */
  offsets: Int32Array;
  amounts: Float64Array;
}

function nonZeroTerms<T>(values: readonly T[], terms: Terms<T>, rows: number): SparseTerms {
  const starts = new Int32Array(values.length + 1);
  const offsets: number[] = [];
  const amounts: number[] = [];
  let width = 0;
  for (let code = 0; code < values.length; code++) {
    const all = terms(values[code] as T);
    width = all.length;
    for (let term = 0; term < width; term++) {
      if (all[term] === 0) continue;
      offsets.push(term * rows);
      amounts.push(all[term] as number);
    }
    starts[code + 1] = offsets.length;
  }
  return { width, starts, offsets: new Int32Array(offsets), amounts: new Float64Array(amounts) };
}

function addTerms(
  sums: Float64Array,
  { starts, offsets, amounts }: SparseTerms,
  codes: Codes,
  rows: Uint32Array,
): void {
  for (let at = 0; at < rows.length; at++) {
    const code = codes[at] as number;
    const row = rows[at] as number;
    for (let entry = starts[code] as number, end = starts[code + 1] as number; entry < end; entry++) {
      (sums[(offsets[entry] as number) + row] as number) += amounts[entry] as number;
    }
  }
}

export function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] as number;
  return total;
}

/** The distinct records in order of appearance, and each observation's position among them. */
function numberRecords(observed: Uint32Array): { records: number[]; rows: Uint32Array } {
  const numbering = new Numbering({ range: highestOf(observed) + 1, lookups: observed.length });
  return { records: numbering.keys, rows: numbersOf(observed, numbering) };
}

function highestOf(records: Uint32Array): number {
  let highest = 0;
  for (let at = 0; at < records.length; at++) if ((records[at] as number) > highest) highest = records[at] as number;
  return highest;
}

function numbersOf(records: Uint32Array, numbering: Numbering): Uint32Array {
  const rows = new Uint32Array(records.length);
  for (let at = 0; at < records.length; at++) rows[at] = numbering.numberOf(records[at] as number);
  return rows;
}
