import { groupBy as groupItems } from "../../../records/group-by.js";
import { count } from "../../../records/phrases.js";
import { CONDITION, DIFFICULTY, generatorColumn, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { quantile, replicate } from "../../../stats/bootstrap.js";
import { meanOfStrata } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import { integerBetween, seededRandom } from "../../../stats/random.js";
import { type RecordSums, withTotals } from "../../../stats/record-sums.js";
import { Resamples } from "../../../stats/resamples.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import {
  cellsOf,
  isSameRow,
  type JudgeKey,
  judgeKey,
  peerGroups,
  type RowGroup,
  type RowKey,
  rowGroups,
} from "../../../table/groups.js";
import { alignmentOf } from "../../../table/measures.js";
import { inCondition, judgeName, plansName } from "../../../table/names.js";
import { amountsOf, sumAmounts } from "../../../table/rate.js";
import { groupBy, type Selection, validOf } from "../../../table/select.js";
import type { CellRow, Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import { contrastOf } from "./contrast.js";
import { FIGURES } from "./judges.js";

interface End extends JudgeKey {
  alignment: number;
}

/** How far apart like judges are on one generator's plans, at one difficulty. */
export interface Band {
  condition: string;
  generator: string;
  difficulty: string;
  judges: number;
  lowest: End;
  highest: End;
  /** On the plans that the highest judge answered. */
  baseline: number | null;
  width: number;
  /** The highest minus the lowest, on the plans that both answered. */
  gap: Estimate;
  /** Multiplied by the number of pairs of judges, since these two were picked for being furthest apart. */
  p: number | null;
  holmP: number | null;
}

export interface JudgeBand {
  rows: Band[];
}

interface Entry {
  cell: CellRow;
  end: End;
  selection: Selection;
}

export function judgeBand(context: GridContext): JudgeBand | LeftOut {
  const rows = peerGroups(context).flatMap((peers) => {
    const entries = peers.flatMap((group) => entriesOf(group, context));
    const cells = groupItems(entries, ({ cell }) => JSON.stringify([cell.generator, cell.difficulty]));
    return [...cells.values()].filter((cell) => cell.length > 1).map((cell) => bandOf(cell, context));
  });
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: "No two judges share a cell, metrics and a scale." };
}

function entriesOf(group: RowGroup, context: GridContext): Entry[] {
  const cells = cellsOf(context, group.key);
  return groupBy(group, ["generator", "difficulty"]).flatMap((selection) => {
    const { key } = selection;
    const cell = cells.find(
      ({ generator, difficulty }) => generator === key.generator && difficulty === key.difficulty,
    );
    const alignment = cell?.alignment.value ?? null;
    return cell && alignment !== null ? [{ cell, selection, end: { ...judgeKey(cell), alignment } }] : [];
  });
}

function bandOf(entries: Entry[], { resamples }: GridContext): Omit<Band, "holmP"> {
  const sorted = entries.toSorted((a, b) => b.end.alignment - a.end.alignment);
  const [highest, lowest] = [sorted[0], sorted.at(-1)] as [Entry, Entry];
  const { condition, generator, difficulty, baseline } = highest.cell;
  const { difference, p } = contrastOf(highest.selection, lowest.selection, { measure: "alignment", resamples });
  const judges = entries.length;
  return {
    condition,
    generator,
    difficulty,
    judges,
    lowest: lowest.end,
    highest: highest.end,
    baseline: baseline.value,
    width: highest.end.alignment - lowest.end.alignment,
    gap: difference,
    p: p === null ? null : Math.min(1, (p * judges * (judges - 1)) / 2),
  };
}

export interface StratifiedCell extends RowKey {
  generator: string;
  difficulty: string;
  alignment: Estimate;
}

export interface StratifiedCells {
  rows: StratifiedCell[];
}

interface Strata {
  /** For each record of the table, its topology and its place among that topology's records. */
  topologies: Uint32Array;
  places: Uint32Array;
  resamples: Resamples[];
}

/** The paper's own intervals: plain 2.5% tails of 2,000 resamples, each of which keeps every topology's size. */
export function stratifiedCells(context: GridContext): StratifiedCells | LeftOut {
  const { table } = context.all;
  if (table.columns.topology.values.length < 2) return { leftOut: "There are no two topologies to stratify by." };
  const strata = strataOf(context);
  const rows = rowGroups(context).flatMap((group) =>
    groupBy(group, ["generator", "difficulty"]).map((cell) => {
      const sums = sumAmounts([amountsOf(validOf(cell), (verdict) => alignmentOf(table, verdict))]);
      return { ...group.key, ...cell.key, alignment: percentileInterval(sums, strata) };
    }),
  );
  return { rows };
}

