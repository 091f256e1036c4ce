import type { Correction } from "./evidence.js";

/** What it would take to narrow the interval, with new labels drawn as the old ones were. */
export interface MoreLabels {
  /** From the interval's low end to its high end. */
  width: number;
  /** Null when no number would do. */
  labels: number | null;
  /** The width that labels alone could reach. */
  narrowest: number;
}

const ANY_NUMBER = 1e9;

export function moreLabelsFor(width: number, correction: Correction, labelled: number): MoreLabels {
  const { rate, widthWith, mostLabels } = correction;
  const now = rate.high - rate.low;
  const widthAt = (more: number): number => (more === 0 ? now : widthWith(1 + more / labelled));
  let [tooFew, enough] = [0, Math.max(0, Math.min(mostLabels, ANY_NUMBER) - labelled)];
  const narrowest = Math.min(now, widthAt(enough));
  if (now <= width) return { width, labels: 0, narrowest };
  if (narrowest > width) return { width, labels: null, narrowest };
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (widthAt(middle) <= width) enough = middle;
    else tooFew = middle;
  }
  return { width, labels: enough, narrowest };
}
