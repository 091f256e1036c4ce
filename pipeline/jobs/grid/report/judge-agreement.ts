import { list } from "../../../records/phrases.js";
import { UNSTATED } from "../../../records/verdict.js";
import type { Heatmap } from "../../../report/chart.js";
import { judgeAlone } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import type { Summary } from "../../../table/summary.js";
import { decimalWithInterval } from "../../../table/wording.js";
import type { JudgePair, PanelAgreement } from "../analysis/agreement/pairs.js";
import { ascendingBy, cellsOf, disagreementColumns, halfSentence, judgeInFull } from "./agreement-wording.js";

type Pair = JudgePair & { panel: string };

const PAIR_COLUMNS: ColumnOf<Pick<Pair, "panel" | "first" | "second">>[] = [
  column("panel", "Panel", "text", (row) => row.panel),
  column("first", "First judge", "text", (row) => row.first),
  column("second", "Second judge", "text", (row) => row.second),
];

export function judgeAgreementSection({ summary }: GridReportInput): Section | undefined {
  const agreement = made(summary.analyses?.judgeAgreement);
  if (!agreement) return undefined;
  const pairs = agreement.panels.flatMap(({ panel, pairs }) =>
    pairs.map((pair) => ({
      ...pair,
      panel,
      first: judgeAlone(summary, pair.first),
      second: judgeAlone(summary, pair.second),
    })),
  );
  const alone = agreement.alone.map((key) => `"${judgeInFull(summary, key)}"`);
  return {
    title: "Agreement between judges",
    blocks: [
      paragraph(
        rangeOfKappa(pairs),
        halfSentence(pairs.map(({ confusion }) => confusion)),
        "Judges can agree with each other and all be wrong.",
        alone.length > 0 ? `No other judge was put the same question as ${list(alone)}.` : undefined,
      ),
      ...(pairs.length > 1 ? [{ kind: "chart", chart: kappaMatrix(summary, agreement.panels) } as const] : []),
      ...pairTables(pairs),
    ],
  };
}

function rangeOfKappa(pairs: Pair[]): string {
  const known = ascendingBy(pairs, ({ kappa }) => kappa).map(
    ({ row, figure }) =>
      `${decimalWithInterval(figure)} for ${row.first} and ${row.second}${row.panel === UNSTATED ? "" : `, ${row.panel}`}`,
  );
  if (known.length === 0) return "No pair of judges has a kappa; the table says why.";
  return known.length === 1 ? `Kappa is ${known[0]}.` : `Kappa runs from ${known[0]}, to ${known.at(-1)}.`;
}

function kappaMatrix(summary: Summary, panels: PanelAgreement[]): Heatmap {
  const cells = panels.flatMap(({ panel, judges, pairs }) =>
    judges.slice(1).flatMap(({ judge }) =>
      pairs
        .filter(({ second }) => second === judge)
        .map(({ first, kappa }) => ({
          facet: panel,
          row: judgeAlone(summary, judge),
          column: judgeAlone(summary, first),
          value: kappa.value,
        })),
    ),
  );
  return {
    kind: "heatmap",
    name: "kappa-matrix",
    title: "Kappa between judges",
    caption: "Cohen's kappa over the scores that both judges gave. At 1 they always agree, and at 0 only by chance.",
    value: { label: "Kappa", unit: "decimal" },
    diverging: cells.some(({ value }) => value !== null && value < 0),
    cells,
  };
}

function pairTables(pairs: Pair[]): Block[] {
  const figures = tableOf<Pair>("judge-pairs", pairs, [
    ...PAIR_COLUMNS,
    column("scale", "Compared on", "text", (row) => row.scale),
    column("n", "Scores", "count", (row) => row.n),
    column("agreement", "Agreement", "percent", (row) => row.agreement),
    column("kappa", "Kappa", "decimal", (row) => row.kappa),
    ...disagreementColumns(pairs),
  ]);
  const cells = pairs.flatMap(({ panel, first, second, confusion }) =>
    cellsOf(confusion).map((cell) => ({ panel, first, second, ...cell })),
  );
  const counts = tableOf<(typeof cells)[number]>("judge-pair-confusion", cells, [
    ...PAIR_COLUMNS,
    column("firstGave", "First gave", "text", (cell) => cell.row),
    column("secondGave", "Second gave", "text", (cell) => cell.column),
    column("count", "Scores", "count", (cell) => cell.count),
  ]);
  return [
    ...tableBlocks({ ...figures, main: true }, { title: "Each pair of judges", folded: pairs.length > 6 }),
    ...tableBlocks(counts, { title: "Confusion matrices of the pairs", folded: true }),
  ];
}
