import * as Plot from "@observablehq/plot";
import type { Heatmap } from "../chart.js";
import { showNumber } from "../table.js";
import { axisTitle } from "./axis.js";
import { labels, MUTED, plot } from "./canvas.js";
import { type Drawing, distinct, type LegendEntry, type Panel } from "./drawing.js";
import { LINE_HEIGHT, widest, wordsOf, wrap } from "./text.js";

/** The darkest shade is still pale enough for ink. */
const SHADES = { least: 0.06, most: 0.66 };

type Shade = (value: number | null) => { fill: string; opacity: number };

export function drawHeatmap(chart: Heatmap, room: number): Drawing {
  const values = chart.cells.flatMap(({ value }) => value ?? []);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const reach = Math.max(-low, high);
  const shade: Shade = (value) => {
    if (value === null) return { fill: MUTED, opacity: 0 };
    if (chart.diverging && !/[1-9]/.test(showNumber(value, chart.value.unit)))
      return { fill: MUTED, opacity: SHADES.least };
    // The root keeps small effects visible beside one large one.
    const share = (chart.diverging ? Math.sqrt(Math.abs(value) / reach) : (value - low) / (high - low)) || 0;
    const fill = chart.diverging && value < 0 ? "var(--heat-negative)" : "var(--heat)";
    return { fill, opacity: SHADES.least + share * (SHADES.most - SHADES.least) };
  };
  const facets = distinct(chart.cells.map(({ facet }) => facet));
  return {
    panels: facets.map((facet) => panelOf(chart, facet, { shade, room })),
    legend: values.length > 0 ? [rampOf(chart, { low, high, shade })] : [],
    notes: [],
  };
}

function rampOf({ value }: Heatmap, { low, high, shade }: { low: number; high: number; shade: Shade }): LegendEntry {
  const shades = [0, 1, 2, 3, 4].map((at) => shade(low + ((high - low) * at) / 4));
  const marks = [boxes(shades.map((each, at) => ({ ...each, x1: 10 * at, x2: 10 * at + 10, y1: 1, y2: 13 })))];
  const range = distinct([low, high].map((bound) => showNumber(bound, value.unit))).join(" to ");
  return { label: `${axisTitle(value)}: ${range}`, swatch: plot({ width: 50, height: 14, marks }) };
}

function boxes(items: (Record<"x1" | "x2" | "y1" | "y2", number> & ReturnType<Shade>)[]): Plot.Markish {
  const fill = { value: "fill", scale: null };
  const fillOpacity = { value: "opacity", scale: null };
  return Plot.rect(items, { x1: "x1", x2: "x2", y1: "y1", y2: "y2", fill, fillOpacity });
}

function panelOf(chart: Heatmap, facet: string | undefined, { shade, room }: { shade: Shade; room: number }): Panel {
  const cells = chart.cells.filter((cell) => cell.facet === facet);
  const isAlone = cells.length === chart.cells.length;
  const [rows = [], columns = []] = (["row", "column"] as const).map((key) =>
    distinct(chart.cells.map((cell) => cell[key])).filter((name) => cells.some((cell) => cell[key] === name)),
  );
  const texts = cells.map(({ value }) => (value === null ? "n/a" : showNumber(value, chart.value.unit)));
  const request = { ...chart, rows, columns, texts, room, isAlone };
  const { width, height, left, rowTops, cellWidth, cellHeight, names } = layOutGrid(request);
  const placed = cells.map(({ row, column, value }, at) => {
    const [x1, y1] = [left + columns.indexOf(column) * cellWidth, rowTops[rows.indexOf(row)] ?? 0];
    const box = { x1: x1 + 1, x2: x1 + cellWidth - 1, y1: y1 + 1, y2: y1 + cellHeight - 1 };
    return { ...box, ...shade(value), lines: [texts[at] ?? ""], x: x1 + cellWidth / 2, y: y1 + cellHeight / 2 };
  });
  return { ...plot({ width, height, marks: [boxes(placed), labels(placed), names] }), title: facet };
}

interface GridRequest {
  rows: string[];
  columns: string[];
  rowLabel?: string;
  columnLabel?: string;
  /** What the cells say. */
  texts: string[];
  room: number;
  /** Facets keep small, so that several fit side by side. */
  isAlone: boolean;
}

interface GridLayout {
  width: number;
  height: number;
  left: number;
  cellWidth: number;
  cellHeight: number;
  rowTops: number[];
  /** The names of the rows and columns, and of the two sides. */
  names: Plot.Markish;
}

