import { inDigits } from "../records/phrases.js";

/** How many failed, or were left out, for each cause. */
type Causes = Record<string, number>;

export function addUp(counts: Causes[]): Causes {
  const totals: Causes = {};
  for (const [cause, amount] of counts.flatMap(Object.entries)) totals[cause] = (totals[cause] ?? 0) + amount;
  return totals;
}

export function causes(counts: Causes): string {
  return Object.entries(counts)
    .map(([cause, amount]) => `${inDigits(amount)} ${cause}`)
    .join(", ");
}
