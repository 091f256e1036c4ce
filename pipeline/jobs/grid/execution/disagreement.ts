import { groupBy } from "../../../records/group-by.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { inHashOrder } from "../../../stats/random.js";
import { type Duel, duelsOf, type OrderAgreement, orderAgreement } from "./generator-order.js";
import { byGenerator, meanByRecord } from "./rates.js";
import { COMPARED_REFERENCES, type ComparedReference, passes, type Ruling } from "./rulings.js";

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
