import type { Estimate, KnownEstimate } from "../stats/estimate.js";

export function percent(fraction: number): string {
  return `${fixed(100 * fraction, 1)}%`;
}

/** A number with a set count of decimals, and never "-0.0". */
export function fixed(value: number, decimals: number): string {
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

export function percentWithInterval(estimate: Estimate): string {
  if (estimate.value === null) return "an unknown share";
  return `${percent(estimate.value)} (${fixed(100 * estimate.low, 1)} to ${fixed(100 * estimate.high, 1)})`;
}

/** A name as it is shown. Whatever a user calls a simulation, it says that it is one. */
export function shownName(name: string, simulated: boolean): string {
  return simulated && !/simulated/i.test(name) ? `${name} (simulated)` : name;
}

/** A difference between two rates, such as "+4.2 points (1.0 to 7.4)". */
export function signedPoints(difference: KnownEstimate): string {
  return `${difference.value > 0 ? "+" : ""}${points(difference)}`;
}

export function points({ value, low, high }: KnownEstimate): string {
  return `${fixed(100 * value, 1)} points (${fixed(100 * low, 1)} to ${fixed(100 * high, 1)})`;
}

export function decimalWithInterval({ value, low, high }: KnownEstimate): string {
  return `${fixed(value, 2)} (${fixed(low, 2)} to ${fixed(high, 2)})`;
}
