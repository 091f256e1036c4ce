import type { Resamples } from "../stats/resamples.js";
import type { Selection } from "./select.js";
import type { Summary } from "./summary.js";

/** What every analysis of a grid is given. */
export interface GridContext {
  all: Selection;
  resamples: Resamples;
  summary: Summary;
}

/** In place of an analysis that the data cannot support: the reason, as a sentence. */
export interface LeftOut {
  leftOut: string;
}

export function isLeftOut(result: object): result is LeftOut {
  return "leftOut" in result;
}

/** An analysis, if it was made. */
export function made<Result extends object>(result: Result | LeftOut | undefined): Result | undefined {
  return result === undefined || isLeftOut(result) ? undefined : result;
}
