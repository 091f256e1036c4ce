import { count } from "../../../records/phrases.js";
import { CONDITION, DIFFICULTY, generatorColumn, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { isSameRow } from "../../../table/groups.js";
import { inCondition, judgeName, plansName } from "../../../table/names.js";
import type { CellRow, Summary } from "../../../table/summary.js";
import { fixed } from "../../../table/wording.js";
import type { Band } from "../analysis/judge-band.js";
import type { StratifiedCell } from "../analysis/stratified-cells.js";
import { FIGURES } from "./judges.js";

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
