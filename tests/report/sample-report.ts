import type { Chart } from "../../pipeline/report/chart.js";
import type { Report } from "../../pipeline/report/report.js";
import { column, tableOf } from "../../pipeline/report/table.js";

const LONG_NAME = "openrouter:some-laboratory/a-very-long-model-name-70b-instruct-2031-01-01 (simulated)";
const TOPOLOGIES = ["linear", "fan-out", "fan-in", "diamond", "optional-enrichment", "loop-like"];
const MISSING = { value: null, reason: "Too few records." };

export const judgesOf = (count: number) =>
  Array.from({ length: count }, (_, at) => (at === 1 ? LONG_NAME : `simulated:judge-${at + 1}`));

const around = (value: number, margin = 0.02) => ({ value, low: value - margin, high: value + margin });
const wobble = (a: number, b: number) => ((a * 7 + b * 3) % 11) / 10;
const titled = (name: string) => ({ name, title: `A made-up chart of ${name}`, caption: "How to read it." });

/** Every kind of chart, with negative, missing and coinciding figures. */
export function sampleCharts(judges: string[]): Chart[] {
  const points = ["with-gt", "without-gt", "corrupted-gt"].flatMap((facet, f) =>
    ["easy", "medium", "hard"].flatMap((x, d) => [
      ...judges.map((series, j) => ({
        facet,
        series,
        x,
        y: j === 2 && d === 1 ? MISSING : around(0.95 - 0.04 * d - 0.03 * f - 0.1 * wobble(j, f)),
      })),
      { facet, series: "Baseline", x, y: around(0.85 - 0.05 * d), guide: true },
    ]),
  );
  const cells = (columns: string[], low: number) =>
    judges.flatMap((row, j) =>
      columns.map((column, c) => ({ row, column, value: j === 2 && c === 0 ? null : low + (1 - low) * wobble(j, c) })),
    );
  const alignment = { label: "Alignment", unit: "percent" } as const;
  const scores = ["0", "0.5", "1"];
  return [
    { kind: "lines", ...titled("lines"), y: alignment, points },
    { kind: "heatmap", ...titled("topologies"), value: alignment, cells: cells(TOPOLOGIES, 0.7) },
    {
      kind: "heatmap",
      ...titled("kappa"),
      value: { label: "Kappa", unit: "decimal" },
      diverging: true,
      cells: cells(judges, -0.4),
    },
    {
      kind: "heatmap",
      ...titled("confusion"),
      value: { label: "Verdicts", unit: "count" },
      rowLabel: "Reference",
      columnLabel: "Judge's score",
      cells: judges.flatMap((facet, j) =>
        scores.flatMap((row, r) => scores.map((column, c) => ({ facet, row, column, value: 9000 * wobble(j + r, c) }))),
      ),
    },
    {
      kind: "forest",
      ...titled("forest"),
      x: { label: "Change in alignment", unit: "points" },
      rows: judges.flatMap((label, j) =>
        ["GT lift", "Corrupted GT"].map((series, s) => ({
          label,
          series,
          estimate: j === 2 && s === 1 ? MISSING : around(0.06 * wobble(j, s) - 0.1 * s),
        })),
      ),
    },
    {
      kind: "scatter",
      ...titled("scatter"),
      x: { label: "False alarms", unit: "percent" },
      y: { label: "Detection", unit: "percent" },
      points: judges.flatMap((label, j) =>
        ["with-gt", "without-gt"].map((_, s) => ({
          label,
          x: around(0.02 + 0.3 * wobble(j, s) ** 3),
          y: j === 2 ? MISSING : around(0.97 - 0.3 * wobble(s, j) ** 3),
        })),
      ),
    },
    {
      kind: "scatter",
      ...titled("cost"),
      x: { label: "Cost of 1,000 verdicts", unit: "dollars", log: true },
      y: { label: "Skill", unit: "decimal" },
      points: judges.map((label, j) => ({ label, x: 0.02 * 2 ** j, y: around(wobble(j, 1) - 0.4, 0.1) })),
    },
  ];
}

export function sampleReport(judges: string[]): Report {
  const table = (name: string, names: string[]) =>
    tableOf(name, names, [
      column("judge", "Judge", "text", (judge) => judge),
      ...TOPOLOGIES.map((key, at) => column(key, key, "percent", () => (at === 3 ? MISSING : around(0.9)))),
      column("lift", "Lift", "points", () => around(-0.01)),
    ]);
  return {
    title: "A made-up study",
    subtitle: "No figure here was measured.",
    sections: [
      {
        title: "Findings",
        blocks: [
          { kind: "decision", tone: "open", label: "Inconclusive", text: `Nothing is known of ${judges.at(-1)}.` },
          { kind: "caveats", items: judges.slice(0, 2) },
          { kind: "list", items: judges.slice(0, 2) },
          { kind: "code", lines: judges.slice(0, 2) },
          { kind: "table", title: "Judges", table: { ...table("judges", judges), main: true } },
          {
            kind: "table",
            title: "Every cell",
            folded: true,
            table: table(
              "cells",
              judges.flatMap((j) => [j, j, j]),
            ),
          },
        ],
      },
      ...sampleCharts(judges).map((chart) => ({ title: chart.name, blocks: [{ kind: "chart" as const, chart }] })),
    ],
  };
}
