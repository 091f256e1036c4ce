import * as Plot from "@observablehq/plot";
import type { ForestPlot } from "../chart.js";
import { show } from "../table.js";
import { axisTitle, bottomAxis, boundsOf, scaleOf } from "./axis.js";
import { dots, GRID, type Label, labels, legendEntry, lookOf, MUTED, plot } from "./canvas.js";
import { type Drawing, distinct } from "./drawing.js";
import { LINE_HEIGHT, widest, wrap } from "./text.js";

const ROW_HEIGHT = 18;
const GROUP_GAP = 14;

interface Layout {
  names: Label[];
  rows: (ForestPlot["rows"][number] & { y: number })[];
  /** The stretches that hold rows. Grid lines keep to them, and so off the names. */
  bands: { top: number; bottom: number }[];
  bottom: number;
}

export function drawForest(chart: ForestPlot, room: number): Drawing {
  const width = Math.min(room, 800);
  const isNarrow = width < 600;
  const nameWidth = isNarrow ? width : Math.min(260, widest(chart.rows.map(({ label }) => label)));
  const { names, rows, bands, bottom } = layOut(chart, nameWidth, isNarrow);
  const figures = rows.map(({ estimate, y }) => ({ ...show(estimate, chart.x.unit), y }));
  const intervalWidth = isNarrow ? 0 : widest(figures.map(({ interval }) => interval ?? "")) + 10;
  const left = isNarrow ? 16 : nameWidth + 24;
  const right = width - intervalWidth - widest(figures.map(({ text }) => text)) - 18;
  const values = [0, ...rows.flatMap(({ estimate }) => boundsOf(estimate))];
  const scale = scaleOf({ unit: chart.x.unit, values, range: [left, right], spacing: isNarrow ? 42 : 60 });
  const series = distinct(rows.map((row) => row.series));
  const seriesMarks = series.flatMap((name, at) => {
    const points = rows.flatMap(({ series: own, estimate, y }) =>
      own === name && estimate.value !== null ? [{ ...estimate, x: estimate.value, y }] : [],
    );
    const look = lookOf(at);
    return [
      Plot.ruleY(points, { y: "y", x1: "low", x2: "high", stroke: look.colour, strokeWidth: 2 }),
      dots(points, look),
    ];
  });
  const grid = bands.flatMap((band) => scale.ticks.map(({ value }) => ({ ...band, value })));
  const title = { lines: wrap(axisTitle(chart.x), right - left), x: (left + right) / 2, y: bottom + 24 };
  const texts = figures.map(({ text, y }) => ({ lines: [text], x: width - intervalWidth - 1, y }));
  const intervals = figures.map(({ interval = "", y }) => ({ lines: [interval], x: width - intervalWidth + 9, y }));
  const panel = plot({
    width,
    height: title.y + title.lines.length * LINE_HEIGHT + 2,
    x: scale.options,
    marks: [
      Plot.ruleX(grid, { x: "value", y1: "top", y2: "bottom", ...GRID }),
      Plot.ruleX(bands, { x: 0, y1: "top", y2: "bottom", stroke: MUTED }),
      labels(names, { textAnchor: "start" }),
      bottomAxis(scale, title),
      labels(texts, { textAnchor: "end" }),
      isNarrow ? null : labels(intervals, { fill: MUTED, textAnchor: "start" }),
      ...seriesMarks,
    ],
  });
  const legend = series.flatMap((name, at) => (name ? [legendEntry(name, lookOf(at), { withLine: false })] : []));
  return { panels: [panel], legend, notes: [] };
}

/** Rows are grouped under their name, which stands beside them, or above them where there is no room. */
function layOut(chart: ForestPlot, nameWidth: number, namesAbove: boolean): Layout {
  const layout: Layout = { names: [], rows: [], bands: [], bottom: 2 };
  for (const label of distinct(chart.rows.map((row) => row.label))) {
    const own = chart.rows.filter((row) => row.label === label);
    const lines = wrap(label, nameWidth);
    const [nameHeight, rowsHeight] = [lines.length * LINE_HEIGHT, own.length * ROW_HEIGHT];
    const top = layout.bottom + (namesAbove ? nameHeight + 3 : 0);
    const height = namesAbove ? rowsHeight : Math.max(nameHeight, rowsHeight) + 4;
    const first = top + (height - rowsHeight + ROW_HEIGHT) / 2;
    layout.names.push({ lines, x: 0, y: layout.bottom + (namesAbove ? nameHeight : height) / 2 });
    layout.rows.push(...own.map((row, at) => ({ ...row, y: first + at * ROW_HEIGHT })));
    layout.bands.push({ top, bottom: top + height });
    layout.bottom = top + height + GROUP_GAP;
  }
  return { ...layout, bottom: layout.bottom - GROUP_GAP + 4 };
}
