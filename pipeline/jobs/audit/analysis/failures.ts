import type { VerdictRow } from "../../../records/verdict.js";
import { valueAt } from "../../../stats/column.js";
import { groupBy, isFaulty, isFlagged, isValid, type Selection, scaleOf, where } from "../../../table/select.js";
import type { Bounds, Figures } from "../../../table/summary.js";

export interface Failures {
  /** By status. */
  counts: Figures["failures"];
  /** What the rates could be, had every failed verdict been an answer. */
  bounds: { detection?: Bounds; falseAlarms?: Bounds };
  /** Distinct problems, those of the commonest status first. */
  samples: { item: string; status: string; problem: string }[];
}

const SAMPLES_PER_STATUS = 2;

/** Undefined where no verdict failed. `rows` has each item's rows, which keep the words that the table does not. */
export function failuresOf(selection: Selection, rows: ReadonlyMap<string, VerdictRow[]>): Failures | undefined {
  const { table } = selection;
  const failed = where(selection, (verdict) => !isValid(table, verdict));
  if (failed.verdicts.length === 0) return undefined;
  const byStatus = groupBy(failed, ["status"]).sort((a, b) => b.verdicts.length - a.verdicts.length);
  const samples = byStatus.flatMap(({ key: { status }, verdicts }) => {
    const items = [...verdicts].map((verdict) => valueAt(table.columns.item, verdict));
    const byProblem = new Map(items.map((item) => [rows.get(item)?.[0]?.reason ?? "", item]));
    return [...byProblem].slice(0, SAMPLES_PER_STATUS).map(([problem, item]) => ({ item, status, problem }));
  });
  return {
    counts: Object.fromEntries(byStatus.map(({ key, verdicts }) => [key.status, verdicts.length])),
    bounds: { detection: boundsOn(selection, true), falseAlarms: boundsOn(selection, false) },
    samples,
  };
}

function boundsOn(selection: Selection, faulty: boolean): Bounds | undefined {
  const { table } = selection;
  const side = [...where(selection, (verdict) => isFaulty(table, verdict) === faulty).verdicts];
  if (side.length === 0) return undefined;
  const valid = side.filter((verdict) => isValid(table, verdict));
  const flagged = valid.filter((verdict) => isFlagged(table, verdict, scaleOf(table, verdict))).length;
  const [least, most] = [flagged / side.length, (flagged + side.length - valid.length) / side.length];
  return faulty ? { worst: least, best: most } : { worst: most, best: least };
}
