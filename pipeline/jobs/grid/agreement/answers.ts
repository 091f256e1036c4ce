import { parseScale, type Scale, toUnit } from "../../../records/scale.js";
import { type Codes, type Column, codesAt } from "../../../stats/column.js";
import { evened } from "../../../stats/evened.js";
import { Numbering } from "../../../stats/numbering.js";
import { type Observations, sumTerms, type Terms } from "../../../stats/record-sums.js";
import { passes } from "../../../table/select.js";
import type { VerdictTable } from "../../../table/verdict-table.js";
import { NOT_ASKED, type Seat, type Seating } from "./panels.js";

/** The terms on which answers are set against each other. */
export interface Classes {
  /** The judges' own, or pass/fail. */
  scale: Scale;
  /** A score from 0 to 1, given on the scale `own`, as one from 0 to 1 on these terms. */
  of(score: number, own: Scale): number;
}

/** Beyond this, exact matches are too rare to mean much, and a confusion matrix too large to read. */
const MOST_CLASSES = 11;

export const PASS_OR_FAIL: Classes = {
  scale: parseScale("pass/fail"),
  of: (score, own) => Number(passes(own, score)),
};

export function asGiven(scale: Scale): Classes {
  return { scale, of: (score) => evened(score) };
}

/** The scores themselves where the judges share a short scale, else whether each passes on its own. */
export function classesFor(scales: readonly Scale[]): Classes {
  const scale = sharedScale(scales);
  return scale?.levels && scale.levels.length <= MOST_CLASSES ? asGiven(scale) : PASS_OR_FAIL;
}

/** The first scale, if the others have its levels and its pass mark once all are mapped to 0-1. */
export function sharedScale(scales: readonly Scale[]): Scale | undefined {
  const shapes = scales.map((scale) => `${levelsOf(scale)} ${evened(toUnit(scale, scale.passAt))}`);
  return new Set(shapes).size === 1 ? scales[0] : undefined;
}

/** From 0 to 1. A continuous scale has none. */
export function levelsOf(scale: Scale): number[] {
  return (scale.levels ?? []).map((level) => evened(toUnit(scale, level)));
}

/** A seat's answer on each metric of each plan. Null, which has the code 0, is no answer. */
export type Answers = Column<number | null>;

export function answersOf({ table, plans }: Seating, { scale, verdicts }: Seat, classes: Classes): Answers {
  const codeOf = new Map<number | null, number>([[null, 0]]);
  const codes = new Uint32Array(table.metrics.length * plans.length);
  for (const [metric, { score }] of table.metrics.entries()) {
    const recoded = Uint32Array.from(score.values, (value) => {
      const answer = value === null ? null : classes.of(value, scale);
      if (!codeOf.has(answer)) codeOf.set(answer, codeOf.size);
      return codeOf.get(answer) as number;
    });
    setAnswers(codes.subarray(metric), { table, verdicts, scores: score.codes, recoded });
  }
  return { values: [...codeOf.keys()], codes };
}

/** Sets those on one metric, which lie a plan's metrics apart. */
function setAnswers(
  codes: Uint32Array,
  {
    table,
    verdicts,
    scores,
    recoded,
  }: { table: VerdictTable; verdicts: Int32Array; scores: Codes; recoded: Uint32Array },
): void {
  const { values, codes: statuses } = table.columns.status;
  const [ok, metrics] = [values.indexOf("ok"), table.metrics.length];
  for (let plan = 0; plan < verdicts.length; plan++) {
    const verdict = verdicts[plan] as number;
    if (verdict !== NOT_ASKED && statuses[verdict] === ok)
      codes[plan * metrics] = recoded[scores[verdict] as number] as number;
  }
}

/**
 * The answers given to each metric of each plan, in the order of the seats. A few lists recur all the time, so each is
 * stored once, and what is worked out from it is worked out once.
 */
export function answerLists({ table, plans }: Seating, seats: readonly Answers[]): Column<number[]> {
  const codes = new Uint32Array(table.metrics.length * plans.length);
  return { values: seats.reduce<number[][]>((shorter, answers) => extend(shorter, answers, codes), [[]]), codes };
}

/** The lists of answers wherever there are two or more. */
export function sideBySide(seating: Seating, seats: readonly Answers[]): Observations<number[]> {
  const lists = answerLists(seating, seats);
  const values: number[][] = [];
  const codeOf = Int32Array.from(lists.values, (list) => (list.length > 1 ? values.push(list) - 1 : -1));
  const [codes, records] = [new Uint32Array(lists.codes.length), new Uint32Array(lists.codes.length)];
  const count = keepLists({ codes, records }, seating, lists.codes, codeOf);
  return { values, codes: codes.subarray(0, count), records: records.subarray(0, count) };
}

function keepLists(
  { codes, records }: Record<"codes" | "records", Uint32Array>,
  { table, plans }: Seating,
  listOf: Codes,
  codeOf: Int32Array,
): number {
  const [recordOf, metrics] = [codesAt(table.columns.record.codes, plans), table.metrics.length];
  let count = 0;
  for (let plan = 0, unit = 0; plan < plans.length; plan++) {
    for (const end = unit + metrics; unit < end; unit++) {
      const code = codeOf[listOf[unit] as number] as number;
      if (code < 0) continue;
      codes[count] = code;
      records[count++] = recordOf[plan] as number;
    }
  }
  return count;
}

/** The totals if the seats always gave 0, always gave 1, or always split between the two. */
export function extremeAnswers(given: Observations<number[]>, terms: Terms<number[]>): number[][] {
  return [0, 1].flatMap((even) =>
    [0, 1].map((odd) => sumTerms(given, (answers) => terms(answers.map((_, at) => (at % 2 ? odd : even))))),
  );
}

/** Adds a seat's answers to the lists, and points `listOf` at the longer ones. */
function extend(lists: number[][], { values, codes }: Answers, listOf: Uint32Array): number[][] {
  const width = values.length;
  const longer = new Numbering({ range: lists.length * width, lookups: listOf.length });
  numberPairs(listOf, { codes, width }, longer);
  return longer.keys.map((key) => (lists[Math.floor(key / width)] as number[]).concat(values[key % width] ?? []));
}

function numberPairs(listOf: Uint32Array, { codes, width }: { codes: Codes; width: number }, pairs: Numbering): void {
  for (let unit = 0; unit < listOf.length; unit++) {
    listOf[unit] = pairs.numberOf((listOf[unit] as number) * width + (codes[unit] as number));
  }
}
