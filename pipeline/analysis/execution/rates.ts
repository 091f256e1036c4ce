import { groupBy } from "../../records/group-by.js";
import { compareText } from "../../records/json.js";
import type { Plan } from "../../records/plan.js";
import type { Estimate, KnownEstimate } from "../../stats/estimate.js";
import { sumByRecord } from "../../stats/record-sums.js";
import { clusteredMean } from "../../stats/wilson.js";

/** The mean of an amount from 0 to 1 over at least one item, with all the items of a record as one observation. */
export function meanByRecord<Item extends { record: string }>(
  items: Item[],
  amountOf: (item: Item) => number,
): KnownEstimate {
  const numbers = numberRecords(items);
  const records = Uint32Array.from(items, ({ record }) => numbers.get(record) as number);
  const observations = { values: items, codes: Uint32Array.from(items.keys()), records };
  return clusteredMean(sumByRecord(observations, (item) => [amountOf(item), 1]));
}

export function rateByRecord<Item extends { record: string }>(
  items: Item[],
  holds: (item: Item) => boolean | undefined,
): Estimate {
  if (items.length === 0) return { value: null, reason: "No attempt can be counted." };
  return meanByRecord(items, (item) => Number(holds(item) === true));
}

export function numberRecords(items: { record: string }[]): Map<string, number> {
  return new Map([...new Set(items.map(({ record }) => record))].map((record, number) => [record, number]));
}

/** In the order of their names. */
export function byGenerator<Item extends Pick<Plan, "generator">>(items: Item[]): [string, Item[]][] {
  return [...groupBy(items, ({ generator }) => generator)].sort(([a], [b]) => compareText(a, b));
}

/** A task is a record at one difficulty. Its trials share this key. */
export function taskOf({ record, difficulty }: Pick<Plan, "record" | "difficulty">): string {
  return `${difficulty}/${record}`;
}

/** Sums taken in this order come out the same however the plans arrived. */
export function inFixedOrder(plans: Plan[]): Plan[] {
  return plans.toSorted(
    (a, b) =>
      compareText(a.record, b.record) ||
      compareText(a.generator, b.generator) ||
      compareText(a.difficulty, b.difficulty) ||
      a.trial - b.trial,
  );
}
