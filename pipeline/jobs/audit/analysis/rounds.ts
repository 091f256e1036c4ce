import { wilson } from "../../../stats/wilson.js";

/** A point at which the gate looks at the verdicts so far. */
export interface Round {
  /** How many records each probe has been made on, where the pool has so many that fit. */
  records: number;
  /** The chance of a wrong pass that this look may spend. At 0, it cannot pass. */
  passError: number;
}

/** The chance of a wrong fail that each round spends, shared among the criteria. */
export const FAIL_ERROR = 0.01;

/** A probe that fits fewer records than this is untested, and a pass does not wait for it. */
export const FEWEST_RECORDS_FOR_A_PROBE = 20;

const EARLY: Round[] = [
  { records: 20, passError: 0 },
  { records: 40, passError: 0 },
  { records: 80, passError: 0.005 },
];
export const MAIN_ERROR = 0.025;
export const MOST_RECORDS = 320;

/** In a smaller pool, the last round takes the place of the two largest, so that the errors add up to no more. */
export function roundsFor(poolSize: number): Round[] {
  if (poolSize >= MOST_RECORDS) {
    return [...EARLY, { records: 160, passError: MAIN_ERROR }, { records: MOST_RECORDS, passError: 0.01 }];
  }
  return [...EARLY.filter(({ records }) => records < poolSize), { records: poolSize, passError: MAIN_ERROR }];
}

/** How many records a judge that never errs would need, to be surely right this often. Undefined if no audit has them. */
export function fewestRecordsToShow(share: number): number | undefined {
  for (let size = 2; size <= MOST_RECORDS; size++) {
    if (wilson({ mean: 1, size, freedom: size - 1 }, MAIN_ERROR).low >= share) return size;
  }
  return undefined;
}
