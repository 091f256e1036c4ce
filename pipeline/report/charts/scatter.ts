import * as Plot from "@observablehq/plot";
import { list } from "../../records/phrases.js";
import type { ScatterPlot } from "../chart.js";
import { axisTitle, bottomAxis, boundsOf, leftAxis, scaleOf } from "./axis.js";
import { dots, GRID, labels, lookOf, MUTED, PAPER, plot } from "./canvas.js";
import { type Drawing, distinct, type LegendEntry } from "./drawing.js";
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
  const look = lookOf(0);
  const leaders = names.flatMap(({ leader }) => leader ?? []);
  const panel = plot({
    width,
    height: bottom + 32 + xTitle.length * LINE_HEIGHT,
    marks: [
      Plot.ruleX(x.ticks, { x: "pixel", y1: top, y2: bottom, ...GRID }),
      Plot.ruleY(y.ticks, { y: "pixel", x1: left, x2: right, ...GRID }),
      Plot.ruleY(
        y.ticks.slice(1).filter(({ value }) => value === 0),
        { y: "pixel", x1: left, x2: right, stroke: MUTED },
      ),
      leftAxis(y, yTitle, left - 10),
      bottomAxis(x, { lines: xTitle, x: (left + right) / 2, y: bottom + 30 }),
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

interface Point {
  x: number;
  y: number;
}

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface PlacedLabel extends Point {
  lines: string[];
  /** From the point to its label, where they are too far apart to belong together at a glance. */
  leader?: { x1: number; y1: number; x2: number; y2: number };
}

const NEAR = 8;
const STEP = 12;
/** In degrees. Corners come first, since a point's intervals run along the axes. */
const DIRECTIONS = [-45, 45, -135, 135, 0, 180, -90, 90, -20, 20, -160, 160, -70, 70, -110, 110];

/** Gives each point the nearest free place for its label, or gives nothing if one has none within reach. */
function placeLabels(
  points: (Point & { lines: string[] })[],
  { frame, reach }: { frame: Box; reach: number },
): PlacedLabel[] | undefined {
  const taken: Box[] = [];
  const placed: PlacedLabel[] = [];
  for (const point of points) {
    // A label keeps further from other points than from its own, or it would seem to be theirs.
    const obstacles = [...taken, ...points.filter((other) => other !== point).map((other) => boxAround(other, 16, 16))];
    const free = [...candidates(point, reach)].find(
      ({ box }) => contains(frame, box) && !obstacles.some((other) => overlap(box, other)),
    );
    if (!free) return undefined;
    taken.push(free.box);
    placed.push(free.label);
  }
  return placed;
}

function* candidates(point: Point & { lines: string[] }, reach: number): Iterable<{ label: PlacedLabel; box: Box }> {
  const [width, height] = [widest(point.lines) + 2, point.lines.length * LINE_HEIGHT + 1];
  for (let distance = NEAR; distance <= reach; distance += STEP) {
    for (const degrees of DIRECTIONS) {
      const [across, down] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const [x2, y2] = [point.x + distance * across, point.y + distance * down];
      const centre = { x: x2 + (Math.round(across) * width) / 2, y: y2 + (Math.round(down) * height) / 2 };
      const leader = distance > NEAR ? { x1: point.x, y1: point.y, x2, y2 } : undefined;
      yield { label: { ...centre, lines: point.lines, leader }, box: boxAround(centre, width, height) };
    }
  }
}

function boxAround({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function contains(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top && inner.bottom <= outer.bottom
  );
}
