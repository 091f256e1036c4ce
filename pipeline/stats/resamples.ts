import { allIndices } from "./column.js";
import { Draws, RESAMPLES } from "./draws.js";
import { seededRandom, shuffled } from "./random.js";
import type { RecordSums } from "./record-sums.js";

/** More records than this are dealt at random into this many units, which keeps the draws to 16 MB. */
const MOST_UNITS = 8192;

/** Totals are kept to whole numbers under this, so that they and their differences add up exactly in a double. */
const LARGEST_TOTAL = 2 ** 51;

/** A column is worth keeping if this many of its units had to be resampled. */
const COSTLY_UNITS = 640;

/**
 * 2,000 draws, with replacement, of a table's records. Every figure of the table uses the same draws, so the totals of
 * two selections can be compared resample by resample.
 */
export class Resamples {
  readonly seed: number;
  private readonly units: number;
  private readonly unitOfRecord: Uint32Array;
  private readonly draws: Draws;
  /** Of the column in hand. Making these anew for each of thousands of columns keeps the garbage collector busy. */
  private readonly values: Float64Array;
  private readonly known = new WeakMap<RecordSums, Float64Array[]>();
  private readonly columns = new KnownColumns();

  constructor({ records, seed }: { records: number; seed: number }) {
    const random = seededRandom(seed, "resamples");
    const units = Math.min(records, MOST_UNITS);
    const inOrder = allIndices(records);
    const dealt = records > units ? Uint32Array.from(shuffled([...inOrder], random)) : inOrder;
    this.seed = seed;
    this.units = units;
    this.values = new Float64Array(units);
    this.unitOfRecord = dealt.map((position) => position % units);
    this.draws = new Draws(units, random);
  }

  /** For each column of the sums, its total in each resample. */
  totalsOf(sums: RecordSums): Float64Array[] {
    const totals = this.known.get(sums) ?? sums.columns.map((column) => this.resample(sums.records, column));
    this.known.set(sums, totals);
    return totals;
  }

  /**
   * The commonest value costs nothing, since every resample has the same size. What is left is made whole numbers, in
   * which sums are exact: so no total depends on which columns were resampled before it.
   */
  private resample(records: number[], column: Float64Array): Float64Array {
    const values = this.byUnit(records, column);
    const usual = commonest(probesOf(values));
    const step = stepFor(furthestFrom(usual, values) * values.length);
    if (step === 0) return new Float64Array(RESAMPLES).fill(usual * this.units);
    makeWhole(values, usual, step);
    return rescale(this.wholeTotals(values), usual * this.units, step);
  }

  private byUnit(records: number[], column: Float64Array): Float64Array {
    const values = this.values.fill(0);
    for (let row = 0; row < records.length; row++) {
      (values[this.unitOfRecord[records[row] as number] as number] as number) += column[row] as number;
    }
    return values;
  }

  private wholeTotals(values: Float64Array): Float64Array {
    const near = this.columns.nearest(values);
    const totals = near ? near.totals.slice() : new Float64Array(RESAMPLES);
    const groups = groupUnits(values, near?.values);
    this.draws.addTo(totals, groups);
    let resampled = 0;
    for (const units of groups.values()) resampled += units.length;
    if (resampled >= COSTLY_UNITS) this.columns.keep({ values: values.slice(), totals: totals.slice() });
    return totals;
  }
}

function commonest(values: Float64Array): number {
  const sorted = values.toSorted();
  let [best, most] = [0, 0];
  for (let start = 0, end = 1; start < sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    if (end - start > most) [best, most] = [sorted[start] as number, end - start];
    start = end;
  }
  return best;
}

function furthestFrom(origin: number, values: Float64Array): number {
  let furthest = 0;
  for (let at = 0; at < values.length; at++) {
    const distance = Math.abs((values[at] as number) - origin);
    if (distance > furthest) furthest = distance;
  }
  return furthest;
}

/** The least power of two in which a total of this size can be counted, or 0 if there is nothing to count. */
function stepFor(total: number): number {
  if (total === 0) return 0;
  let step = 2 ** -80;
  while (total > step * LARGEST_TOTAL) step *= 2;
  return step;
}

/** Turns each value into its distance from the origin, in steps. */
function makeWhole(values: Float64Array, origin: number, step: number): void {
  const perStep = 1 / step;
  for (let at = 0; at < values.length; at++) values[at] = Math.floor(((values[at] as number) - origin) * perStep + 0.5);
}

function rescale(totals: Float64Array, origin: number, step: number): Float64Array {
  for (let at = 0; at < totals.length; at++) totals[at] = origin + step * (totals[at] as number);
  return totals;
}

/** By how much they exceed the base, where they do not equal it. */
function groupUnits(values: Float64Array, base: Float64Array | undefined): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let unit = 0; unit < values.length; unit++) {
    const excess = (values[unit] as number) - (base ? (base[unit] as number) : 0);
    if (excess === 0) continue;
    const group = groups.get(excess);
    if (group) group.push(unit);
    else groups.set(excess, [unit]);
  }
  return groups;
}

/** A whole number for each unit, with its total in each resample. */
interface KnownColumn {
  values: Float64Array;
  totals: Float64Array;
}

const PROBES = 32;
const MOST_KEPT = 256;

/** The values of a few evenly spaced units. */
function probesOf(values: Float64Array): Float64Array {
  const probes = new Float64Array(Math.min(PROBES, values.length));
  for (let at = 0; at < probes.length; at++) {
    probes[at] = values[Math.floor((at * values.length) / probes.length)] as number;
  }
  return probes;
}

/**
 * The columns that were resampled lately. Judges of the same plans share every column that depends on references alone,
 * but for the few records on which one of them failed, and only those need be resampled again.
 */
class KnownColumns {
  private readonly kept: KnownColumn[] = [];
  /** Those of each kept column in turn. */
  private readonly probes = new Float64Array(MOST_KEPT * PROBES);
  private readonly lastUses: number[] = [];
  private uses = 0;

  /** One that seems to leave under half as many units to resample. */
  nearest(values: Float64Array): KnownColumn | undefined {
    if (this.kept.length === 0) return undefined;
    const own = probesOf(values);
    let fewest = Math.floor(own.reduce((count, value) => count + Number(value !== 0), 0) / 2);
    let nearest = -1;
    for (let slot = 0; slot < this.kept.length && fewest > 0; slot++) {
      const misses = this.countMisses(own, slot);
      if (misses < fewest) [nearest, fewest] = [slot, misses];
    }
    if (nearest < 0) return undefined;
    this.lastUses[nearest] = this.uses++;
    return this.kept[nearest];
  }

  /** Once there are many, it takes the place of the one that has gone unused longest. */
  keep(column: KnownColumn): void {
    const slot = this.kept.length < MOST_KEPT ? this.kept.length : this.lastUses.indexOf(Math.min(...this.lastUses));
    this.kept[slot] = column;
    this.lastUses[slot] = this.uses++;
    this.probes.set(probesOf(column.values), slot * PROBES);
  }

  private countMisses(own: Float64Array, slot: number): number {
    let misses = 0;
    for (let at = 0; at < own.length; at++) misses += Number(own[at] !== this.probes[slot * PROBES + at]);
    return misses;
  }
}
