import type { Chart } from "../chart.js";
import type { Drawing } from "./drawing.js";
import { drawForest } from "./forest.js";
import { drawHeatmap } from "./heatmap.js";
import { drawLimits } from "./limits.js";
import { drawLines } from "./lines.js";
import { drawScatter } from "./scatter.js";

/** This module brings in Plot, which is slow to load. Import it only when there is a chart to draw. */
export function draw(chart: Chart, room: number): Drawing {
  switch (chart.kind) {
    case "lines":
      return drawLines(chart, room);
    case "heatmap":
      return drawHeatmap(chart, room);
    case "forest":
      return drawForest(chart, room);
    case "limits":
      return drawLimits(chart, room);
    case "scatter":
      return drawScatter(chart, room);
  }
}
