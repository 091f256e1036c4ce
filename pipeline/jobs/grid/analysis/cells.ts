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
import { type GridContext, made } from "../../../table/context.js";
import { type JudgeKey, judgeKey, peerGroups, type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { alignmentIn } from "../../../table/measures.js";
import { inCondition, judgeName, plansName } from "../../../table/names.js";
import { amountsOf, sumAmounts } from "../../../table/rate.js";
import { groupRows, joinRows } from "../../../table/result-rows.js";
import { groupBy, type Selection, validOf } from "../../../table/select.js";
import type { CellRow, Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { contrastOf, type Rows } from "./contrast.js";
import { FIGURES } from "./judges.js";

type CellKey = RowKey & { generator: string; difficulty: string };

const CELL_KEY: (keyof CellKey)[] = ["judge", "rubric", "condition", "generator", "difficulty"];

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
  /** The best constant answer's alignment, on the plans that the highest judge answered. */
  baseline: number | null;
  width: number;
  /** The highest minus the lowest, on the plans that both answered. */
  gap: Estimate;
  /** Multiplied by the number of pairs of judges, since these two were picked for being furthest apart. */
  p: number | null;
  holmP: number | null;
}

/** One judge's cell, with the verdicts behind it. */
type Entry = Omit<CellRow, "alignment"> & { alignment: number; selection: Selection };

export function judgeBand(context: GridContext): Rows<Band> {
  const rows = peerGroups(context)
    .flatMap((peers) => groupRows(entriesOf(peers, context), ["generator", "difficulty"]))
    .filter((entries) => entries.length > 1)
    .map((entries) => bandOf(entries, context));
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: "No two judges share a cell, metrics and a scale." };
}

function entriesOf(peers: RowGroup[], { summary }: GridContext): Entry[] {
  const selections = peers.flatMap((group) =>
    groupBy(group, ["generator", "difficulty"]).map((selection) => ({ ...group.key, ...selection.key, selection })),
  );
  return joinRows(selections, summary.cells, CELL_KEY).flatMap(([{ selection }, cell]) =>
    cell.alignment.value === null ? [] : { ...cell, alignment: cell.alignment.value, selection },
  );
}

function bandOf(entries: Entry[], { resamples }: GridContext): Omit<Band, "holmP"> {
  const sorted = entries.toSorted((a, b) => b.alignment - a.alignment);
  const [highest, lowest] = [sorted[0], sorted.at(-1)] as [Entry, Entry];
  const { condition, generator, difficulty, baseline } = highest;
  const { difference, p } = contrastOf(highest.selection, lowest.selection, { measure: "alignment", resamples });
  const judges = entries.length;
  return {
    condition,
    generator,
    difficulty,
    judges,
    lowest: { ...judgeKey(lowest), alignment: lowest.alignment },
    highest: { ...judgeKey(highest), alignment: highest.alignment },
    baseline: baseline.value,
    width: highest.alignment - lowest.alignment,
    gap: difference,
    p: p === null ? null : Math.min(1, (p * judges * (judges - 1)) / 2),
  };
}

export interface StratifiedCell extends CellKey {
  alignment: Estimate;
}

interface Strata {
  /** For each record of the table, its topology and its place among that topology's records. */
  topologies: Uint32Array;
  places: Uint32Array;
  resamples: Resamples[];
}

/** The paper's own intervals: plain 2.5% tails of 2,000 resamples, each of which keeps every topology's size. */
export function stratifiedCells(context: GridContext): Rows<StratifiedCell> {
  const { table } = context.all;
  if (table.columns.topology.values.length < 2) return { leftOut: "There are no two topologies to stratify by." };
  const strata = strataOf(context);
  const rows = rowGroups(context).flatMap((group) =>
    groupBy(group, ["generator", "difficulty"]).map((cell) => {
      const sums = sumAmounts([amountsOf(validOf(cell), alignmentIn(table))]);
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
  const rows = joinRows(made(analyses?.stratifiedCells)?.rows ?? [], cells, CELL_KEY).map(([row, cell]) => ({
    ...row,
    baseline: cell.baseline.value,
  }));
  const stratified = tableOf<(typeof rows)[number]>("cells-stratified", rows, [
    ...keys,
    ...fieldColumns("alignment", "baseline"),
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
    ...fieldColumns("baseline"),
    column("gap", "Paired gap", "points", ({ gap }) => gap),
    HOLM_P,
  ]);
  return tableBlocks(table, { title: "The band that judges span", folded: true });
}
