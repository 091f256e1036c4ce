import type { Scale } from "../records/scale.js";
import type { Codes } from "../stats/column.js";
import { once } from "./once.js";
import { metricCounts } from "./ratings.js";
import { isCorrect, passes, type Selection, scaleOf } from "./select.js";
import type { VerdictTable } from "./verdict-table.js";

// What many analyses ask of every verdict, worked out a column at a time and once for each distinct value.

/** With more pairs of a score and a reference than this, few of them recur. */
const MOST_PAIRS = 2 ** 16;

/** For each verdict of the selection, in its order, the mean of a figure over its metrics. NaN if it lacks a score. */
export function meansOverMetrics(
  { table, verdicts }: Selection,
  of: (score: number, reference: number) => number,
): Float64Array {
  const sums = new Float64Array(verdicts.length);
  for (const metric of table.metrics) addFigures(sums, verdicts, metric, of);
  return dividedBy(sums, metricCounts({ table, verdicts }));
}

function addFigures(
  sums: Float64Array,
  verdicts: Uint32Array,
  { score, reference }: VerdictTable["metrics"][number],
  of: (score: number, reference: number) => number,
): void {
  const [absent, width] = [reference.values.indexOf(null), reference.values.length];
  const figureOf = (pair: number): number => {
    const [given, truth] = [score.values[Math.floor(pair / width)] ?? null, reference.values[pair % width] ?? null];
    return given === null || truth === null ? Number.NaN : of(given, truth);
  };
  const pairs = score.values.length * width;
  const known = new Float64Array(pairs <= Math.min(MOST_PAIRS, verdicts.length) ? pairs : 0).map((_, pair) =>
    figureOf(pair),
  );
  const [scores, references] = [score.codes, reference.codes];
  for (let at = 0; at < verdicts.length; at++) {
    const verdict = verdicts[at] as number;
    const truth = references[verdict] as number;
    if (truth === absent) continue;
    const pair = (scores[verdict] as number) * width + truth;
    if (pair < known.length) (sums[at] as number) += known[pair] as number;
    else (sums[at] as number) += figureOf(pair);
  }
}

function dividedBy(sums: Float64Array, counts: Uint32Array): Float64Array {
  for (let at = 0; at < sums.length; at++) (sums[at] as number) /= counts[at] as number;
  return sums;
}

/** `isFaulty` of each of a table's verdicts, as 1 or 0. */
export const faultsOf: (table: VerdictTable) => Uint8Array = once((table) => {
  const {
    size,
    columns: { faulty },
  } = table;
  const faults = failingAny(table, "reference", isCorrect);
  if (faulty.values.every((stated) => stated === null)) return faults;
  for (let at = 0; at < size; at++) {
    const stated = faulty.values[faulty.codes[at] as number];
    if (stated !== null) faults[at] = Number(stated);
  }
  return faults;
});

/** `isFlagged` of each of a table's verdicts on its own scale, as 1 or 0. */
export const flagsOf: (table: VerdictTable) => Uint8Array = once((table) => failingAny(table, "score", passes));

/** For each verdict, 1 if the score or the reference of any of its metrics fails the test. */
function failingAny(table: VerdictTable, side: "score" | "reference", test: typeof passes): Uint8Array {
  const marks = new Uint8Array(table.size);
  for (const { scale, start, end } of scaleRuns(table)) {
    for (const metric of table.metrics) {
      const fails = Uint8Array.from(metric[side].values, (value) => Number(!test(scale, value ?? 1)));
      mark(marks.subarray(start, end), metric[side].codes.subarray(start, end), fails);
    }
  }
  return marks;
}

function mark(marks: Uint8Array, codes: Codes, isMarked: Uint8Array): void {
  for (let at = 0; at < marks.length; at++) (marks[at] as number) |= isMarked[codes[at] as number] as number;
}

/** The stretches of a table that are of one judge and rubric. */
export function scaleRuns(table: VerdictTable): { scale: Scale; start: number; end: number }[] {
  const [judges, rubrics] = [table.columns.judge.codes, table.columns.rubric.codes];
  const runs: ReturnType<typeof scaleRuns> = [];
  for (let start = 0, end = 1; start < table.size; end++) {
    if (end < table.size && judges[end] === judges[start] && rubrics[end] === rubrics[start]) continue;
    runs.push({ scale: scaleOf(table, start), start, end });
    start = end;
  }
  return runs;
}
