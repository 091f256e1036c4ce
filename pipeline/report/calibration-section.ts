import type { Calibration, CalibrationBin } from "../table/calibration.js";
import type { JudgeRow } from "../table/summary.js";
import { fixed } from "../table/wording.js";
import { rowColumns } from "./columns.js";
import type { Section } from "./report.js";
import { type GridReportInput, paragraph, tableBlocks } from "./section.js";
import { type ColumnOf, column, tableOf } from "./table.js";

type Bin = JudgeRow & CalibrationBin;

export const BIN_COLUMNS: ColumnOf<CalibrationBin>[] = [
  column("bin", "Confidence", "text", ({ from, to }) => `${from} to ${to}`),
  column("n", "n", "count", ({ n }) => n),
  column("confidence", "Mean confidence", "percent", ({ confidence }) => confidence),
  column("accuracy", "Right", "percent", ({ accuracy }) => accuracy),
];

export function calibrationSection({ summary }: GridReportInput): Section | undefined {
  const rows = summary.judges.flatMap((row) => (row.calibration ? [{ ...row, ...row.calibration }] : []));
  if (rows.length === 0) return undefined;
  const errors = [...new Set(rows.map(({ ece }) => fixed(ece, 3)))].sort();
  const figures = tableOf<JudgeRow & Calibration>("calibration", rows, [
    ...rowColumns(summary),
    column("n", "n", "count", ({ n }) => n),
    column("ece", "ECE", "decimal", ({ ece }) => ece),
    column("brier", "Brier score", "decimal", ({ brier }) => brier),
  ]);
  const bins = rows.flatMap((row) => row.bins.map((bin) => ({ ...row, ...bin })));
  const detail = tableOf<Bin>("calibration-bins", bins, [...rowColumns(summary), ...BIN_COLUMNS]);
  return {
    title: "Calibration",
    blocks: [
      paragraph(
        `The calibration error (ECE) is ${errors.length > 1 ? `from ${errors[0]} to ${errors.at(-1)}` : errors[0]}.`,
        "It is the mean gap, over ten bins, between a judge's stated confidence and how often it rightly passed or flagged a plan.",
        "The Brier score is the mean squared gap on single verdicts. For both, 0 is best.",
      ),
      ...tableBlocks(figures),
      ...tableBlocks(detail, { title: "By confidence", folded: true }),
    ],
  };
}
