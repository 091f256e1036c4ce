import * as Plot from "@observablehq/plot";
import type { LimitChart, LimitRow } from "../chart.js";
import { show } from "../table.js";
import { dots, GRID, type Look, labels, legendEntry, lookOf, MUTED, plot } from "./canvas.js";
import { type Drawing, distinct, type Panel } from "./drawing.js";
import { LINE_HEIGHT, widest, wrap } from "./text.js";

const ROW_PADDING = 7;
const WIDEST_NAME = 160;
const FIGURE_WIDTH = 62;
const AXIS_HEIGHT = 22;
const BAD = "var(--bad)";
const WITHIN = lookOf(0);
const OUTSIDE: Look = { colour: BAD, symbol: "square" };
const BASELINE: Look = { colour: MUTED, symbol: "diamond", hollow: true };
const SHADE = { fill: BAD, fillOpacity: 0.1 };

export function drawLimits(chart: LimitChart, room: number): Drawing {
  const isNarrow = room < 600;
  const width = isNarrow ? room : Math.floor(room / 2) - 20;
  const nameWidth = Math.min(WIDEST_NAME, widest(chart.panels.flatMap(({ rows }) => rows.map(({ label }) => label))));
  const heightOf = (rows: LimitRow[]): number => rows.reduce((sum, row) => sum + rowHeight(row, nameWidth), 0);
  const panels = chart.panels.map(({ title, rows }, at): Panel => {
    // Panels stand in pairs, which must be as tall for their titles to line up.
    const beside = isNarrow ? [] : (chart.panels[at ^ 1]?.rows ?? []);
    const height = Math.max(heightOf(rows), heightOf(beside)) + AXIS_HEIGHT;
    return { ...panelOf(rows, { width, height, nameWidth }), title };
  });
  const all = chart.panels.flatMap(({ rows }) => rows);
  const entries: [string, Look, boolean][] = [
    [chart.subject, WITHIN, true],
    ["Surely outside its limit", OUTSIDE, all.some(({ isOutside }) => isOutside)],
    [chart.baseline, BASELINE, all.some(({ baseline }) => baseline !== null)],
  ];
  const zone = [Plot.rect([0], { x1: 0, x2: 20, y1: 0, y2: 14, ...SHADE }), Plot.ruleX([20], { stroke: BAD })];
  const legend = [
    ...entries.flatMap(([label, look, isUsed]) =>
      isUsed ? legendEntry(label, look, { withLine: look !== BASELINE }) : [],
    ),
    { label: "Beyond the limit", swatch: plot({ width: 22, height: 14, margin: 0, marks: zone }) },
  ];
  return { panels, legend, notes: [] };
}

function rowHeight({ label }: LimitRow, nameWidth: number): number {
  return wrap(label, nameWidth).length * LINE_HEIGHT + ROW_PADDING;
}

function panelOf(
  rows: LimitRow[],
  { width, height, nameWidth }: Record<"width" | "height" | "nameWidth", number>,
): Panel {
  const [left, right] = [nameWidth + 14, width - FIGURE_WIDTH];
  const xOf = (share: number): number => left + share * (right - left);
  let bottom = 0;
  const placed = rows.map((row) => {
    const top = bottom;
    bottom += rowHeight(row, nameWidth);
    const [x1, x2] = row.limitIs === "least" ? [left, xOf(row.limit)] : [xOf(row.limit), right];
    return { ...row, x1, x2, edge: xOf(row.limit), y1: top + 1, y2: bottom - 1, y: (top + bottom) / 2 };
  });
  const figures = distinct(placed.map(({ isOutside }) => isOutside)).flatMap((isOutside) => {
    const look = isOutside ? OUTSIDE : WITHIN;
    const points = placed.flatMap(({ estimate, y, ...row }) =>
      row.isOutside === isOutside && estimate.value !== null
        ? { x: xOf(estimate.value), x1: xOf(estimate.low), x2: xOf(estimate.high), y }
        : [],
    );
    return [
      Plot.ruleY(points, { y: "y", x1: "x1", x2: "x2", stroke: look.colour, strokeWidth: 2 }),
      dots(points, look),
    ];
  });
  const texts = placed.flatMap(({ label, estimate, y, isTotal, isOutside }) => {
    const style = { ...(isTotal && { fontWeight: 600 }), ...(isOutside && { fill: BAD }) };
    return [
      labels([{ lines: wrap(label, nameWidth), x: 0, y }], { ...style, textAnchor: "start" }),
      labels([{ lines: [show(estimate, "percent").text], x: width - 1, y }], { ...style, textAnchor: "end" }),
    ];
  });
  const ticks = [0, 0.5, 1].map((share) => ({ lines: [`${100 * share}%`], x: xOf(share), y: bottom + 4 }));
  const baselines = placed.flatMap(({ baseline, y }) => (baseline === null ? [] : { x: xOf(baseline), y }));
  return plot({
    width,
    height,
    marks: [
      Plot.ruleX(ticks, { x: "x", y1: 0, y2: bottom, ...GRID }),
      Plot.rect(placed, { x1: "x1", x2: "x2", y1: "y1", y2: "y2", ...SHADE }),
      Plot.ruleX(placed, { x: "edge", y1: "y1", y2: "y2", stroke: BAD }),
      ...figures,
      // Larger and unfilled, so that it still shows where it equals the figure.
      Plot.dot(baselines, { x: "x", y: "y", symbol: BASELINE.symbol, r: 5, stroke: MUTED, strokeWidth: 1.2 }),
      labels(ticks, { fill: MUTED, lineAnchor: "top" }),
      ...texts,
    ],
  });
}
