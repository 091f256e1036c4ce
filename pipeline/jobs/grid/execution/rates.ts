import { groupBy } from "../../../records/group-by.js";
import { compareText } from "../../../records/json.js";
import type { Plan } from "../../../records/plan.js";
import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import { amountsOfItems, rate } from "../../../table/rate.js";

/** The mean of an amount from 0 to 1 over at least one item. */
export function meanByRecord<Item extends { record: string }>(
  items: Item[],
  amountOf: (item: Item) => number | boolean,
): KnownEstimate {
  return rate(amountsOfItems(items, ({ record }) => record, amountOf));
}

export function rateByRecord<Item extends { record: string }>(
  items: Item[],
  holds: (item: Item) => boolean | undefined,
): Estimate {
  const amounts = amountsOfItems(
    items,
    ({ record }) => record,
    (item) => holds(item) === true,
  );
  return rate(amounts, { whenEmpty: "No attempt can be counted." });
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
