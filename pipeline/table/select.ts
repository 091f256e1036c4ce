import { oncePerObject } from "../records/recent.js";
import { isTop, SCORE_TOLERANCE, type Scale, toUnit } from "../records/scale.js";
import { allIndices, type Codes, codesAt, splitByColumn, valueAt } from "../stats/column.js";
import type { RecordSample } from "../stats/record-sums.js";
import type { VerdictFields, VerdictTable } from "./verdict-table.js";

/** Some of a table's verdicts, by their positions in it. */
export interface Selection {
  table: VerdictTable;
  verdicts: Uint32Array;
}

export interface Group<Name extends keyof VerdictFields> extends Selection {
  key: Pick<VerdictFields, Name>;
}

/** Gives a number for each of a table's verdicts. */
export type Score = (table: VerdictTable) => (verdict: number) => number;

const UNKNOWN = -1;

/** A score from 0 to 1 that many figures ask for, and that is worked out once for each verdict. */
export function remembered(scoreOf: (table: VerdictTable, verdict: number) => number): Score {
  return oncePerObject((table) => {
    const known = new Float64Array(table.size).fill(UNKNOWN);
    return (verdict): number => {
      if (known[verdict] === UNKNOWN) known[verdict] = scoreOf(table, verdict);
      return known[verdict] as number;
    };
  });
}

export function selectAll(table: VerdictTable): Selection {
  return { table, verdicts: allIndices(table.size) };
}

export function where({ table, verdicts }: Selection, keep: (verdict: number) => boolean): Selection {
  const kept = verdicts.slice();
  return { table, verdicts: kept.subarray(0, keepWhere(kept, keep)) };
}

/** Moves what is kept to the front, and counts it. Several times faster than the typed array's own filter. */
function keepWhere(verdicts: Uint32Array, keep: (verdict: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < verdicts.length; at++)
    if (keep(verdicts[at] as number)) verdicts[count++] = verdicts[at] as number;
  return count;
}

/** The verdicts that have this entry in a column, or with `isWanted` false, any other. */
export function withCode(selection: Selection, codes: Codes, code: number, isWanted = true): Selection {
  if (code < 0) return isWanted ? { table: selection.table, verdicts: new Uint32Array() } : selection;
  const kept = selection.verdicts.slice();
  return { table: selection.table, verdicts: kept.subarray(0, keepCode(kept, codes, code, isWanted)) };
}

/** As `keepWhere`, without the call for each verdict, since every figure starts with several of these. */
function keepCode(verdicts: Uint32Array, codes: Codes, code: number, isWanted: boolean): number {
  let count = 0;
  for (let at = 0; at < verdicts.length; at++)
    if ((codes[verdicts[at] as number] === code) === isWanted) verdicts[count++] = verdicts[at] as number;
  return count;
}

export function having(
  selection: Selection,
  field: "judge" | "condition" | "generator" | "difficulty",
  value: string,
): Selection {
  const { values, codes } = selection.table.columns[field];
  return withCode(selection, codes, values.indexOf(value));
}

export function failedOf(selection: Selection): Selection {
  const { values, codes } = selection.table.columns.status;
  return withCode(selection, codes, values.indexOf("ok"), false);
}

export function validOf(selection: Selection): Selection {
  const { values, codes } = selection.table.columns.status;
  return withCode(selection, codes, values.indexOf("ok"));
}

/** A group for each combination that occurs, ordered by the first field, then the second, and so on. */
export function groupBy<Name extends keyof VerdictFields>(selection: Selection, names: readonly Name[]): Group<Name>[] {
  const { table } = selection;
  let parts = selection.verdicts.length > 0 ? [selection.verdicts] : [];
  for (const name of names) parts = parts.flatMap((part) => splitByColumn(part, table.columns[name]));
  return parts.map((verdicts) => {
    const key: Partial<Record<Name, unknown>> = {};
    for (const name of names) key[name] = valueAt<unknown>(table.columns[name], verdicts[0] as number);
    return { table, verdicts, key: key as Pick<VerdictFields, Name> };
  });
}

export function scaleOf(table: VerdictTable, verdict: number): Scale {
  const { judge, rubric } = table.columns;
  return table.scales.get(valueAt(judge, verdict))?.get(valueAt(rubric, verdict)) as Scale;
}

export function isValid(table: VerdictTable, verdict: number): boolean {
  return valueAt(table.columns.status, verdict) === "ok";
}

export function hasReference(table: VerdictTable, verdict: number): boolean {
  return table.metrics.some(({ reference }) => valueAt(reference, verdict) !== null);
}

/** The verdicts whose plans have a reference, which every figure of how right a judge is needs. */
export function referencedOf(selection: Selection): Selection {
  const { table } = selection;
  if (table.metrics.some(({ reference }) => !reference.values.includes(null))) return selection;
  return where(selection, (verdict) => hasReference(table, verdict));
}

export function isInDoubt(table: VerdictTable, verdict: number): boolean {
  return valueAt(table.columns.faulty, verdict) === "unknown";
}

/** The verdicts whose plans are known to be faulty or to be correct. */
export function decidedOf(selection: Selection): Selection {
  const { values, codes } = selection.table.columns.faulty;
  return withCode(referencedOf(selection), codes, values.indexOf("unknown"), false);
}

/** The verdicts on faulty plans, or on correct ones. A plan with no reference, or one in doubt, is neither. */
export function onPlans(selection: Selection, kind: "faulty" | "correct"): Selection {
  const faulty = faultyIn(selection.table);
  return where(decidedOf(selection), (verdict) => faulty(verdict) === Number(kind === "faulty"));
}

const faultyIn: Score = remembered((table, verdict) => Number(isFaulty(table, verdict)));

/** Whether its plans were sampled at unequal rates. */
export function isWeighted(table: VerdictTable): boolean {
  return table.columns.samplingWeight.values.length > 1;
}

/** The record and the sampling weight of each verdict. Weights are scaled so that the table's lightest is 1. */
export function sampleOf({ table, verdicts }: Selection): RecordSample {
  const { record, samplingWeight } = table.columns;
  const records = codesAt(record.codes, verdicts);
  if (!isWeighted(table)) return { records };
  const [lightest, heaviest] = [samplingWeight.values[0], samplingWeight.values.at(-1)] as [number, number];
  const weights = Float64Array.from(verdicts, (verdict) => valueAt(samplingWeight, verdict) / lightest);
  return { records, sampling: { weights, heaviest: heaviest / lightest } };
}

/** True of a plan in doubt too, since it is not known to be correct. */
export function isFaulty(table: VerdictTable, verdict: number): boolean {
  const stated = valueAt(table.columns.faulty, verdict);
  if (stated !== null) return stated !== false;
  const scale = scaleOf(table, verdict);
  return table.metrics.some(({ reference }) => !isCorrect(scale, valueAt(reference, verdict) ?? 1));
}

/** Whether a reference from 0 to 1 finds no fault. A mark needs only to pass, so that a judge that matches it is right. */
export function isCorrect(scale: Scale, reference: number): boolean {
  return scale.marksReferences ? passes(scale, reference) : isTop(reference);
}

export function isFlagged(table: VerdictTable, verdict: number, scale: Scale = scaleOf(table, verdict)): boolean {
  return table.metrics.some(({ score }) => !passes(scale, valueAt(score, verdict) ?? 1));
}

/** Whether a score from 0 to 1 reaches the scale's pass mark. */
export function passes(scale: Scale, score: number): boolean {
  return score > toUnit(scale, scale.passAt) - SCORE_TOLERANCE;
}
