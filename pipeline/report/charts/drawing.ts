import type { Chart } from "../chart.js";

/** A piece of SVG and its size in pixels. Its colours are the page's CSS variables. */
export interface Picture {
  svg: string;
  width: number;
  height: number;
}

export interface Panel extends Picture {
  title?: string;
}

export interface LegendEntry {
  label: string;
  swatch?: Picture;
}

/** A chart in parts, for the page or a file to arrange. */
export interface Drawing {
  panels: Panel[];
  legend: LegendEntry[];
  /** What the scale means, or what could not be drawn. */
  notes: string[];
}

/** The widths that charts are drawn for. Text keeps its size, so a phone gets a drawing of its own. */
export const ROOM = { wide: 920, narrow: 340 } as const;

/** Each chart of a report, drawn at both widths. */
export type Drawings = ReadonlyMap<Chart, Record<keyof typeof ROOM, Drawing>>;

export function distinct<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}