const NAME_WIDTH = { most: 230, turned: 120 };

function layOutGrid(request: GridRequest): GridLayout {
  const { columns, rowLabel = "", columnLabel = "", room, isAlone } = request;
  const { rows, heads, needed, isTurned } = namingOf(request);
  const nameRoom = Math.min(NAME_WIDTH.most, room - needed * columns.length - 10);
  // Each name stands above its row where there is no room beside it.
  const namesAbove = nameRoom < Math.min(widest([...rows, rowLabel]), 130);
  const beside = [...rows, rowLabel].flatMap((name) => wrap(name, nameRoom));
  const left = namesAbove ? 0 : widest(beside) + 10;
  const liked = isAlone ? Math.min(110, Math.max(76, widest(heads) + 10)) : 60;
  const cellWidth = Math.max(needed, Math.floor(Math.min(namesAbove ? room : liked, (room - left) / columns.length)));
  const width = left + cellWidth * columns.length;

  const headLines = heads.map((head) => wrap(head, isTurned ? NAME_WIDTH.turned : cellWidth - 4));
  const corner = namesAbove ? [] : wrap(rowLabel, nameRoom);
  const overhead = wrap(namesAbove && rowLabel ? `${columnLabel} (rows: ${rowLabel})` : columnLabel, width - left);
  const headHeight = Math.max(isTurned ? widest(headLines.flat()) : tallest(headLines), tallest([corner]));
  const top = (overhead[0] ? tallest([overhead]) + 4 : 0) + headHeight + 8;

  const rowLines = rows.map((row) => wrap(row, namesAbove ? width : nameRoom));
  const cellHeight = namesAbove ? 28 : Math.max(32, tallest(rowLines) + 4);
  const gaps = rowLines.map((lines) => (namesAbove ? tallest([lines]) + 8 : 0));
  const rowTops = gaps.map((_, at) => gaps.slice(0, at + 1).reduce((sum, gap) => sum + gap, top + at * cellHeight));
  const rowNames = rowLines.map((lines, at) => {
    const rowTop = rowTops[at] ?? 0;
    return namesAbove
      ? { lines, x: 1, y: rowTop - 2 - tallest([lines]) / 2 }
      : { lines, x: left - 8, y: rowTop + cellHeight / 2 };
  });
  const columnNames = headLines.map((lines, at) => ({ lines, x: left + (at + 0.5) * cellWidth, y: top - 7 }));
  const names = [
    labels(rowNames, { textAnchor: namesAbove ? "start" : "end" }),
    labels(columnNames, isTurned ? { rotate: -90, textAnchor: "start" } : { lineAnchor: "bottom" }),
    labels([{ lines: overhead, x: (left + width) / 2, y: 2 }], { fill: MUTED, lineAnchor: "top" }),
    labels([{ lines: corner, x: left - 8, y: top - 7 }], { fill: MUTED, textAnchor: "end", lineAnchor: "bottom" }),
  ];
  return { width, height: (rowTops.at(-1) ?? top) + cellHeight, left, cellWidth, cellHeight, rowTops, names };
}

interface Naming {
  rows: string[];
  heads: string[];
  /** The least width of a cell. */
  needed: number;
  /** Whether column names read upwards. */
  isTurned: boolean;
}

/** Column names lie flat if they fit. If not, they are numbered where they repeat the rows, and otherwise turned. */
function namingOf({ rows, columns, texts, room }: GridRequest): Naming {
  const least = widest(texts) + 6;
  const flat = Math.max(least, widest(columns.flatMap(wordsOf)) + 4, Math.ceil(widest(columns) / 3));
  const nameRoom = room < 600 ? 0 : Math.min(widest(rows), NAME_WIDTH.most) + 10;
  if (flat * columns.length + nameRoom <= room) return { rows, heads: columns, needed: flat, isTurned: false };
  if (columns.every((column) => rows.includes(column))) {
    const heads = columns.map((column) => String(rows.indexOf(column) + 1));
    return { rows: rows.map((row, at) => `${at + 1}: ${row}`), heads, needed: least, isTurned: false };
  }
  const turned = tallest(columns.map((column) => wrap(column, NAME_WIDTH.turned))) + 4;
  return { rows, heads: columns, needed: Math.max(least, turned), isTurned: true };
}

function tallest(names: string[][]): number {
  return LINE_HEIGHT * Math.max(...names.map((lines) => lines.length));
}