function strataOf({ all: { table }, summary }: GridContext): Strata {
  const { record, topology } = table.columns;
  const topologies = new Uint32Array(record.values.length);
  for (let verdict = 0; verdict < table.size; verdict++) {
    topologies[record.codes[verdict] as number] = topology.codes[verdict] as number;
  }
  const sizes = topology.values.map(() => 0);
  const places = topologies.map((code) => (sizes[code] as number)++);
  const random = seededRandom(summary.seed, "topologies");
  const resamples = sizes.map(
    (records) => new Resamples({ records: Math.max(1, records), seed: integerBetween(0, 2 ** 31, random) }),
  );
  return { topologies, places, resamples };
}

function percentileInterval(sums: RecordSums, strata: Strata): Estimate {
  const value = meanOfStrata(sums.totals);
  if (typeof value === "string" || sums.records.length === 0) return { value: null, reason: "Every verdict failed." };
  if (sums.records.length < 2) return { value: null, reason: "There are too few records for an interval." };
  const [totals = [], ...others] = strata.resamples.map((resamples, topology) =>
    resamples.totalsOf(withinTopology(sums, strata, topology)),
  );
  for (const other of others) for (const [term, column] of totals.entries()) addTo(column, other[term] as Float64Array);
  const means = replicate(totals, meanOfStrata);
  return { value, low: quantile(means, 0.025), high: quantile(means, 0.975) };
}

function withinTopology(
  { records, columns }: RecordSums,
  { topologies, places }: Strata,
  topology: number,
): RecordSums {
  const rows: number[] = [];
  for (let row = 0; row < records.length; row++) if (topologies[records[row] as number] === topology) rows.push(row);
  const kept = columns.map((column) =>
    new Float64Array(rows.length).map((_, at) => column[rows[at] as number] as number),
  );
  return withTotals(
    rows.map((row) => places[records[row] as number] as number),
    kept,
  );
}

function addTo(totals: Float64Array, amounts: Float64Array): void {
  for (let at = 0; at < totals.length; at++) (totals[at] as number) += amounts[at] as number;
}

export function cellsSection({ summary }: GridReportInput): Section | undefined {
  const { cells, analyses } = summary;
  if (cells.length === 0) return undefined;
  const keys = [...rowColumns(summary), generatorColumn(summary), DIFFICULTY];
  const bands = made(analyses?.judgeBand)?.rows ?? [];
  const stratified = tableOf<StratifiedCell>("cells-stratified", made(analyses?.stratifiedCells)?.rows ?? [], [
    ...keys,
    column("alignment", "Alignment", "percent", (row) => row.alignment),
    column("baseline", "Baseline", "percent", (row) => baselineOf(row, cells)),
  ]);
  const above = cells.filter(({ skillScore }) => skillScore.value !== null && skillScore.low > 0).length;
  return {
    title: "By generator and difficulty",
    blocks: [
      paragraph(
        `The interval of the skill score is above zero in ${above} of ${count(cells.length, "cell")}.`,
        bandFinding(bands, summary),
      ),
      ...tableBlocks(tableOf<CellRow>("cells", cells, [...keys, ...FIGURES]), { title: "Every cell", folded: true }),
      ...tableBlocks(
        { ...stratified, main: true },
        { title: "Every cell, with the paper's intervals (narrow in small samples)", folded: true },
      ),
      ...bandTable(bands, summary),
    ],
  };
}

function baselineOf(row: StratifiedCell, cells: CellRow[]): number | null {
  const cell = cells.find(
    (each) => isSameRow(each, row) && each.generator === row.generator && each.difficulty === row.difficulty,
  );
  return cell?.baseline.value ?? null;
}

function bandFinding(bands: Band[], summary: Summary): string | undefined {
  const [widest] = bands.toSorted((a, b) => b.width - a.width);
  if (!widest) return undefined;
  const { generator, difficulty, condition, width } = widest;
  const sure = surely(bands, 1, ({ gap }) => gap).length;
  const where = `${plansName(summary, { generator, difficulty })}, ${inCondition(condition)}`;
  return `Like judges surely differ in ${sure} of the ${count(bands.length, "setting")} that they share. They span at most ${fixed(100 * width, 1)} points, on ${where}.`;
}

function bandTable(bands: Band[], summary: Summary): Block[] {
  const table = tableOf<Band>("judge-band", bands, [
    CONDITION,
    generatorColumn(summary),
    DIFFICULTY,
    column("lowestJudge", "Lowest judge", "text", ({ lowest }) => judgeName(summary, lowest)),
    column("highestJudge", "Highest judge", "text", ({ highest }) => judgeName(summary, highest)),
    column("lowest", "Lowest", "percent", ({ lowest }) => lowest.alignment),
    column("highest", "Highest", "percent", ({ highest }) => highest.alignment),
    column("baseline", "Baseline", "percent", ({ baseline }) => baseline),
    column("gap", "Paired gap", "points", ({ gap }) => gap),
    HOLM_P,
  ]);
  return tableBlocks(table, { title: "The band that judges span", folded: true });
}
