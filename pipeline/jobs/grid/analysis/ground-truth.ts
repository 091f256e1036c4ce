import { someOf } from "../../../records/phrases.js";
import type { ForestPlot } from "../../../report/chart.js";
import { boundsColumns, CONDITION, HOLM_P, judgeColumns, surely } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, type Table, tableOf } from "../../../report/table.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { type GridContext, made } from "../../../table/context.js";
import { cellsOf, type JudgeKey, judgeKey, underBoth } from "../../../table/groups.js";
import { judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { type CellMeans, type Contrast, cellMeans, contrastOf, type Rows } from "./contrast.js";

/** What one judge gains under `condition`, against the same plans under `against`. */
export interface ConditionEffect extends JudgeKey, Contrast {
  condition: string;
  against: string;
  /** Under `condition`, then under `against`. */
  means: [CellMeans, CellMeans];
  holmP: number | null;
}

export function groundTruthLift(context: GridContext): Rows<ConditionEffect> {
  const rows = withHolm(effectsOf(context, "with-gt", "without-gt"));
  return rows.length > 0 ? { rows } : { leftOut: "No judge was asked both with and without ground truth." };
}

export function corruptedGroundTruth(context: GridContext): Rows<ConditionEffect> {
  const rows = withHolm(["with-gt", "without-gt"].flatMap((against) => effectsOf(context, "corrupted-gt", against)));
  return rows.length > 0 ? { rows } : { leftOut: "No judge was asked under corrupted-gt and another condition." };
}

function effectsOf(context: GridContext, condition: string, against: string): Omit<ConditionEffect, "holmP">[] {
  return underBoth(context, condition, against).map(([a, b]) => ({
    ...judgeKey(a.key),
    condition,
    against,
    ...contrastOf(a, b, { measure: "alignment", method: "by-cell", resamples: context.resamples }),
    means: cellMeans(cellsOf(context, a.key), cellsOf(context, b.key), ["generator", "difficulty"]),
  }));
}

export function groundTruthSection({ summary }: GridReportInput): Section | undefined {
  const lift = made(summary.analyses?.groundTruthLift)?.rows ?? [];
  const corrupted = made(summary.analyses?.corruptedGroundTruth)?.rows ?? [];
  if (lift.length + corrupted.length === 0) return undefined;
  const against = (condition: string): ConditionEffect[] => corrupted.filter((row) => row.against === condition);
  return {
    title: "What ground truth changes",
    blocks: [
      paragraph(
        finding("Against none, the true ground truth", lift, summary),
        finding("Against none, a wrong one", against("without-gt"), summary),
        finding("Against the true one, a wrong one", against("with-gt"), summary),
        [...lift, ...corrupted].some(isFragile)
          ? "Failed verdicts could reverse some of these: see the tables."
          : undefined,
      ),
      { kind: "chart", chart: forestOf([...lift, ...corrupted], summary) },
      ...tableBlocks(effectTable("gt-lift", lift, summary), { title: "Ground-truth lift" }),
      ...tableBlocks(effectTable("corrupted-gt", corrupted, summary), {
        title: "Corrupted ground truth",
        folded: lift.length > 0,
      }),
    ],
  };
}

function finding(subject: string, rows: ConditionEffect[], summary: Summary): string | undefined {
  if (rows.length === 0) return undefined;
  const effects = ([1, -1] as const).flatMap((sign) => {
    const names = surely(rows, sign, ({ difference }) => difference).map(
      (row) => `${judgeName(summary, row)} by ${fixed(100 * Math.abs(row.difference.value ?? 0), 1)} points`,
    );
    return names.length > 0 ? [`${sign > 0 ? "helps" : "hurts"} ${someOf(names)}`] : [];
  });
  return `${subject} ${effects.length > 0 ? `surely ${effects.join("; it ")}` : "makes no sure difference to any judge"}.`;
}

function isFragile({ holmP, failureBounds }: ConditionEffect): boolean {
  return isSure(holmP) && failureBounds !== undefined && failureBounds.low < 0 && failureBounds.high > 0;
}

function forestOf(rows: ConditionEffect[], summary: Summary): ForestPlot {
  return {
    kind: "forest",
    name: "ground-truth-effects",
    title: "The effect of ground truth on alignment",
    caption: "Each is a paired difference with its 95% interval. Right of zero, the first condition is the better.",
    x: { label: "Change in alignment", unit: "points" },
    rows: rows.map((row) => ({
      label: judgeName(summary, row),
      series: `${row.condition} minus ${row.against}`,
      estimate: row.difference,
    })),
  };
}

function effectTable(name: string, rows: ConditionEffect[], summary: Summary): Table {
  const table = tableOf<ConditionEffect>(name, rows, [
    ...judgeColumns(summary),
    CONDITION,
    column("against", "Against", "text", (row) => row.against),
    column("alignment", "Alignment", "percent", ({ means }) => means[0].alignment),
    column("againstAlignment", "Its alignment", "percent", ({ means }) => means[1].alignment),
    column("baseline", "Baseline", "percent", ({ means }) => means[0].baseline),
    ...fieldColumns("difference"),
    HOLM_P,
    ...boundsColumns(rows),
  ]);
  return { ...table, main: true };
}
