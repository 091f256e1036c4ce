import { expect, it } from "vitest";
import { gridReport } from "../../pipeline/jobs/grid/report.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { blocksOf } from "../../pipeline/report/report.js";
import { analyzed, judged } from "../analysis/grid.js";

it("charts judges on different scales by the balanced accuracy that ranks them", () => {
  const rows = [...judged("keen", 40, 6), ...judged("graded", 20, 0, { scale: parseScale("1-5") })].map((row, at) => ({
    ...row,
    topology: at % 2 ? "linear" : "diamond",
  }));
  const report = gridReport({ name: "study", summary: analyzed(rows), models: [] });
  const chart = blocksOf(report).find((block) => block.kind === "chart" && block.chart.name === "by-topology").chart;
  // In each topology, keen catches 20 of 20 and passes 27 of 30, and graded catches 10 and passes all.
  expect(chart.cells.map(({ row, value }) => `${row} ${value.toFixed(2)}`).sort()).toEqual([
    "graded 0.25",
    "graded 0.25",
    "keen 0.45",
    "keen 0.45",
  ]);
});
