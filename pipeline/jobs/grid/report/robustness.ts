import { someOf } from "../../../records/phrases.js";
import { CONDITION, rowColumns } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, showNumber, tableOf, type Value } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import type { BinaryCollapse, Collapse } from "../analysis/binary-collapse.js";
import type { Weighting } from "../analysis/metric-weights.js";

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
