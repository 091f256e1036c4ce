import { groupBy } from "../../records/group-by.js";
import { oncePerObject } from "../../records/recent.js";
import type { Scale } from "../../records/scale.js";
import { anytimeMean, type Tally, tallyOf } from "../../stats/betting.js";
import { valueAt } from "../../stats/column.js";
import type { Estimate } from "../../stats/estimate.js";
import { isFaulty, isFlagged, isValid, type Selection } from "../../table/select.js";

/** A judge's first verdict on a case, as the gate reads it. */
export interface Answer {
  probe: string;
  record: string;
  /** The pool's step at which the case was made. */
  step: number;
  difficulty: string;
  isFaulty: boolean;
  /** Undefined if the verdict failed. */
  isFlagged: boolean | undefined;
}

/** For each probe, how many of the pool's steps it has been drawn for. */
export type Draws = ReadonlyMap<string, number>;

/** `steps` has the step of each item, and `scale` may bring another pass mark. */
export function answersIn({ table, verdicts }: Selection, steps: ReadonlyMap<string, number>, scale?: Scale): Answer[] {
  const { item, generator, record, difficulty } = table.columns;
  return Array.from(verdicts, (verdict) => ({
    probe: valueAt(generator, verdict),
    record: valueAt(record, verdict),
    step: steps.get(valueAt(item, verdict)) as number,
    difficulty: valueAt(difficulty, verdict),
    isFaulty: isFaulty(table, verdict),
    isFlagged: isValid(table, verdict) ? isFlagged(table, verdict, scale) : undefined,
  }));
}

/**
 * The answers on these probes, as far as all of them were drawn. The gate goes on drawing the probes that it is unsure
 * of, so in a figure over all answers the weakest would stand for the rest.
 */
export function evenPart(answers: readonly Answer[], probes: readonly string[], draws: Draws): Answer[] {
  const steps = Math.min(...probes.map((probe) => draws.get(probe) ?? 0));
  return probes.flatMap(
    (probe) =>
      byProbe(answers)
        .get(probe)
        ?.filter(({ step }) => step < steps) ?? [],
  );
}

const byProbe = oncePerObject((answers: readonly Answer[]) => groupBy(answers, ({ probe }) => probe));

/** The cases of one record err together, so each record counts once, by its mean. */
export function recordMeans(answers: Answer[], holds: (answer: Answer) => boolean): Tally {
  const records = groupBy(answers, ({ record }) => record).values();
  return tallyOf(Array.from(records, (own) => own.filter(holds).length / own.length));
}

/** The share of the valid verdicts that flag their case. */
export function flaggedShare(answers: Answer[]): Estimate {
  const valid = answers.filter(({ isFlagged }) => isFlagged !== undefined);
  if (valid.length > 0) return anytimeMean(recordMeans(valid, ({ isFlagged }) => isFlagged === true));
  return { value: null, reason: answers.length > 0 ? "Every verdict failed." : "There is no verdict." };
}

/** The share of right verdicts, with failed ones counted as wrong (`worst`) and as right (`best`). */
export function rightShares(answers: Answer[]): { worst: Tally; best: Tally } {
  return {
    worst: recordMeans(answers, ({ isFlagged, isFaulty }) => isFlagged === isFaulty),
    best: recordMeans(answers, ({ isFlagged, isFaulty }) => isFlagged !== !isFaulty),
  };
}
