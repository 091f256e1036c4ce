import { groupBy } from "../../../records/group-by.js";
import { compareText } from "../../../records/json.js";
import type { Plan } from "../../../records/plan.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { passAllOf, passAnyOf, type Trials } from "../../../stats/pass-k.js";
import { amountsOfItems, rate } from "../../../table/rate.js";

export interface PassAtK {
  k: number;
  /** Those with at least k trials. A trial whose world broke is no success, though the intervals allow that it was. */
  tasks: number;
  /** pass@k: any of k trials succeeds. */
  any: KnownEstimate;
  /** pass^k: all of k trials succeed. */
  all: KnownEstimate;
}

export interface PassK extends PassAtK {
  generator: string;
  simulated?: boolean;
}

/** Whether a plan succeeded. Undefined where its world broke, so that nobody knows. */
type ResultOf = (plan: Plan) => boolean | undefined;

const LARGEST_K = 10;

/** pass@k and pass^k for each k, from the trials of one generator. Empty if it tried each task once. */
export function passAtEachK(plans: Plan[], resultOf: ResultOf): PassAtK[] {
  const tasks = [...groupBy(plans, taskOf).values()].map((trials) => ({
    record: (trials[0] as Plan).record,
    results: trials.map(resultOf),
  }));
  if (tasks.every(({ results }) => results.every((result) => result === undefined))) return [];
  const most = tasks.reduce((largest, { results }) => Math.max(largest, results.length), 0);
  return Array.from({ length: most > 1 ? Math.min(most, LARGEST_K) : 0 }, (_, index) => {
    const k = index + 1;
    const enough = (ifUnknown: boolean): (Trials & { record: string })[] =>
      tasks
        .map(({ record, results }) => ({ record, ...trialsOf(results, ifUnknown) }))
        .filter(({ total }) => total >= k);
    const estimate = (chance: typeof passAnyOf): KnownEstimate =>
      allowingForUnknown((ifUnknown) => meanByRecord(enough(ifUnknown), (trials) => chance(k, trials)));
    return { k, tasks: enough(false).length, any: estimate(passAnyOf), all: estimate(passAllOf) };
  });
}

function trialsOf(results: (boolean | undefined)[], ifUnknown: boolean): Trials {
  return { total: results.length, successes: results.filter((result) => result ?? ifUnknown).length };
}

/**
 * A rate in which unknown results are failures, with an interval that also holds the rate had they all been passes.
 * It is often a bad call that breaks a world, so leaving those plans out would flatter the agent.
 */
export function allowingForUnknown(rateIf: (ifUnknown: boolean) => KnownEstimate): KnownEstimate {
  const { value, low, high } = rateIf(false);
  return { value, low, high: Math.max(high, rateIf(true).high) };
}

/** pass@k and pass^k by the outcomes that came with the plans. Only a full reward is a success. */
export function recordedPassK(plans: Plan[]): PassK[] {
  const marked = inFixedOrder(plans.filter(({ outcome }) => outcome !== undefined));
  return byGenerator(marked).flatMap(([generator, own]) => {
    const key = { generator, ...(own.some(({ simulated }) => simulated) && { simulated: true }) };
    return passAtEachK(own, ({ outcome }) => outcome === 1).map((row) => ({ ...key, ...row }));
  });
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** Present when plans came with outcomes, and some task has several trials. */
    recordedPassK?: PassK[];
  }
}

/** The mean of an amount from 0 to 1 over at least one item. */
export function meanByRecord<Item extends { record: string }>(
  items: Item[],
  amountOf: (item: Item) => number | boolean,
): KnownEstimate {
  return rate(amountsOfItems(items, ({ record }) => record, amountOf));
}

/** Each generator's items, in the order of the generators' names. */
export function byGenerator<Item extends Pick<Plan, "generator">>(items: Item[]): [string, Item[]][] {
  return [...groupBy(items, ({ generator }) => generator)].sort(([a], [b]) => compareText(a, b));
}

/** A task is a record at one difficulty. Its trials share this key. */
export function taskOf({ record, difficulty }: Pick<Plan, "record" | "difficulty">): string {
  return `${difficulty}/${record}`;
}

/** Sorts plans, so that floating-point sums over them come out the same however the plans arrived. */
export function inFixedOrder(plans: Plan[]): Plan[] {
  return plans.toSorted(
    (a, b) =>
      compareText(a.record, b.record) ||
      compareText(a.generator, b.generator) ||
      compareText(a.difficulty, b.difficulty) ||
      a.trial - b.trial,
  );
}
