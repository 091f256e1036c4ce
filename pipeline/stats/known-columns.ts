/** A whole number for each unit, with its total in each resample. */
export interface KnownColumn {
  values: Float64Array;
  totals: Float64Array;
}

const PROBES = 32;
const MOST_KEPT = 256;

/** The values of a few evenly spaced units. */
export function probesOf(values: Float64Array): Float64Array {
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
export class KnownColumns {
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
