import { parseScale, type Scale, toUnit } from "../../../../records/scale.js";
import { evened } from "../../../../stats/evened.js";
import { passes } from "../../../../table/select.js";

/** The terms on which answers are set against each other. */
export interface Classes {
  /** The judges' own, or pass/fail. */
  scale: Scale;
  /** A score from 0 to 1, given on the scale `own`, as one from 0 to 1 on these terms. */
  of(score: number, own: Scale): number;
}

/** Beyond this, exact matches are too rare to mean much, and a confusion matrix too large to read. */
const MOST_CLASSES = 11;

export const PASS_OR_FAIL: Classes = {
  scale: parseScale("pass/fail"),
  of: (score, own) => Number(passes(own, score)),
};

export function asGiven(scale: Scale): Classes {
  return { scale, of: (score) => evened(score) };
}

/** The scores themselves where the judges share a short scale, else whether each passes on its own. */
export function classesFor(scales: readonly Scale[]): Classes {
  const scale = sharedScale(scales);
  return scale?.levels && scale.levels.length <= MOST_CLASSES ? asGiven(scale) : PASS_OR_FAIL;
}

/** The first scale, if the others have its levels and its pass mark once all are mapped to 0-1. */
export function sharedScale(scales: readonly Scale[]): Scale | undefined {
  const shapes = scales.map((scale) => `${levelsOf(scale)} ${evened(toUnit(scale, scale.passAt))}`);
  return new Set(shapes).size === 1 ? scales[0] : undefined;
}

/** From 0 to 1. A continuous scale has none. */
export function levelsOf(scale: Scale): number[] {
  return (scale.levels ?? []).map((level) => evened(toUnit(scale, level)));
}
