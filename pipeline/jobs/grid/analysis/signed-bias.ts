import type { KnownEstimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { type RowKey, rowGroups } from "../../../table/groups.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOf } from "../../../table/rate.js";
import { groupBy, validOf } from "../../../table/select.js";
import type { VerdictTable } from "../../../table/verdict-table.js";

/** A judge's score minus the reference, on one generator's plans. Above zero is lenient. */
export interface Bias extends RowKey {
  generator: string;
  n: number;
  bias: KnownEstimate;
  p: number;
  holmP: number | null;
}

export interface SignedBias {
  rows: Bias[];
}

export function signedBias(context: GridContext): SignedBias | LeftOut {
  const rows = rowGroups(context).flatMap((group) =>
    groupBy(validOf(group), ["generator"]).map((cell) => {
      const biases = amountsOf(cell, (verdict) => biasOf(cell.table, verdict));
      const { difference, p } = meanDifference(biases, context.resamples);
      return { ...group.key, ...cell.key, n: cell.verdicts.length, bias: difference, p };
    }),
  );
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: "No judge has a valid verdict." };
}

export function biasOf(table: VerdictTable, verdict: number): number {
  return meanOverMetrics(table, verdict, (score, reference) => score - reference);
}
