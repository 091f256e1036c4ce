import { parseScale } from "../../pipeline/records/scale.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { summarize } from "../../pipeline/table/summarize.js";
import { VerdictTableBuilder } from "../../pipeline/table/verdict-table.js";

const scale = parseScale("pass/fail");

export const row = (fields: Partial<VerdictRow> = {}): VerdictRow => ({
  item: "a",
  judge: "judge",
  rubric: "rubric",
  condition: "without-gt",
  repeat: 0,
  metric: "overall",
  record: fields.item ?? "a",
  generator: "generator",
  difficulty: "default",
  status: fields.score === null ? "error" : "ok",
  score: 1,
  reference: 1,
  scale,
  ...fields,
});

/** A verdict per record. */
export const rowsOf = (scores: (number | null)[], references: number[], fields: Partial<VerdictRow> = {}) =>
  scores.map((score, at) => row({ item: `item-${at}`, score, reference: references[at], ...fields }));

export function tableOf(rows: VerdictRow[]) {
  const builder = new VerdictTableBuilder();
  for (const [at, each] of rows.entries()) builder.add(each, `verdicts.csv:${at + 1}`);
  return builder.build();
}

export const summaryOf = (rows: VerdictRow[], seed = 1) => summarize(tableOf(rows), { seed });
export const judgeOf = (rows: VerdictRow[], seed = 1) => summaryOf(rows, seed).judges[0];
