import { mean } from "simple-statistics";
import { groupBy } from "../../../records/group-by.js";
import type { Scores } from "../../../records/metrics.js";
import { itemOf, type Plan } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { isTop } from "../../../records/scale.js";
import { scorePlan } from "../../../scoring/references.js";
import type { TestedDifference } from "../../../stats/difference.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { holm, isSure } from "../../../stats/holm.js";
import { inHashOrder } from "../../../stats/random.js";
import { Resamples } from "../../../stats/resamples.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOfItems } from "../../../table/rate.js";
import { byGenerator, meanByRecord, taskOf } from "./pass-k.js";

export const COMPARED_REFERENCES = ["positional", "graph", "executed"] as const;
export type ComparedReference = (typeof COMPARED_REFERENCES)[number];

/** What each of the references makes of one plan. */
export interface Ruling extends Pick<Plan, "record" | "generator" | "difficulty" | "simulated"> {
  /** The plan's item. */
  id: string;
  /** Why a reference fails the plan. Undefined where it passes it. */
  objections: Record<ComparedReference, string | undefined>;
}

/** Undefined unless all three score the plan. */
export function rulingOn(plan: Plan, task: TaskRecord): Ruling | undefined {
  const { record, generator, difficulty, simulated, execution } = plan;
  if (!execution || execution.status === "broken") return undefined;
  const [positional, graph] = [scorePlan("positional", plan, task), scorePlan("graph", plan, task)];
  if (!positional || !graph) return undefined;
  const executed = execution.status === "failed" ? execution.reason : undefined;
  const objections = { positional: shortfall(positional), graph: shortfall(graph), executed };
  return { id: itemOf(plan), record, generator, difficulty, simulated, objections };
}

export function passes({ objections }: Ruling, reference: ComparedReference): boolean {
  return objections[reference] === undefined;
}

function shortfall(scores: Scores): string | undefined {
  const short = Object.entries(scores).filter(([, score]) => !isTop(score));
  return short.map(([metric, score]) => `${metric} ${score.toFixed(2)}`).join(", ") || undefined;
}

export interface Portion {
  plans: number;
  /** Of all the plans compared. */
  share: KnownEstimate;
}

/** Plans that one reference passes and the other fails. */
export interface Split extends Portion {
  /** Each of another record, with the reason of the reference that fails it. */
  examples: { item: string; why: string }[];
}

export interface ReferencePair {
  first: ComparedReference;
  second: ComparedReference;
  bothPass: Portion;
  bothFail: Portion;
  onlyFirst: Split;
  onlySecond: Split;
  disagree: Portion;
  order: OrderAgreement;
}

export interface GeneratorRates extends Record<ComparedReference, KnownEstimate> {
  generator: string;
  simulated: boolean;
  plans: number;
}

/** How the references differ, on the plans that all of them score. */
export interface Disagreement {
  plans: number;
  pairs: ReferencePair[];
  generators: GeneratorRates[];
  duels: Duel[];
}

const MOST_EXAMPLES = 3;

export function disagreementOf(rulings: Ruling[], seed: number): Disagreement | undefined {
  if (rulings.length === 0) return undefined;
  const duels = duelsOf(rulings, seed);
  const pairs = COMPARED_REFERENCES.flatMap((first, at) =>
    COMPARED_REFERENCES.slice(at + 1).map((second) => ({
      first,
      second,
      bothPass: portionOf(rulings, (ruling) => passes(ruling, first) && passes(ruling, second)),
      bothFail: portionOf(rulings, (ruling) => !passes(ruling, first) && !passes(ruling, second)),
      onlyFirst: splitOf(rulings, { passing: first, failing: second, seed }),
      onlySecond: splitOf(rulings, { passing: second, failing: first, seed }),
      disagree: portionOf(rulings, (ruling) => passes(ruling, first) !== passes(ruling, second)),
      order: orderAgreement(duels, first, second),
    })),
  );
  const generators = byGenerator(rulings).map(([generator, own]) => ratesOf(generator, own));
  return { plans: rulings.length, pairs, generators, duels };
}

function portionOf(rulings: Ruling[], holds: (ruling: Ruling) => boolean): Portion {
  return { plans: rulings.filter(holds).length, share: meanByRecord(rulings, (ruling) => Number(holds(ruling))) };
}

function splitOf(
  rulings: Ruling[],
  { passing, failing, seed }: { passing: ComparedReference; failing: ComparedReference; seed: number },
): Split {
  const holds = (ruling: Ruling): boolean => passes(ruling, passing) && !passes(ruling, failing);
  const byRecord = groupBy(inHashOrder(rulings.filter(holds), seed, "reference examples"), ({ record }) => record);
  const examples = [...byRecord.values()]
    .slice(0, MOST_EXAMPLES)
    .flatMap((own) => own.slice(0, 1))
    .map(({ id, objections }) => ({ item: id, why: objections[failing] as string }));
  return { ...portionOf(rulings, holds), examples };
}

function ratesOf(generator: string, own: Ruling[]): GeneratorRates {
  const rate = (reference: ComparedReference): KnownEstimate =>
    meanByRecord(own, (ruling) => Number(passes(ruling, reference)));
  return {
    generator,
    simulated: own.some(({ simulated }) => simulated),
    plans: own.length,
    positional: rate("positional"),
    graph: rate("graph"),
    executed: rate("executed"),
  };
}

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
