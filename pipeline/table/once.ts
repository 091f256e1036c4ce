import type { VerdictTable } from "./verdict-table.js";

/** Gives a number for each of a table's verdicts. */
export type Score = (table: VerdictTable) => (verdict: number) => number;

/** For work on a table or a grid that several analyses need, and that should be done once for each. */
export function once<Given extends object, Result extends object>(
  compute: (given: Given) => Result,
): (given: Given) => Result {
  const known = new WeakMap<Given, Result>();
  return (given) => {
    const result = known.get(given) ?? compute(given);
    known.set(given, result);
    return result;
  };
}

const UNKNOWN = -1;

/** A score from 0 to 1 that many figures ask for, and that is worked out once for each verdict. */
export function remembered(scoreOf: (table: VerdictTable, verdict: number) => number): Score {
  return once((table) => {
    const known = new Float64Array(table.size).fill(UNKNOWN);
    return (verdict): number => {
      if (known[verdict] === UNKNOWN) known[verdict] = scoreOf(table, verdict);
      return known[verdict] as number;
    };
  });
}
