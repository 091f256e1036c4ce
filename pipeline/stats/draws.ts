import type { Random } from "./random.js";

/** A multiple of eight. */
export const RESAMPLES = 2000;
const WORD_BYTES = BigInt64Array.BYTES_PER_ELEMENT;
const WORDS = RESAMPLES / WORD_BYTES;

/** This many units are drawn as many times on average. The chance of over 255, which overflows a byte, is under 1e-21. */
const BATCH_SIZE = 128;
const UNITS_AT_ONCE = 8;
const BATCHES_AT_ONCE = 4;

/** How often each unit is in each resample. Adding these up is the hot loop of the whole analysis. */
export class Draws {
  /** A byte for each resample, read eight at a time. After the units come a row of zeros, then one for each batch. */
  private readonly words: BigInt64Array;
  private readonly bytes: Uint8Array;
  /** Where the rows start that wait to be added to the totals, and what each is to be multiplied by. */
  private readonly rows = new Int32Array(BATCHES_AT_ONCE);
  private readonly weights = new Float64Array(BATCHES_AT_ONCE);
  private readonly batch = new Int32Array(BATCH_SIZE + UNITS_AT_ONCE);

  constructor(
    private readonly units: number,
    random: Random,
  ) {
    this.words = new BigInt64Array((units + 1 + BATCHES_AT_ONCE) * WORDS);
    this.bytes = new Uint8Array(this.words.buffer);
    // Eight resamples at a time, drawn apart from the others, stay in the processor's cache.
    const column = new BigInt64Array(units);
    for (let word = 0; word < WORDS; word++) {
      drawEight(new Uint8Array(column.fill(0n).buffer), units, random);
      setColumn(this.words, word, column);
    }
  }

  /** Adds to each resample's total the whole number that each of its units has. Units that share one are counted first. */
  addTo(totals: Float64Array, unitsByValue: Map<number, number[]>): void {
    let waiting = 0;
    for (const [value, units] of unitsByValue) {
      for (let start = 0; start < units.length; start += BATCH_SIZE) {
        this.rows[waiting] = this.rowOfBatch(units, start, this.units + 1 + waiting) * RESAMPLES;
        this.weights[waiting] = value;
        waiting = (waiting + 1) % BATCHES_AT_ONCE;
        if (waiting === 0) this.addRows(totals);
      }
    }
    this.weights.fill(0, waiting);
    if (waiting > 0) this.addRows(totals);
  }

  /** The row that counts the draws of a batch: a lone unit's own, or else the spare one. */
  private rowOfBatch(units: number[], start: number, spare: number): number {
    const size = Math.min(BATCH_SIZE, units.length - start);
    if (size === 1) return units[start] as number;
    for (let at = 0; at < size + UNITS_AT_ONCE; at++) {
      this.batch[at] = (at < size ? (units[start + at] as number) : this.units) * WORDS;
    }
    this.bytes.fill(0, spare * RESAMPLES, (spare + 1) * RESAMPLES);
    for (let at = 0; at < size; at += UNITS_AT_ONCE) this.countEight(at, spare * WORDS);
    return spare;
  }

  /** V8 does these sums in machine integers, as long as each is cut to 64 bits at once. */
  private countEight(at: number, sum: number): void {
    const { words, batch } = this;
    const [a, b, c, d] = [batch[at], batch[at + 1], batch[at + 2], batch[at + 3]] as Four;
    const [e, f, g, h] = [batch[at + 4], batch[at + 5], batch[at + 6], batch[at + 7]] as Four;
    for (let word = 0; word < WORDS; word++) {
      const first = (words[(a + word) | 0] as bigint) + (words[(b + word) | 0] as bigint);
      const second = (words[(c + word) | 0] as bigint) + (words[(d + word) | 0] as bigint);
      const third = (words[(e + word) | 0] as bigint) + (words[(f + word) | 0] as bigint);
      const fourth = (words[(g + word) | 0] as bigint) + (words[(h + word) | 0] as bigint);
      const before = words[(sum + word) | 0] as bigint;
      words[(sum + word) | 0] = BigInt.asIntN(64, before + first + second + third + fourth);
    }
  }

  private addRows(totals: Float64Array): void {
    const { bytes, rows, weights } = this;
    const [a, b, c, d] = [rows[0], rows[1], rows[2], rows[3]] as Four;
    const [ofA, ofB, ofC, ofD] = [weights[0], weights[1], weights[2], weights[3]] as Four;
    for (let at = 0; at < RESAMPLES; at++) {
      const first = ofA * (bytes[(a + at) | 0] as number) + ofB * (bytes[(b + at) | 0] as number);
      const second = ofC * (bytes[(c + at) | 0] as number) + ofD * (bytes[(d + at) | 0] as number);
      (totals[at] as number) += first + second;
    }
  }
}

type Four = [number, number, number, number];

function drawEight(counts: Uint8Array, units: number, random: Random): void {
  for (let resample = 0; resample < WORD_BYTES; resample++) {
    for (let draw = 0; draw < units; draw++) (counts[Math.floor(random() * units) * WORD_BYTES + resample] as number)++;
  }
}

function setColumn(words: BigInt64Array, word: number, column: BigInt64Array): void {
  for (let unit = 0; unit < column.length; unit++) words[unit * WORDS + word] = column[unit] as bigint;
}
