import { someOf } from "../../../records/phrases.js";
import { SCORE_TOLERANCE, type Scale } from "../../../records/scale.js";
import { CONDITION, rowColumns } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, showNumber, tableOf, type Value } from "../../../report/table.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { evened } from "../../../stats/evened.js";
import { spearman } from "../../../stats/rank-correlation.js";
import { bestConstant } from "../../../table/constants.js";
import { type GridContext, isLeftOut, type LeftOut, made } from "../../../table/context.js";
import {
  isSameRow,
  type JudgeKey,
  judgeKey,
  peerGroups,
  type RowGroup,
  type RowKey,
  rowGroups,
} from "../../../table/groups.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { judgeName } from "../../../table/names.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { isCorrect, passes, type Selection, scaleOf, validOf } from "../../../table/select.js";
import type { Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import { PASS_OR_FAIL } from "../agreement/answers.js";
import type { Rows } from "./contrast.js";
import { byMetric, type Slice } from "./slices.js";

/** The order of like judges when one metric weighs more. */
export interface Weighting {
  condition: string;
  /** Null for equal weights. */
  metric: string | null;
  weight: "equal" | "double" | "alone";
  ranking: (JudgeKey & { alignment: number; baseline: number })[];
  /** Whether the best judge under equal weights is still first, or tied for it. */
  keepsLeader: boolean;
  /** Spearman's, with the order under equal weights. */
  rankCorrelation: number | null;
}

export function metricWeights(context: GridContext): Rows<Weighting> {
  const slices = byMetric(context);
  const rows = isLeftOut(slices) ? [] : peerGroups(context).flatMap((peers) => weightingsOf(peers, slices.rows));
  return rows.length > 0 ? { rows } : { leftOut: "No two judges score the same several metrics on the same scale." };
}

function weightingsOf(peers: RowGroup[], slices: Slice[]): Weighting[] {
  const answered = peers.map(({ key }) => ({ key, own: slices.filter((row) => isSameRow(row, key) && row.n > 0) }));
  const metrics = new Set(answered.flatMap(({ own }) => own.map(({ slice }) => slice)));
  const judges = answered.filter(({ own }) => own.length === metrics.size);
  const [first] = judges;
  if (!first || judges.length < 2 || first.own.length < 2) return [];
  const schemes: Pick<Weighting, "metric" | "weight">[] = [
    { metric: null, weight: "equal" },
    ...(["double", "alone"] as const).flatMap((weight) => first.own.map(({ slice }) => ({ metric: slice, weight }))),
  ];
  const equal = judges.map(({ own }) => weighted(own, () => 1).alignment);
  return schemes.map(({ metric, weight }) => {
    const weightOf = ({ slice }: Slice): number => Number(slice === metric) + Number(weight !== "alone");
    const ranking = judges.map(({ key, own }) => ({ ...judgeKey(key), ...weighted(own, weightOf) }));
    const alignments = ranking.map(({ alignment }) => alignment);
    return {
      condition: first.key.condition,
      metric,
      weight,
      ranking: ranking.toSorted((a, b) => b.alignment - a.alignment),
      keepsLeader: alignments[equal.indexOf(Math.max(...equal))] === Math.max(...alignments),
      rankCorrelation: rankCorrelation(equal, alignments),
    };
  });
}

function weighted(slices: Slice[], weightOf: (slice: Slice) => number): { alignment: number; baseline: number } {
  const sum = (of: (slice: Slice) => number | null): number =>
    slices.reduce((total, slice) => total + weightOf(slice) * (of(slice) ?? 0), 0);
  const weights = sum(() => 1);
  return {
    alignment: evened(sum(({ alignment }) => alignment.value) / weights),
    baseline: sum(({ baseline }) => baseline) / weights,
  };
}

/** A judge's alignment once each of its scores is made 0 or 1. */
export interface Collapse extends RowKey {
  /** As it was scored. */
  alignment: number;
  /** The share of scores at the middle of the scale. */
  hedged: number;
  /** The paper's: a score of 0.5 goes to the end that is nearer the reference, so a hedge is always right. */
  paperCollapse: KnownEstimate;
  /** The alignment of the best constant that is 0 or 1. */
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
    paperBaseline: bestConstant(valid, PASS_OR_FAIL.scale),
    threshold: mean((score, reference) => Number(passes(scale, score) === isCorrect(scale, reference))),
    thresholdBaseline: bestConstant(withReferencesCut(valid, scale), PASS_OR_FAIL.scale),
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

/** Spearman's correlation. Null for fewer than three judges, or when one side ties throughout. */
function rankCorrelation(first: number[], second: number[]): number | null {
  const even = (figures: number[]): number[] => figures.map((figure) => evened(figure));
  return first.length < 3 ? null : (spearman(even(first), even(second))?.rho ?? null);
}

const NO_CORRELATION: Value = { value: null, reason: "It needs three judges that are not all tied." };

export function robustnessSection({ summary }: GridReportInput): Section | undefined {
  const weights = made(summary.analyses?.metricWeights);
  const collapse = made(summary.analyses?.binaryCollapse);
  const blocks = [
    ...(weights ? weightBlocks(weights.rows, summary) : []),
    ...(collapse ? collapseBlocks(collapse, summary) : []),
  ];
  return blocks.length > 0 ? { title: "Other ways to score", blocks } : undefined;
}

function weightsName({ metric, weight }: Weighting): string {
  return metric === null ? "equal" : `${metric} ${weight === "double" ? "doubled" : "alone"}`;
}

function weightBlocks(rows: Weighting[], summary: Summary): Block[] {
  const upsets = rows.filter(({ keepsLeader }) => !keepsLeader).map((row) => `${weightsName(row)} (${row.condition})`);
  const table = tableOf<Weighting>("metric-weights", rows, [
    CONDITION,
    column("weights", "Weights", "text", weightsName),
    column("ranking", "Best first", "text", ({ ranking }) => ranking.map((key) => judgeName(summary, key)).join(", ")),
    column("alignment", "Best's alignment", "percent", ({ ranking }) => ranking[0]?.alignment ?? null),
    column("baseline", "Baseline", "percent", ({ ranking }) => ranking[0]?.baseline ?? null),
    column("rankCorrelation", "Spearman", "decimal", ({ rankCorrelation }) => rankCorrelation ?? NO_CORRELATION),
  ]);
  return [
    paragraph(
      upsets.length === 0
        ? "Among like judges, the same one has the highest alignment however the metrics are weighted."
        : `Among like judges, first place changes hands with these weights: ${someOf(upsets)}.`,
    ),
    ...tableBlocks(table, { title: "Ranking under other metric weights", folded: true }),
  ];
}

function collapseBlocks({ rows, correlations }: BinaryCollapse, summary: Summary): Block[] {
  const shifts = rows.map(({ paperCollapse, alignment }) => paperCollapse.value - alignment);
  const known = correlations.flatMap(({ threshold }) => threshold ?? []);
  const table = tableOf<Collapse>("binary-collapse", rows, [
    ...rowColumns(summary),
    column("hedged", "Scores of 0.5", "percent", (row) => row.hedged),
    column("alignment", "As scored", "percent", (row) => row.alignment),
    column("paperCollapse", "Paper's collapse", "percent", (row) => row.paperCollapse),
    column("paperBaseline", "Its baseline", "percent", (row) => row.paperBaseline),
    column("threshold", "Pass or fail", "percent", (row) => row.threshold),
    column("thresholdBaseline", "Its baseline", "percent", (row) => row.thresholdBaseline),
  ]);
  const ranks = tableOf<BinaryCollapse["correlations"][number]>("binary-collapse-ranks", correlations, [
    CONDITION,
    column("judges", "Judges", "count", (row) => row.judges),
    column("paperCollapse", "Paper's collapse", "decimal", (row) => row.paperCollapse ?? NO_CORRELATION),
    column("threshold", "Pass or fail", "decimal", (row) => row.threshold ?? NO_CORRELATION),
  ]);
  const [least, most] = [Math.min(...shifts), Math.max(...shifts)].map((shift) => showNumber(shift, "points"));
  return [
    paragraph(
      "The paper's binary collapse moves each 0.5 towards the reference, which flatters a judge that hedges.",
      `Here it moves alignment by ${least === most ? least : `${least} to ${most}`} points.`,
      known.length > 0
        ? `With scores and references both read as pass or fail, the judges' order ${likeness(Math.min(...known))} their order as scored.`
        : undefined,
    ),
    ...tableBlocks(table, { title: "Binary collapse", folded: true }),
    ...tableBlocks(ranks, { title: "Spearman's correlation with the order as scored", folded: true }),
  ];
}

function likeness(lowestCorrelation: number): string {
  return lowestCorrelation === 1
    ? "is the same as"
    : `has a rank correlation as low as ${fixed(lowestCorrelation, 2)} with`;
}
