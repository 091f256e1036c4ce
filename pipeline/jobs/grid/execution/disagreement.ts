import { mean } from "simple-statistics";
import { groupBy } from "../../../records/group-by.js";
import type { Scores } from "../../../records/metrics.js";
import { itemOf, type Plan } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { isTop } from "../../../records/scale.js";
import { scorePlan } from "../../../scoring/references.js";
import type { TestedDifference } from "../../../stats/difference.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { inHashOrder } from "../../../stats/random.js";
import { Resamples } from "../../../stats/resamples.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOfItems } from "../../../table/rate.js";
import { byGenerator, meanByRecord, taskOf } from "./pass-k.js";

export const COMPARED_REFERENCES = ["positional", "graph", "executed"] as const;
export type ComparedReference = (typeof COMPARED_REFERENCES)[number];

/** What each of the references makes of one plan. */
export interface ComparedPlan extends Pick<Plan, "record" | "generator" | "difficulty" | "simulated"> {
  /** The plan's item. */
  id: string;
  /** Why a reference fails the plan. Undefined where it passes it. */
  failures: Record<ComparedReference, string | undefined>;
}

/** Undefined unless all three score the plan. */
export function comparedPlan(plan: Plan, task: TaskRecord): ComparedPlan | undefined {
  const { record, generator, difficulty, simulated, execution } = plan;
  if (!execution || execution.status === "broken") return undefined;
  const [positional, graph] = [scorePlan("positional", plan, task), scorePlan("graph", plan, task)];
  if (!positional || !graph) return undefined;
  const executed = execution.status === "failed" ? execution.reason : undefined;
  const failures = { positional: shortfall(positional), graph: shortfall(graph), executed };
  return { id: itemOf(plan), record, generator, difficulty, simulated, failures };
}

function isPassedBy({ failures }: ComparedPlan, reference: ComparedReference): boolean {
  return failures[reference] === undefined;
}

function shortfall(scores: Scores): string | undefined {
  const short = Object.entries(scores).filter(([, score]) => !isTop(score));
  return short.map(([metric, score]) => `${metric} ${score.toFixed(2)}`).join(", ") || undefined;
}

export interface Portion {
  plans: number;
  /** Their share of all the plans compared. */
  share: KnownEstimate;
}

/** Plans that one reference passes and the other fails. */
export interface Split extends Portion {
  /** A few, each of a different record, with the reason of the reference that fails it. */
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
  duels: GeneratorPair[];
}

const MOST_EXAMPLES = 3;

export function disagreementOf(compared: ComparedPlan[], seed: number): Disagreement | undefined {
  if (compared.length === 0) return undefined;
  const duels = generatorPairs(compared, seed);
  const pairs = COMPARED_REFERENCES.flatMap((first, at) =>
    COMPARED_REFERENCES.slice(at + 1).map((second) => ({
      first,
      second,
      bothPass: portionOf(compared, (plan) => isPassedBy(plan, first) && isPassedBy(plan, second)),
      bothFail: portionOf(compared, (plan) => !isPassedBy(plan, first) && !isPassedBy(plan, second)),
      onlyFirst: splitOf(compared, { passing: first, failing: second, seed }),
      onlySecond: splitOf(compared, { passing: second, failing: first, seed }),
      disagree: portionOf(compared, (plan) => isPassedBy(plan, first) !== isPassedBy(plan, second)),
      order: orderAgreement(duels, first, second),
    })),
  );
  const generators = byGenerator(compared).map(([generator, own]) => ratesOf(generator, own));
  return { plans: compared.length, pairs, generators, duels };
}

function portionOf(compared: ComparedPlan[], holds: (plan: ComparedPlan) => boolean): Portion {
  return { plans: compared.filter(holds).length, share: meanByRecord(compared, (plan) => Number(holds(plan))) };
}

function splitOf(
  compared: ComparedPlan[],
  { passing, failing, seed }: { passing: ComparedReference; failing: ComparedReference; seed: number },
): Split {
  const holds = (plan: ComparedPlan): boolean => isPassedBy(plan, passing) && !isPassedBy(plan, failing);
  const byRecord = groupBy(inHashOrder(compared.filter(holds), seed, "reference examples"), ({ record }) => record);
  const examples = [...byRecord.values()]
    .slice(0, MOST_EXAMPLES)
    .flatMap((own) => own.slice(0, 1))
    .map(({ id, failures }) => ({ item: id, why: failures[failing] as string }));
  return { ...portionOf(compared, holds), examples };
}

function ratesOf(generator: string, own: ComparedPlan[]): GeneratorRates {
  const rate = (reference: ComparedReference): KnownEstimate =>
    meanByRecord(own, (plan) => Number(isPassedBy(plan, reference)));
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
export interface GeneratorPair extends Record<ComparedReference, Lead> {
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
  a: ComparedPlan[];
  b: ComparedPlan[];
}

function generatorPairs(compared: ComparedPlan[], seed: number): GeneratorPair[] {
  const generators = byGenerator(compared).map(([name, own]) => ({ name, tasks: groupBy(own, taskOf) }));
  const pairs = generators
    .flatMap((a, at) =>
      generators.slice(at + 1).map((b) => ({ a: a.name, b: b.name, shared: sharedTasks(a.tasks, b.tasks) })),
    )
    .filter(({ shared }) => shared.length > 0);
  if (pairs.length === 0) return [];

  const numbers = new Map([...new Set(compared.map(({ record }) => record))].map((record, number) => [record, number]));
  const resamples = new Resamples({ records: numbers.size, seed });
  const test = (shared: SharedTask[], reference: ComparedReference): TestedDifference => {
    const rate = (trials: ComparedPlan[]): number => mean(trials.map((trial) => Number(isPassedBy(trial, reference))));
    const recordOf = ({ record }: SharedTask): number => numbers.get(record) as number;
    return meanDifference(
      amountsOfItems(shared, recordOf, ({ a, b }) => rate(a) - rate(b)),
      resamples,
    );
  };
  const [positional, graph, executed] = COMPARED_REFERENCES.map((reference) =>
    withHolm(pairs.map(({ shared }) => test(shared, reference))).map(({ difference, holmP }) => ({
      difference,
      holmP,
    })),
  );
  return pairs.map(({ a, b, shared }, at) => {
    const leads = { positional: positional?.[at], graph: graph?.[at], executed: executed?.[at] };
    return { a, b, tasks: shared.length, ...(leads as Record<ComparedReference, Lead>) };
  });
}

function orderAgreement(duels: GeneratorPair[], first: ComparedReference, second: ComparedReference): OrderAgreement {
  const reversed = duels.filter((pair) => isReversed(pair, first, second));
  const alike = duels.filter((pair) => sideOf(pair[first]) === sideOf(pair[second])).length;
  return {
    alike,
    tiedByOne: duels.length - alike - reversed.length,
    reversed: reversed.length,
    surelyReversed: reversed.filter((pair) => isSure(pair[first].holmP) && isSure(pair[second].holmP)).length,
  };
}

export function isReversed(pair: GeneratorPair, first: ComparedReference, second: ComparedReference): boolean {
  return sideOf(pair[first]) * sideOf(pair[second]) < 0;
}

/** 1 where generator `a` is ahead, -1 where `b` is, and 0 for a tie. */
function sideOf({ difference }: Lead): number {
  return Math.sign(difference.value);
}

function sharedTasks(first: Map<string, ComparedPlan[]>, second: Map<string, ComparedPlan[]>): SharedTask[] {
  return [...first].flatMap(([task, a]) => {
    const b = second.get(task);
    return b ? [{ record: (a[0] as ComparedPlan).record, a, b }] : [];
  });
}
