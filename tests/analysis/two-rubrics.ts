import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { seededRandom } from "../../pipeline/stats/random.js";
import { Resamples } from "../../pipeline/stats/resamples.js";
import { groupBy, selectAll } from "../../pipeline/table/select.js";
import { row, tableOf } from "./rows.js";

const FAULTS = ["missing-call", "wrong-tool", "broken-order", "wrong-value"];
const HARMLESS = ["unchanged", "key-order"];

/** Verdicts on two faults and two harmless edits per record, with errors correlated at 0.3 within a record. */
export function simulatedRows(
  errorOn: (probe: string, faulty: boolean) => number,
  { records = 100, seed = 1, ...fields }: { records?: number; seed?: number } & Partial<VerdictRow> = {},
) {
  const random = seededRandom(seed, JSON.stringify(fields));
  return Array.from({ length: records }, (_, at) => {
    const shared = random();
    return [FAULTS[at % 4], FAULTS[(at + 1) % 4], ...HARMLESS].map((generator) => {
      const reference = Number(HARMLESS.includes(generator));
      const errs = (random() < Math.sqrt(0.3) ? shared : random()) < errorOn(generator, reference === 0);
      const score = errs ? 1 - reference : reference;
      return row({ item: `${at}/${generator}`, record: `${at}`, generator, reference, score, ...fields });
    });
  }).flat();
}

export function selectionOf(rows: VerdictRow[]) {
  const table = tableOf(rows);
  return { all: selectAll(table), resamples: new Resamples({ records: table.columns.record.values.length, seed: 1 }) };
}

export function sidesOf(a: VerdictRow[], b: VerdictRow[]) {
  const { all, resamples } = selectionOf([
    ...a.map((each) => ({ ...each, rubric: "a" })),
    ...b.map((each) => ({ ...each, rubric: "b" })),
  ]);
  const [first, second] = groupBy(all, ["rubric"]);
  return { a: first, b: second, resamples };
}
