import { type RecordSums, withTotals } from "./record-sums.js";

/** Sums that differ only by rounding error are made equal. */
const GRAIN = 2 ** 42;

/** The sum and the count of what is observed on each record, in each of some strata. */
export class RunningSums {
  private readonly dense: Float64Array;
  private readonly isSeen: Uint8Array;

  constructor(
    private readonly records: number,
    private readonly strata: number,
  ) {
    this.dense = new Float64Array(2 * strata * records);
    this.isSeen = new Uint8Array(records);
  }

  add(record: number, amount: number, stratum: number): void {
    (this.dense[2 * stratum * this.records + record] as number) += amount;
    (this.dense[(2 * stratum + 1) * this.records + record] as number)++;
    this.isSeen[record] = 1;
  }

  addAll(records: Uint32Array, amounts: Float64Array, stratum: number): void {
    for (let at = 0; at < records.length; at++) this.add(records[at] as number, amounts[at] as number, stratum);
  }

  finish(): RecordSums {
    const records = this.seen();
    const columns = Array.from({ length: 2 * this.strata }, (_, term) => this.columnOf(term, records));
    return withTotals(records, columns);
  }

  private seen(): number[] {
    const records: number[] = [];
    for (let record = 0; record < this.records; record++) if (this.isSeen[record]) records.push(record);
    return records;
  }

  private columnOf(term: number, records: number[]): Float64Array {
    const column = new Float64Array(records.length);
    for (let row = 0; row < records.length; row++) {
      column[row] = Math.round((this.dense[term * this.records + (records[row] as number)] as number) * GRAIN) / GRAIN;
    }
    return column;
  }
}
