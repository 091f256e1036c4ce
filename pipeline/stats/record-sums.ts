import { allIndices, type Column } from "./column.js";
import { Numbering } from "./numbering.js";

/** The number of the record that each of some things belongs to. */
export interface RecordSample {
  records: Uint32Array;
  /** Absent when every observation counts the same. */
  sampling?: SamplingWeights;
}

/** Things observed, each with its record. */
export interface Observations<T> extends Column<T>, RecordSample {}

/** How many things each observation stands for, in a sample that was drawn at unequal rates. */
export interface SamplingWeights {
  weights: Float64Array;
  /** The largest weight in the whole sample, of which these observations may be a part. */
  heaviest: number;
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
  /**
   * For weighted observations: the weight of one more record of the heaviest kind, as a share of the weight of all.
   * Every interval allows for such a record, because the plans that are sampled most thinly can hide the most.
   */
  unseen?: number;
}

/** One set of observations is summed for several figures. */
const numbered = new WeakMap<Uint32Array, ReturnType<typeof numberRecords>>();

export function sumByRecord<T>(observations: Observations<T>, terms: Terms<T>): RecordSums {
  const { records, rows, unseen } = numbered.get(observations.records) ?? numberRecords([observations]);
  numbered.set(observations.records, { records, rows, unseen });
  const sparse = nonZeroTerms(observations.values, terms, records.length);
  const sums = new Float64Array(sparse.width * records.length);
  addTerms(sums, sparse, observations, rows[0] as Uint32Array);
  const columns = Array.from({ length: sparse.width }, (_, term) =>
    sums.subarray(term * records.length, (term + 1) * records.length),
  );
  return { ...withTotals(records, columns), unseen };
}

/** A list of things as observations. A record that is given by name is numbered in order of appearance. */
export function observe<T>(items: readonly T[], recordOf: (item: T) => number | string): Observations<T> {
  const numbers = new Map<string, number>();
  const records = Uint32Array.from(items, (item) => {
    const record = recordOf(item);
    return typeof record === "number" ? record : (numbers.get(record) ?? numbers.set(record, numbers.size).size - 1);
  });
  return { values: items, codes: allIndices(items.length), records };
}

export function withTotals(records: number[], columns: Float64Array[]): RecordSums {
  return { records, columns, totals: Float64Array.from(columns, sum) };
}

/** The sums of a mean, from those of how far each observation falls short of 1 and of their count. */
export function lessShortfalls(sums: RecordSums, shortfalls: Float64Array, counts: Float64Array): RecordSums {
  const amounts = counts.map((count, row) => count - (shortfalls[row] as number));
  return { ...sums, ...withTotals(sums.records, [amounts, counts]) };
}

/** The total weight of the observations that have each value. */
export function weighValues({ values, codes, sampling }: Omit<Observations<unknown>, "records">): Float64Array {
  const totals = new Float64Array(values.length);
  for (let at = 0; at < codes.length; at++) (totals[codes[at] as number] as number) += sampling?.weights[at] ?? 1;
  return totals;
}

/** The totals alone, for a figure that needs no interval. */
export function sumTerms<T>(observations: Omit<Observations<T>, "records">, terms: Terms<T>): number[] {
  const weights = weighValues(observations);
  const totals: number[] = [];
  for (const [code, value] of observations.values.entries()) {
    for (const [term, amount] of terms(value).entries()) {
      totals[term] = (totals[term] ?? 0) + amount * (weights[code] as number);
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
  { codes, sampling }: Observations<unknown>,
  rows: Uint32Array,
): void {
  for (let at = 0; at < rows.length; at++) {
    const code = codes[at] as number;
    const row = rows[at] as number;
    const weight = sampling?.weights[at] ?? 1;
    for (let entry = starts[code] as number, end = starts[code + 1] as number; entry < end; entry++) {
      (sums[(offsets[entry] as number) + row] as number) += weight * (amounts[entry] as number);
    }
  }
}

export function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] as number;
  return total;
}

/** The distinct records in order of appearance, and for each part, its observations' positions among them. */
export function numberRecords(parts: RecordSample[]): Pick<RecordSums, "records" | "unseen"> & { rows: Uint32Array[] } {
  const lookups = parts.reduce((count, { records }) => count + records.length, 0);
  const numbering = new Numbering({ range: Math.max(0, ...parts.map(highest)) + 1, lookups });
  const [rows, records] = [parts.map((part) => numbering.numbersOf(part.records)), numbering.keys];
  const weight = parts.reduce((total, { sampling }) => total + (sampling ? sum(sampling.weights) : 0), 0);
  const heaviest = parts[0]?.sampling?.heaviest;
  return { records, rows, unseen: heaviest && (heaviest * lookups) / records.length / weight };
}

function highest({ records }: RecordSample): number {
  let most = 0;
  for (let at = 0; at < records.length; at++) most = Math.max(most, records[at] as number);
  return most;
}
