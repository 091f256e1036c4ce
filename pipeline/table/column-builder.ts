import { type Codes, type Column, countValues, newCodes } from "../stats/column.js";

type Value = string | number | boolean | null;

/** The code of an entry that was never set. */
const BLANK = 0;

/** A column that grows in length and in width of code as it is filled. An entry that was never set is `blank`. */
export class ColumnBuilder<T extends Value> {
  private readonly values: T[];
  private readonly codeOf: Map<T, number>;
  private readonly first: readonly T[];
  private codes: Codes = new Uint8Array(64);
  private lastValue: T;
  private lastCode = BLANK;

  /** Values are sorted by code unit or size, after those listed in `first`. */
  constructor(blank: T, first: readonly T[] = []) {
    this.values = [blank];
    this.codeOf = new Map([[blank, BLANK]]);
    this.first = first;
    this.lastValue = blank;
  }

  get(index: number): T {
    return this.values[this.codeAt(index)] as T;
  }

  /** Equal entries have equal codes, which are quicker to compare than text. */
  codeAt(index: number): number {
    return index < this.codes.length ? (this.codes[index] as number) : BLANK;
  }

  codeFor(value: T): number {
    if (this.lastValue !== value) {
      this.lastCode = this.codeOf.get(value) ?? this.admit(value);
      this.lastValue = value;
    }
    return this.lastCode;
  }

  set(index: number, value: T): void {
    const code = this.codeFor(value);
    if (index >= this.codes.length) this.resize(Math.ceil(1.5 * index));
    this.codes[index] = code;
  }

  /** The entries at `order`. Its values are sorted, so nothing in it shows the order in which they came. */
  build(order: Uint32Array): Column<T> {
    if (order.length > this.codes.length) this.resize(order.length);
    if (this.values.length === 1)
      return { values: this.values.slice(0, order.length), codes: newCodes(order.length, 1) };
    const counts = countValues({ values: this.values, codes: this.codes.subarray(0, order.length) });
    const values = this.values.filter((_, code) => counts[code] !== 0).sort((a, b) => this.compare(a, b));
    const recoded = new Uint32Array(this.values.length);
    for (const [code, value] of values.entries()) recoded[this.codeOf.get(value) as number] = code;
    const codes = newCodes(order.length, values.length);
    if (values.length > 1) recode(codes, { from: this.codes, order, recoded });
    return { values, codes };
  }

  private admit(value: T): number {
    const code = this.values.push(value) - 1;
    this.codeOf.set(value, code);
    if (code === 2 ** (8 * this.codes.BYTES_PER_ELEMENT)) this.resize(this.codes.length);
    return code;
  }

  private resize(length: number): void {
    const codes = newCodes(length, this.values.length);
    codes.set(this.codes);
    this.codes = codes;
  }

  private compare(a: T, b: T): number {
    if (a === null || b === null) return a === null ? -1 : 1;
    return this.rank(a) - this.rank(b) || (a < b ? -1 : 1);
  }

  private rank(value: T): number {
    const rank = this.first.indexOf(value);
    return rank < 0 ? this.first.length : rank;
  }
}

function recode(
  codes: Codes,
  { from, order, recoded }: { from: Codes; order: Uint32Array; recoded: Uint32Array },
): void {
  for (let at = 0; at < order.length; at++) codes[at] = recoded[from[order[at] as number] as number] as number;
}
