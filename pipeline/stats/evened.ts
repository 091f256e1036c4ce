/** Without the rounding error that would part two equal figures, such as sums that differ only in their order. */
export function evened(value: number, precision = 1e9): number {
  return Math.round(value * precision) / precision;
}
