import type { LineChart } from "../../../report/chart.js";
import { DIFFICULTY } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import type { PassK } from "../execution/pass-k.js";
import { nameOf, passKFinding } from "./execution-wording.js";

export const GENERATOR: ColumnOf<{ generator: string; simulated?: boolean }> = column(
  "generator",
  "Generator",
  "text",
  nameOf,
);

export const PASS_K_COLUMNS: ColumnOf<PassK>[] = [
  column("k", "k", "count", (row) => row.k),
  column("tasks", "Tasks", "count", (row) => row.tasks),
  column("any", "pass@k (any succeeds)", "percent", (row) => row.any),
  column("all", "pass^k (all succeed)", "percent", (row) => row.all),
];

export function executedTrialsSection({ summary }: GridReportInput): Section | undefined {
  const rows = (summary.execution?.generators ?? []).flatMap(({ generator, simulated, difficulty, passK }) =>
    passK.map((row) => ({ generator, simulated, difficulty, ...row })),
  );
  if (rows.length === 0) return undefined;
  const overall = rows.filter(({ difficulty }) => difficulty === null);
  const byDifficulty = tableOf<(typeof rows)[number]>(
    "pass-k-by-difficulty",
    rows.filter(({ difficulty }) => difficulty !== null),
    [GENERATOR, DIFFICULTY, ...PASS_K_COLUMNS],
  );
  return {
    title: "Success over several trials",
    blocks: [...trialBlocks("pass-k", overall), ...tableBlocks(byDifficulty, { title: "By difficulty", folded: true })],
  };
}

export function recordedTrialsSection({ summary: { recordedPassK } }: GridReportInput): Section | undefined {
  const title = "Success over several trials, by recorded outcome";
  return recordedPassK && { title, blocks: trialBlocks("recorded-pass-k", recordedPassK) };
}

function trialBlocks(name: string, rows: PassK[]): Block[] {
  const chart: LineChart = {
    kind: "lines",
    name,
    title: "Any of k trials, and all of them",
    caption: "The further the two panels part as k grows, the more a success is luck. Bars are 95% intervals.",
    y: { label: "Share of tasks", unit: "percent" },
    points: rows.flatMap((row) => [
      { facet: "pass@k: any succeeds", series: nameOf(row), x: `k = ${row.k}`, y: row.any },
      { facet: "pass^k: all succeed", series: nameOf(row), x: `k = ${row.k}`, y: row.all },
    ]),
  };
  return [
    paragraph(passKFinding(rows)),
    { kind: "chart", chart },
    ...tableBlocks(tableOf<PassK>(name, rows, [GENERATOR, ...PASS_K_COLUMNS]), { title: "pass@k and pass^k" }),
  ];
}
