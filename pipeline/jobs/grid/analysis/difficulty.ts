import { capitalized, count } from "../../../records/phrases.js";
import { SCORE_TOLERANCE } from "../../../records/scale.js";
import type { LineChart } from "../../../report/chart.js";
import { boundsColumns, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { quantile, replicate, widenedTail } from "../../../stats/bootstrap.js";
import { meanOfStrata } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { RecordSums } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { cellsOf, isSameJudge, type JudgeKey, judgeKey, type RowKey, rowGroups } from "../../../table/groups.js";
import { ALIGNED } from "../../../table/measures.js";
import { inCondition, judgeName, judgeNames } from "../../../table/names.js";
import { differencesOf, type Pairing } from "../../../table/paired-difference.js";
import { sumAmounts } from "../../../table/rate.js";
import { groupRows, pivotRows } from "../../../table/result-rows.js";
import { having } from "../../../table/select.js";
import type { CellRow, Summary } from "../../../table/summary.js";
import { decimalWithInterval, fixed } from "../../../table/wording.js";
import { likeLeader, undrawnNote } from "./best-judges.js";
import { type CellMeans, type Contrast, cellMeans, contrastOf } from "./contrast.js";
import { type Slice, sliceTable } from "./slices.js";

/** Alignment on easy queries minus that on hard ones. */
export interface Drop extends RowKey, Contrast {
  /** On easy queries, then on hard ones. */
  means: [CellMeans, CellMeans];
  /** The generators seen at all three difficulties, and those on which alignment falls at each step. */
  generators: number;
  falling: number;
  holmP: number | null;
}

/** The mean drop of some judges without ground truth, over their mean drop with it. */
export interface DropRatio {
  judges: JudgeKey[];
  withoutGt: number;
  withGt: number;
  ratio: Estimate;
}

export interface DifficultyDrop {
  rows: Drop[];
  /** For each set of like judges together, then for each judge. */
  ratios: DropRatio[];
}

/** One judge's drops from easy to hard, summed by record, in both conditions. */
interface DropSums extends JudgeKey {
  withoutGt: RecordSums;
  withGt: RecordSums;
}

const BY_CELL: Pairing = { pairOn: "record-and-generator", method: "by-cell" };
const NO_RATIO = "The drop with ground truth is not surely above zero, so the ratio has no bound.";

export function difficultyDrop(context: GridContext): DifficultyDrop | LeftOut {
  const { resamples } = context;
  const measured = rowGroups(context).flatMap((group) => {
    const { key, kind } = group;
    const [a, b] = [having(group, "difficulty", "easy"), having(group, "difficulty", "hard")];
    if (a.verdicts.length === 0 || b.verdicts.length === 0) return [];
    const contrast = contrastOf(a, b, { ...BY_CELL, measure: "alignment", resamples });
    const sums =
      contrast.pairs > 0
        ? sumAmounts(differencesOf(ALIGNED.select(a), ALIGNED.select(b), BY_CELL)(ALIGNED.score))
        : undefined;
    return { ...key, kind, sums, drop: { ...key, ...contrast, ...trendOf(cellsOf(context, key)) } };
  });
  if (measured.length === 0) return { leftOut: "No judge has verdicts on both easy and hard queries." };
  const wide = pivotRows(measured, { fields: ["judge", "rubric"], on: "condition", values: ["without-gt", "with-gt"] });
  const each = wide.flatMap(([unaided, shown]) =>
    unaided?.sums && shown?.sums ? { ...unaided, withoutGt: unaided.sums, withGt: shown.sums } : [],
  );
  const together = groupRows(each, ["kind"]).filter((judges) => judges.length > 1);
  const ratios = [...together, ...each.map((judge) => [judge])].map((judges) => ratioOf(judges, resamples));
  return { rows: withHolm(measured.map(({ drop }) => drop)), ratios };
}

function trendOf(cells: CellRow[]): Pick<Drop, "means" | "generators" | "falling"> {
  const at = (difficulty: string): CellRow[] => cells.filter((cell) => cell.difficulty === difficulty);
  const wide = pivotRows(cells, { fields: ["generator"], on: "difficulty", values: ["easy", "medium", "hard"] });
  const falls = wide.flatMap((own) => {
    const [easy, medium, hard] = own.map((cell) => cell?.alignment.value ?? undefined);
    return easy === undefined || medium === undefined || hard === undefined ? [] : [easy > medium && medium > hard];
  });
  return {
    means: cellMeans(at("easy"), at("hard"), ["generator"]),
    generators: falls.length,
    falling: falls.filter(Boolean).length,
  };
}

function ratioOf(judges: DropSums[], resamples: Resamples): DropRatio {
  const [above, below] = [judges.map(({ withoutGt }) => withoutGt), judges.map(({ withGt }) => withGt)];
  const [withoutGt, withGt] = [above, below].map(
    (side) => meanOfStrata(Float64Array.from(side.flatMap(({ totals }) => [...totals]))) as number,
  ) as [number, number];
  const drops = { judges: judges.map(judgeKey), withoutGt, withGt };
  const resampled = (side: RecordSums[]): Float64Array[] => side.flatMap((sums) => resamples.totalsOf(sums));
  const records = Math.min(...[...above, ...below].map((sums) => sums.records.length));
  if (records < 2 || !(quantile(replicate(resampled(below), meanOfStrata), widenedTail(records)) > 0)) {
    return { ...drops, ratio: { value: null, reason: NO_RATIO } };
  }
  const tail = widenedTail(records);
  const split = resampled(above).length;
  const ratios = replicate(resampled([...above, ...below]), (totals) => {
    const [top, bottom] = [meanOfStrata(totals.subarray(0, split)), meanOfStrata(totals.subarray(split))];
    return typeof top === "number" && typeof bottom === "number" && bottom > 0 ? top / bottom : NO_RATIO;
  });
  const [low, high] = [quantile(ratios, tail), quantile(ratios, 1 - tail)];
  const noSpread = { value: null, reason: "The records do not differ enough for an interval." };
  return { ...drops, ratio: high - low > SCORE_TOLERANCE ? { value: withoutGt / withGt, low, high } : noSpread };
}

export function difficultySection({ summary }: GridReportInput): Section | undefined {
  const slices = made(summary.analyses?.byDifficulty)?.rows;
  if (!slices) return undefined;
  const drop = made(summary.analyses?.difficultyDrop);
  return {
    title: "Harder queries",
    blocks: [
      ...accuracyChart(summary),
      ...(drop ? [paragraph(dropFinding(drop.rows), ratioFinding(drop.ratios, summary))] : []),
      { kind: "chart", chart: chartOf(likeLeader(slices, summary), summary) },
      ...(drop ? dropTables(drop, summary) : []),
      ...sliceTable("difficulty", slices, summary),
    ],
  };
}

function dropFinding(rows: Drop[]): string {
  const sure = surely(rows, 1, ({ difference }) => difference);
  const found = `Alignment surely falls from easy to hard queries for ${sure.length} of ${count(rows.length, "pair")} of judge and condition.`;
  const explained = sure.filter((row) => (baselineDrop(row) ?? 0) >= (row.difference.value ?? 0) - 1e-6).length;
  if (explained === 0) return found;
  return `${found} For ${explained} of those the baseline falls at least as far, so worse plans alone could explain it.`;
}

function baselineDrop({ means: [easy, hard] }: Drop): number | null {
  return easy.baseline === null || hard.baseline === null ? null : easy.baseline - hard.baseline;
}

function ratioFinding([first]: DropRatio[], summary: Summary): string | undefined {
  if (!first) return undefined;
  const { judges, withoutGt, withGt, ratio } = first;
  const drops = `${fixed(100 * withoutGt, 1)} points without ground truth and ${fixed(100 * withGt, 1)} with it`;
  const times = ratio.value === null ? "" : `, a ratio of ${decimalWithInterval(ratio)}`;
  return `The mean drop of ${judgeNames(summary, judges)} is ${drops}${times}.`;
}

/** A misled judge can fall so far that a shared axis would flatten every other line. */
function withoutMisled<Row extends { condition: string }>(rows: Row[]): Row[] {
  const sound = rows.filter(({ condition }) => condition !== "corrupted-gt");
  return sound.length > 0 ? sound : rows;
}

/** Where the judges are not alike, the figures that the advice rests on. */
function accuracyChart(summary: Summary): Block[] {
  const contests = made(summary.analyses?.bestJudges)?.rows ?? [];
  // In this order, a judge has the same colour as in the chart of alignment.
  const judges = [...likeLeader(summary.judges, summary), ...summary.judges];
  const points = withoutMisled(contests).flatMap(({ condition, difficulty, measure, ranking }) => {
    if (difficulty === null || measure === "alignment") return [];
    const place = { facet: capitalized(inCondition(condition)), x: difficulty };
    const order = (judge: JudgeKey): number => judges.findIndex((row) => isSameJudge(row, judge));
    const lines = ranking
      .toSorted((a, b) => order(a) - order(b))
      .map((judge) => ({ ...place, series: judgeName(summary, judge), y: judge.figure }));
    return [...lines, { ...place, series: "Baseline", y: { value: 0.5, low: 0.5, high: 0.5 }, guide: true }];
  });
  const chart: LineChart = {
    kind: "lines",
    name: "balanced-accuracy-by-difficulty",
    title: "Balanced accuracy by difficulty",
    caption: "These judges are ranked on balanced accuracy. The dashed line is any constant answer.",
    y: { label: "Balanced accuracy", unit: "percent" },
    points,
  };
  return points.length > 0 ? [{ kind: "chart", chart }] : [];
}

function chartOf(slices: Slice[], summary: Summary): LineChart {
  const points = groupRows(withoutMisled(slices), ["condition"]).flatMap((rows) => {
    const facet = capitalized(inCondition((rows[0] as Slice).condition));
    const lines = rows.map((row) => ({ series: judgeName(summary, row), x: row.slice, y: row.alignment }));
    return [...lines, ...baselines(rows, summary)].map((point) => ({ facet, ...point }));
  });
  return {
    kind: "lines",
    name: "alignment-by-difficulty",
    title: "Alignment by difficulty",
    caption: `A dashed line is the best constant answer. A judge is of use only as far as it stays above its baseline.${undrawnNote(summary)}`,
    y: { label: "Alignment", unit: "percent" },
    points,
  };
}

/** Judges whose baselines are within a point of each other share a line. */
function baselines(rows: Slice[], summary: Summary): Omit<LineChart["points"][number], "facet">[] {
  const known = rows.filter(({ baseline }) => baseline !== null);
  const lines: Slice[][] = [];
  for (const own of groupRows(known, ["judge", "rubric"])) {
    const isNear = (line: Slice[]): boolean =>
      own.every((row) =>
        line.some((on) => on.slice === row.slice && Math.abs((on.baseline ?? 0) - (row.baseline ?? 0)) < 0.01),
      );
    if (!lines.some(isNear)) lines.push(own);
  }
  return lines.flatMap((line, at) =>
    line.map((row) => {
      const value = row.baseline as number;
      const series = at === 0 ? "Baseline" : `Baseline of ${judgeName(summary, row)}`;
      return { series, x: row.slice, y: { value, low: value, high: value }, guide: true };
    }),
  );
}

function dropTables({ rows, ratios }: DifficultyDrop, summary: Summary): Block[] {
  const drops = tableOf<Drop>("difficulty-drop", rows, [
    ...rowColumns(summary),
    column("easy", "Easy", "percent", ({ means }) => means[0].alignment),
    column("hard", "Hard", "percent", ({ means }) => means[1].alignment),
    column("drop", "Drop", "points", ({ difference }) => difference),
    column("baselineDrop", "Baseline's drop", "points", baselineDrop),
    HOLM_P,
    column("falling", "Falls at each step", "text", (row) => `${row.falling} of ${count(row.generators, "generator")}`),
    ...boundsColumns(rows),
  ]);
  const ratioTable = tableOf("drop-ratio", ratios, [
    column("judges", "Judges", "text", ({ judges }) => judgeNames(summary, judges)),
    column("withoutGt", "Drop without ground truth", "points", ({ withoutGt }) => withoutGt),
    column("withGt", "Drop with it", "points", ({ withGt }) => withGt),
    column("ratio", "Ratio", "decimal", ({ ratio }) => ratio),
  ]);
  return [
    ...tableBlocks({ ...drops, main: true }, { title: "The drop from easy to hard", folded: true }),
    ...tableBlocks(ratioTable, { title: "The ratio of the drops", folded: true }),
  ];
}
