import * as Plot from "@observablehq/plot";
// The same library in one file, which loads in a third of the time.
import { parseHTML } from "linkedom/worker";
import type { Picture } from "./drawing.js";
import { FONT_SIZE, LINE_HEIGHT } from "./text.js";

const { document } = parseHTML("<!doctype html><html></html>");

export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const PAPER = "var(--paper)";
export const GRID = { stroke: "var(--rule)", strokeOpacity: 1 } as const;

export interface Label {
  lines: string[];
  x: number;
  y: number;
}

export function plot(options: Plot.PlotOptions & { width: number; height: number }): Picture {
  const [width, height] = [Math.ceil(options.width), Math.ceil(options.height)];
  const svg = Plot.plot({ ...options, width, height, document });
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
