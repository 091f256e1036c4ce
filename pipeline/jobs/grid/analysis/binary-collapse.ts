import { parseScale, SCORE_TOLERANCE, type Scale } from "../../../records/scale.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { bestConstant } from "../../../table/constants.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { isSameRow, peerGroups, type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { isCorrect, passes, type Selection, scaleOf, validOf } from "../../../table/select.js";
import { rankCorrelation } from "./rank-correlation.js";

/** A judge's alignment once each of its scores is made 0 or 1. */
export interface Collapse extends RowKey {
  /** As it was scored. */
  alignment: number;
  /** The share of scores at the middle of the scale. */
  hedged: number;
  /** The paper's: a score of 0.5 goes to the end that is nearer the reference, so a hedge is always right. */
  paperCollapse: KnownEstimate;
  /** Of the best constant that is 0 or 1. */
  paperBaseline: number | null;
  /** The score is cut at the pass mark and the reference at 1, so a hedge is right only on a fault. */
  threshold: KnownEstimate;
  thresholdBaseline: number | null;
}

export interface BinaryCollapse {
  rows: Collapse[];
  /** For each set of like judges: Spearman's, between their order as scored and after each collapse. */
  correlations: { condition: string; judges: number; paperCollapse: number | null; threshold: number | null }[];
}

const PASS_FAIL = parseScale("pass/fail");

export function binaryCollapse(context: GridContext): BinaryCollapse | LeftOut {
  const rows = rowGroups(context).flatMap((group) => collapseOf(group, context) ?? []);
  if (rows.length === 0) return { leftOut: "No judge has valid verdicts on a scale of more than two levels." };
  const correlations = peerGroups(context).flatMap((peers) => {
    const own = rows.filter((row) => peers.some(({ key }) => isSameRow(key, row)));
    const against = (name: "paperCollapse" | "threshold"): number | null =>
      rankCorrelation(
        own.map(({ alignment }) => alignment),
        own.map((row) => row[name].value),
      );
    if (!own[0] || own.length < 3) return [];
    const { condition } = own[0];
    return [
      { condition, judges: own.length, paperCollapse: against("paperCollapse"), threshold: against("threshold") },
    ];
  });
  return { rows, correlations };
}

function collapseOf(group: RowGroup, { summary }: GridContext): Collapse | undefined {
  const { table, key } = group;
  const scale = scaleOf(table, group.verdicts[0] as number);
  const alignment = summary.judges.find((row) => isSameRow(row, key))?.alignment.value ?? null;
  if (alignment === null || scale.levels?.length === 2) return undefined;
  const valid = validOf(group);
  const mean = (of: (score: number, reference: number) => number): KnownEstimate =>
    rate(amountsOf(valid, (verdict) => meanOverMetrics(table, verdict, of)));
  return {
    ...key,
    alignment,
    hedged: mean((score) => Number(isHedge(score))).value,
    paperCollapse: mean((score, reference) => 1 - Math.abs(Math.round(isHedge(score) ? reference : score) - reference)),
    paperBaseline: bestConstant(valid, PASS_FAIL),
    threshold: mean((score, reference) => Number(passes(scale, score) === isCorrect(scale, reference))),
    thresholdBaseline: bestConstant(withReferencesCut(valid, scale), PASS_FAIL),
  };
}

function isHedge(score: number): boolean {
  return Math.abs(score - 0.5) < SCORE_TOLERANCE;
}

function withReferencesCut({ table, verdicts }: Selection, scale: Scale): Selection {
  const metrics = table.metrics.map(({ reference: { codes, values }, ...metric }) => ({
    ...metric,
    reference: { codes, values: values.map((value) => (value === null ? null : Number(isCorrect(scale, value)))) },
  }));
  return { table: { ...table, metrics }, verdicts };
}
