import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import type { LegendEntry, Picture } from "./drawing.js";
import { FONT_SIZE, LINE_HEIGHT } from "./text.js";

// The same library in one file, which loads in a third of the time.

const { document } = parseHTML("<!doctype html><html></html>");

const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const PAPER = "var(--paper)";
export const GRID = { stroke: "var(--rule)", strokeOpacity: 1 } as const;
const PIXELS = { type: "identity", axis: null } as const;

export interface Label {
  lines: string[];
  x: number;
  y: number;
}

/** A scale that is not given is in pixels. */
export function plot(options: Plot.PlotOptions & { width: number; height: number }): Picture {
  const [width, height] = [Math.ceil(options.width), Math.ceil(options.height)];
  const svg = Plot.plot({ x: PIXELS, y: PIXELS, ...options, width, height, document });
  // Plot's own styles assume a white page. The font is inherited instead.
  svg.querySelector("style")?.remove();
  for (const name of ["class", "font-family"]) svg.removeAttribute(name);
  svg.setAttribute("font-size", String(FONT_SIZE));
  const markup = String(svg).replace(/<[^>]+>/g, (tag) => tag.replace(/(\.\d\d)\d+/g, "$1"));
  return { svg: markup, width, height };
}

/** Text that is placed in pixels, whatever the scales. */
export function labels(items: Label[], options: Plot.TextOptions = {}): Plot.Markish {
  return Plot.text(items, {
    x: { value: "x", scale: null },
    y: { value: "y", scale: null },
    text: (item: Label) => item.lines.join("\n"),
    lineHeight: LINE_HEIGHT / FONT_SIZE,
    fill: INK,
    ...options,
  });
}

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star"] as const;
const DASHES = [undefined, "1.5 3", "7 2 1.5 2"];
const GUIDE_DASHES = ["5 4", "2 3", "10 3"];

/** How a series is told from the others, with colour or without. */
export interface Look {
  colour: string;
  /** Guides have none. */
  symbol?: Plot.SymbolName;
  hollow?: boolean;
  dash?: string;
}

/** Once the shapes run out they come round again, hollow, in other colours and on dotted lines. */
export function lookOf(index: number): Look {
  const round = Math.floor(index / SYMBOLS.length);
  return {
    colour: `var(--series-${((index + 2 * round) % SYMBOLS.length) + 1})`,
    symbol: SYMBOLS[index % SYMBOLS.length],
    hollow: round % 2 === 1,
    dash: DASHES[round % DASHES.length],
  };
}

export function guideLook(index: number): Look {
  return { colour: MUTED, dash: GUIDE_DASHES[index % GUIDE_DASHES.length] };
}

export function dots(points: { x: number; y: number }[], { colour, symbol, hollow }: Look): Plot.Markish {
  const fill = hollow ? PAPER : colour;
  return symbol && Plot.dot(points, { x: "x", y: "y", symbol, r: 3.4, stroke: colour, strokeWidth: 1.2, fill });
}

export function line(points: { x: number; y: number }[], { colour, dash }: Look): Plot.Markish {
  return Plot.line(points, { x: "x", y: "y", stroke: colour, strokeWidth: 1.5, strokeDasharray: dash });
}

export function legendEntry(label: string, look: Look, { withLine }: { withLine: boolean }): LegendEntry {
  const [width, y] = [withLine ? 28 : 14, 7];
  const ends = [0, width].map((x) => ({ x, y }));
  const marks = [withLine ? line(ends, look) : null, dots([{ x: width / 2, y }], look)];
  return { label, swatch: plot({ width, height: 2 * y, margin: 0, marks }) };
}
