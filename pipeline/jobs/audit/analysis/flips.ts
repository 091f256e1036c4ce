import { valueAt } from "../../../stats/column.js";
import type { Estimate } from "../../../stats/estimate.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { isFlagged, isValid, type Selection, where } from "../../../table/select.js";

export interface Flips {
  /** Valid repeats of a valid first verdict. */
  pairs: number;
  /** The share of them that pass what the first flagged, or flag what it passed. */
  rate: Estimate;
}

/** For one judge's verdicts under one condition, repeats included. Undefined where nothing was answered twice. */
export function flipsOf(selection: Selection): Flips | undefined {
  const { table } = selection;
  const { item, repeat } = table.columns;
  const flags = (verdict: number): boolean => isFlagged(table, verdict);
  const valid = where(selection, (verdict) => isValid(table, verdict));
  const firsts = where(valid, (verdict) => valueAt(repeat, verdict) === 0);
  const flaggedAtFirst = new Map([...firsts.verdicts].map((verdict) => [valueAt(item, verdict), flags(verdict)]));
  const later = where(valid, (verdict) => valueAt(repeat, verdict) > 0 && flaggedAtFirst.has(valueAt(item, verdict)));
  if (later.verdicts.length === 0) return undefined;
  const flipped = amountsOf(later, (verdict) => flags(verdict) !== flaggedAtFirst.get(valueAt(item, verdict)));
  return { pairs: later.verdicts.length, rate: rate(flipped) };
}
