/** Numbers whole keys from 0, in the order in which they first come. */
export class Numbering {
  /** Each at its number. */
  readonly keys: number[] = [];
  /** One more than each key's number. An array is quicker than a map, unless most of it would stay empty. */
  private readonly ofLowKeys: Int32Array;
  private readonly ofHighKeys = new Map<number, number>();

  /** The keys are under `range`, and about `lookups` will be given. */
  constructor({ range, lookups }: { range: number; lookups: number }) {
    this.ofLowKeys = new Int32Array(Math.min(range, 16 * lookups));
  }

  numberOf(key: number): number {
    if (key >= this.ofLowKeys.length) return this.numberOfHigh(key);
    if (this.ofLowKeys[key] === 0) this.ofLowKeys[key] = this.keys.push(key);
    return (this.ofLowKeys[key] as number) - 1;
  }

  numbersOf(keys: Uint32Array): Uint32Array {
    const numbers = new Uint32Array(keys.length);
    for (let at = 0; at < keys.length; at++) numbers[at] = this.numberOf(keys[at] as number);
    return numbers;
  }

  private numberOfHigh(key: number): number {
    if (!this.ofHighKeys.has(key)) this.ofHighKeys.set(key, this.keys.push(key) - 1);
    return this.ofHighKeys.get(key) as number;
  }
}
