import type { Estimate } from "../stats/estimate.js";
import type { Unit } from "./table.js";

export interface Axis {
  label: string;
  unit: Unit;
}

interface Titled {
  /** Its file name. */
  name: string;
  title: string;
  /** How to read it, in a sentence or two. It is also the text for readers who cannot see it. */
  caption: string;
}

/** A figure across ordered categories, with a line for each series and a panel for each facet. */
export interface LineChart extends Titled {
  kind: "lines";
  /** Whether the categories are periods in order, so that some may go unnamed where room is short. */
  overTime?: boolean;
  y: Axis;
  /** A `guide`, such as the baseline, is drawn dashed and grey. */
  points: { facet: string; series: string; x: string; y: Estimate; guide?: boolean }[];
}

export interface Heatmap extends Titled {
  kind: "heatmap";
  value: Axis;
  rowLabel?: string;
  columnLabel?: string;
  /** Whether values either side of zero mean opposite things. */
  diverging?: boolean;
  cells: { facet?: string; row: string; column: string; value: number | null }[];
}

/** Differences with their intervals, about a line at zero. */
export interface ForestPlot extends Titled {
  kind: "forest";
  x: Axis;
  rows: { label: string; series: string; estimate: Estimate }[];
}

export interface ScatterPlot extends Titled {
  kind: "scatter";
  x: Axis & { log?: boolean };
  y: Axis;
  points: { label: string; x: Estimate | number; y: Estimate }[];
}

export interface LimitRow {
  label: string;
  estimate: Estimate;
  baseline: number | null;
  limit: number;
  limitIs: "least" | "most";
  /** Whether it is surely beyond its limit. */
  isOutside: boolean;
  isTotal: boolean;
}

/** Shares with their intervals, each beside its limit and a baseline. The panels come in pairs. */
export interface LimitChart extends Titled {
  kind: "limits";
  /** The legend's names for the estimates and for the baselines. */
  subject: string;
  baseline: string;
  panels: { title: string; rows: LimitRow[] }[];
}

/** What a chart shows, with no word on how it is drawn. Categories appear in the order in which they first occur. */
export type Chart = LineChart | Heatmap | ForestPlot | ScatterPlot | LimitChart;
