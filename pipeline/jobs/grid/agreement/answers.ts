import { parseScale, type Scale, toUnit } from "../../../records/scale.js";
import { type Column, codesAt } from "../../../stats/column.js";
import { evened } from "../../../stats/evened.js";
import { Numbering } from "../../../stats/numbering.js";
import { type Observations, sumTerms, type Terms } from "../../../stats/record-sums.js";
import { passes } from "../../../table/select.js";
import { type AlignedVerdicts, NOT_ASKED, type Rater } from "./panels.js";

/** The classes into which scores are put before two judges' answers are compared. */
export interface Classes {
  /** The judges' own, or pass/fail. */
  scale: Scale;
  /** A score from 0 to 1, given on the scale `own`, as one from 0 to 1 in these classes. */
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

/** A scale's levels, mapped to 0-1. A continuous scale has none. */
export function levelsOf(scale: Scale): number[] {
  return (scale.levels ?? []).map((level) => evened(toUnit(scale, level)));
}

/** A rater's answer on each metric of each plan. Null, which has the code 0, is no answer. */
export type Answers = Column<number | null>;

export function answersOf({ table, plans }: AlignedVerdicts, { scale, verdicts }: Rater, classes: Classes): Answers {
  const { status } = table.columns;
  const ok = status.values.indexOf("ok");
  const codeOf = new Map<number | null, number>([[null, 0]]);
  const codes = new Uint32Array(table.metrics.length * plans.length);
  for (const [metric, { score }] of table.metrics.entries()) {
    const recoded = Uint32Array.from(score.values, (value) => {
      const answer = value === null ? null : classes.of(value, scale);
      if (!codeOf.has(answer)) codeOf.set(answer, codeOf.size);
      return codeOf.get(answer) as number;
    });
    for (let plan = 0; plan < verdicts.length; plan++) {
      const verdict = verdicts[plan] as number;
      if (verdict === NOT_ASKED || status.codes[verdict] !== ok) continue;
      codes[plan * table.metrics.length + metric] = recoded[score.codes[verdict] as number] as number;
    }
  }
  return { values: [...codeOf.keys()], codes };
}

/**
 * The answers given to each metric of each plan, in the order of the raters. A few lists recur all the time, so each is
 * stored once, and what is worked out from it is worked out once.
 */
export function answerLists({ table, plans }: AlignedVerdicts, raters: readonly Answers[]): Column<number[]> {
  const codes = new Uint32Array(table.metrics.length * plans.length);
  return { values: raters.reduce<number[][]>((shorter, answers) => extend(shorter, answers, codes), [[]]), codes };
}

/** The lists of answers wherever there are two or more. */
export function sideBySide(aligned: AlignedVerdicts, raters: readonly Answers[]): Observations<number[]> {
  const lists = answerLists(aligned, raters);
  const values: number[][] = [];
  const codeOf = Int32Array.from(lists.values, (list) => (list.length > 1 ? values.push(list) - 1 : -1));
  const [codes, records] = [new Uint32Array(lists.codes.length), new Uint32Array(lists.codes.length)];
  const { table, plans } = aligned;
  const [recordOf, metrics] = [codesAt(table.columns.record.codes, plans), table.metrics.length];
  let count = 0;
  for (let unit = 0; unit < codes.length; unit++) {
    const code = codeOf[lists.codes[unit] as number] as number;
    if (code < 0) continue;
    codes[count] = code;
    records[count++] = recordOf[Math.floor(unit / metrics)] as number;
  }
  return { values, codes: codes.subarray(0, count), records: records.subarray(0, count) };
}

/** The totals if the raters always gave 0, always gave 1, or always split. Intervals of small samples allow for these. */
export function extremeAnswers(given: Observations<number[]>, terms: Terms<number[]>): number[][] {
  return [0, 1].flatMap((even) =>
    [0, 1].map((odd) => sumTerms(given, (answers) => terms(answers.map((_, at) => (at % 2 ? odd : even))))),
  );
}

/** Adds a rater's answers to the lists, and points `listOf` at the longer ones. */
function extend(lists: number[][], { values, codes }: Answers, listOf: Uint32Array): number[][] {
  const width = values.length;
  const longer = new Numbering({ range: lists.length * width, lookups: listOf.length });
  for (let unit = 0; unit < listOf.length; unit++) {
    listOf[unit] = longer.numberOf((listOf[unit] as number) * width + (codes[unit] as number));
  }
  return longer.keys.map((key) => (lists[Math.floor(key / width)] as number[]).concat(values[key % width] ?? []));
}
