import { mean } from "simple-statistics";
import { groupBy } from "../../../records/group-by.js";
import type { TestedDifference } from "../../../stats/difference.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { holm, isSure } from "../../../stats/holm.js";
import { Resamples } from "../../../stats/resamples.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOfItems } from "../../../table/rate.js";
import { byGenerator, taskOf } from "./rates.js";
import { COMPARED_REFERENCES, type ComparedReference, passes, type Ruling } from "./rulings.js";

export interface Lead {
  difference: KnownEstimate;
  /** Corrected for the other pairs of generators under the same reference. */
  holmP: number | null;
}

/** The pass rate of generator `a` minus that of `b` under each reference, on the tasks that both have. */
export interface Duel extends Record<ComparedReference, Lead> {
  a: string;
  b: string;
  tasks: number;
}

/** Pairs of generators, by what two references say of their order. */
export interface OrderAgreement {
  alike: number;
  tiedByOne: number;
  reversed: number;
  /** Those of `reversed` in which each reference is sure of its own order. */
  surelyReversed: number;
}

interface SharedTask {
  record: string;
  a: Ruling[];
  b: Ruling[];
}

export function duelsOf(rulings: Ruling[], seed: number): Duel[] {
  const generators = byGenerator(rulings).map(([name, own]) => ({ name, tasks: groupBy(own, taskOf) }));
  const pairs = generators
    .flatMap((a, at) =>
      generators.slice(at + 1).map((b) => ({ a: a.name, b: b.name, shared: sharedTasks(a.tasks, b.tasks) })),
    )
    .filter(({ shared }) => shared.length > 0);
  if (pairs.length === 0) return [];

  const numbers = new Map([...new Set(rulings.map(({ record }) => record))].map((record, number) => [record, number]));
  const resamples = new Resamples({ records: numbers.size, seed });
  const test = (shared: SharedTask[], reference: ComparedReference): TestedDifference => {
    const rate = (trials: Ruling[]): number => mean(trials.map((trial) => Number(passes(trial, reference))));
    const recordOf = ({ record }: SharedTask): number => numbers.get(record) as number;
    return meanDifference(
      amountsOfItems(shared, recordOf, ({ a, b }) => rate(a) - rate(b)),
      resamples,
    );
  };
  const families = COMPARED_REFERENCES.map((reference) => {
    const tests = pairs.map(({ shared }) => test(shared, reference));
    const leads = holm(tests.map(({ p }) => p)).map((holmP, at) => ({ difference: tests[at]?.difference, holmP }));
    return { reference, leads };
  });
  return pairs.map(({ a, b, shared }, at) => {
    const leads = Object.fromEntries(families.map(({ reference, leads }) => [reference, leads[at]]));
    return { a, b, tasks: shared.length, ...(leads as Record<ComparedReference, Lead>) };
  });
}

export function orderAgreement(duels: Duel[], first: ComparedReference, second: ComparedReference): OrderAgreement {
  const reversed = duels.filter((duel) => isReversed(duel, first, second));
  const alike = duels.filter((duel) => sideOf(duel[first]) === sideOf(duel[second])).length;
  return {
    alike,
    tiedByOne: duels.length - alike - reversed.length,
    reversed: reversed.length,
    surelyReversed: reversed.filter((duel) => isSure(duel[first].holmP) && isSure(duel[second].holmP)).length,
  };
}

export function isReversed(duel: Duel, first: ComparedReference, second: ComparedReference): boolean {
  return sideOf(duel[first]) * sideOf(duel[second]) < 0;
}

function sideOf({ difference }: Lead): number {
  return Math.sign(difference.value);
}

function sharedTasks(first: Map<string, Ruling[]>, second: Map<string, Ruling[]>): SharedTask[] {
  return [...first].flatMap(([task, a]) => {
    const b = second.get(task);
    return b ? [{ record: (a[0] as Ruling).record, a, b }] : [];
  });
}
