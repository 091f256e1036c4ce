import { capitalized } from "../../../records/phrases.js";
import type { ModelUse } from "../../../report/run-facts.js";
import { type ColumnOf, column, type Table, tableOf } from "../../../report/table.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import type { Comparison, ContenderRow, DifferenceRow, SliceRow } from "../analysis/comparison.js";

const DIFFERENCE: ColumnOf<DifferenceRow>[] = [
  column("pairs", "Pairs", "count", (row) => row.pairs),
  column("difference", "Difference", "points", (row) => row.difference),
  column("p", "p", "p", (row) => row.p),
  column("holmP", "Holm p", "p", (row) => row.holmP),
];

export function contendersTable({ contenders, measure }: Comparison, models: ModelUse[]): Table {
  const useOf = ({ judge, rubric }: ContenderRow): ModelUse | undefined =>
    models.find((use) => use.role === "judge" && use.name === judge && (use.rubric ?? rubric) === rubric);
  const label = capitalized(MEASURE_NAMES[measure]);
  const figures: ColumnOf<ContenderRow>[] = [
    column(measure, label, "percent", (row) => row.score),
    column("detection", "Detection", "percent", (row) => row.detection),
    column("falseAlarms", "False alarms", "percent", (row) => row.falseAlarms),
  ];
  const cost = column<ContenderRow>("cost", "Cost", "dollars", (row) => useOf(row)?.cost ?? (useOf(row) ? null : 0));
  return tableOf("contenders", contenders, [
    column(
      "name",
      contenders.every(({ name, rubric }) => name === rubric) ? "Rubric" : "Judge",
      "text",
      (row) => row.name,
    ),
    ...figures.filter(({ key }, at) => at === 0 || key !== measure),
    column("failed", "Failed", "count", (row) => row.failed),
    ...(contenders.some((row) => useOf(row)?.cost) ? [cost] : []),
  ]);
}

export function differencesTable({ differences }: Comparison): Table {
  return tableOf<DifferenceRow>("differences", differences, [
    column("a", "This", "text", (row) => row.a),
    column("b", "Less this", "text", (row) => row.b),
    ...DIFFERENCE,
  ]);
}

export function slicesTable({ slices }: Comparison): Table {
  return tableOf<SliceRow>("slices", slices, [
    column("b", "Rival", "text", (row) => row.b),
    column("by", "By", "text", (row) => row.by),
    column("slice", "Slice", "text", (row) => row.slice),
    column("measure", "Measure", "text", (row) => MEASURE_NAMES[row.measure]),
    ...DIFFERENCE,
    column("reverses", "Reverses", "text", (row) => (row.reverses ? "yes" : "")),
  ]);
}

export function flipsTable({ flippedItems, leader }: Comparison): Table {
  return tableOf("flips", flippedItems, [
    column("item", "Plan", "text", (row) => row.item),
    column("truth", "Truth", "text", (row) => (row.faulty ? "faulty" : "correct")),
    column("b", "Rival", "text", (row) => row.b),
    column("better", "Did better", "text", (row) => row.better),
    column("aReason", `Reason of ${leader}`, "text", (row) => row.aReason ?? ""),
    column("bReason", "Reason of the rival", "text", (row) => row.bReason ?? ""),
  ]);
}
