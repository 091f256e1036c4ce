import * as Plot from "@observablehq/plot";
import { list } from "../../records/phrases.js";
import type { ScatterPlot } from "../chart.js";
import { axisTitle, boundsOf, scaleOf } from "./axis.js";
import { GRID, labels, MUTED, PAPER, plot } from "./canvas.js";
import { type Drawing, distinct, type LegendEntry } from "./drawing.js";
import { type Box, type PlacedLabel, type Point, placeLabels } from "./place-labels.js";
import { dots, lookOf } from "./series.js";
import { LINE_HEIGHT, widest, wrap } from "./text.js";

const MOST_NAMES = 14;

export function drawScatter(chart: ScatterPlot, room: number): Drawing {
  const known = chart.points.filter(({ x, y }) => boundsOf(x).length > 0 && y.value !== null);
  const width = Math.min(room, 800);
  const yTitle = wrap(axisTitle(chart.y), width);
  const top = yTitle.length * LINE_HEIGHT + 24;
  const bottom = top + (width < 600 ? 260 : 320);
  const ys = known.flatMap((point) => boundsOf(point.y));
  const y = scaleOf({ ...chart.y, values: ys, range: [bottom, top], spacing: 44 });
  const [left, right] = [widest(y.ticks.map(({ text }) => text)) + 14, width - 26];
  const xs = known.flatMap((point) => boundsOf(point.x));
  const x = scaleOf({ ...chart.x, values: xs, range: [left, right], spacing: width < 600 ? 54 : 70 });
  const points = known.map(({ label, ...point }) => {
    const [x1 = 0, across = x1, x2 = x1] = boundsOf(point.x).map((value) => x.pixelOf(value));
    const [y1 = 0, down = y1, y2 = y1] = boundsOf(point.y).map((value) => y.pixelOf(value));
    return { label, x: across, y: down, x1, x2, y1, y2 };
  });
  const frame = { left: left - 2, right: width, top: top - 18, bottom: bottom + 4 };
  const { names, key } = namesOf(points, frame, distinct(chart.points.map(({ label }) => label)));
  const xTitle = wrap(axisTitle(chart.x) + (x.options.type === "log" ? ", log scale" : ""), right - left);
  const xTicks = x.ticks.map(({ text, pixel }) => ({ lines: [text], x: pixel, y: bottom + 10 }));
  const yTicks = y.ticks.map(({ text, pixel }) => ({ lines: [text], x: left - 10, y: pixel }));
  const look = lookOf(0);
  const leaders = names.flatMap(({ leader }) => leader ?? []);
  const panel = plot({
    width,
    height: bottom + 32 + xTitle.length * LINE_HEIGHT,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.ruleX(x.ticks, { x: "pixel", y1: top, y2: bottom, ...GRID }),
      Plot.ruleY(y.ticks, { y: "pixel", x1: left, x2: right, ...GRID }),
      Plot.ruleY(
        y.ticks.slice(1).filter(({ value }) => value === 0),
        { y: "pixel", x1: left, x2: right, stroke: MUTED },
      ),
      labels([{ lines: yTitle, x: 0, y: 2 }], { fill: MUTED, textAnchor: "start", lineAnchor: "top" }),
      labels(yTicks, { fill: MUTED, textAnchor: "end" }),
      labels([...xTicks, { lines: xTitle, x: (left + right) / 2, y: bottom + 30 }], { fill: MUTED, lineAnchor: "top" }),
      Plot.ruleX(points, { x: "x", y1: "y1", y2: "y2", stroke: look.colour, strokeOpacity: 0.45 }),
      Plot.ruleY(points, { y: "y", x1: "x1", x2: "x2", stroke: look.colour, strokeOpacity: 0.45 }),
      Plot.link(leaders, { x1: "x1", y1: "y1", x2: "x2", y2: "y2", stroke: MUTED, strokeDasharray: "1 2" }),
      dots(points, look),
      labels(names, { stroke: PAPER, strokeWidth: 3 }),
    ],
  });
  const missing = chart.points.filter((point) => !known.includes(point)).map(({ label }) => label);
  const notes = missing.length > 0 ? [`Not drawn, for want of a figure: ${list(missing)}.`] : [];
  return { panels: [panel], legend: key, notes };
}

/** Points bear their names where there is room, and otherwise numbers with a key. */
function namesOf(
  points: (Point & { label: string })[],
  frame: Box,
  all: string[],
): { names: PlacedLabel[]; key: LegendEntry[] } {
  const named = points.map((point) => ({ ...point, lines: wrap(point.label, 170) }));
  const names = points.length <= MOST_NAMES && placeLabels(named, { frame, reach: 48 });
  if (names) return { names, key: [] };
  const numbered = points.map((point) => ({ ...point, lines: [String(all.indexOf(point.label) + 1)] }));
  return {
    names: placeLabels(numbered, { frame, reach: frame.right }) ?? numbered,
    key: all.map((label, at) => ({ label: `${at + 1}: ${label}` })),
  };
}
