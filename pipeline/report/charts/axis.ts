import * as Plot from "@observablehq/plot";
import type { Estimate } from "../../stats/estimate.js";
import type { Axis } from "../chart.js";
import type { Unit } from "../table.js";
import { type Label, labels, MUTED } from "./canvas.js";

export interface Scale {
  /** For Plot. */
  options: Plot.ScaleOptions;
  ticks: { text: string; value: number; pixel: number }[];
  pixelOf(value: number): number;
}

interface ScaleRequest {
  unit: Unit;
  values: number[];
  range: [number, number];
  /** The least room for a tick, in pixels. */
  spacing: number;
  log?: boolean;
}

export function boundsOf(figure: Estimate | number): number[] {
  if (typeof figure === "number") return [figure];
  return figure.value === null ? [] : [figure.low, figure.value, figure.high];
}

export function axisTitle({ label, unit }: Axis): string {
  return unit === "points" && !/point/i.test(label) ? `${label} (points)` : label;
}

/** A scale that holds every value, from one round number to another. A log scale cannot hold zero. */
export function scaleOf({ unit, values, range, spacing, log }: ScaleRequest): Scale {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const most = Math.max(3, Math.floor(Math.abs(range[1] - range[0]) / spacing));
  const isLog = log === true && low > 0 && high > 3 * low;
  const ticks = isLog ? logTicks(low, high, most) : linearTicks(...widened(low, high, unit), most);
  const options: Plot.ScaleOptions = { type: isLog ? "log" : "linear", domain: [ticks[0], ticks.at(-1)], range };
  const pixelOf = Plot.scale({ x: options }).apply;
  return {
    options: { ...options, axis: null },
    ticks: ticks.map((value) => ({ value, text: tickText(value, unit), pixel: pixelOf(value) })),
    pixelOf,
  };
}

/** The numbers of a vertical axis, which end at `right`, and its title in the top corner. */
export function leftAxis({ ticks }: Scale, title: string[], right: number): Plot.Markish {
  const numbers = ticks.map(({ text, pixel }) => ({ lines: [text], x: right, y: pixel }));
  return [
    labels([{ lines: title, x: 0, y: 2 }], { fill: MUTED, textAnchor: "start", lineAnchor: "top" }),
    labels(numbers, { fill: MUTED, textAnchor: "end" }),
  ];
}

/** The title of a horizontal axis, with its numbers above it. */
export function bottomAxis({ ticks }: Scale, title: Label): Plot.Markish {
  const numbers = ticks.map(({ text, pixel }) => ({ lines: [text], x: pixel, y: title.y - 20 }));
  return labels([...numbers, title], { fill: MUTED, lineAnchor: "top" });
}

function widened(low: number, high: number, unit: Unit): [number, number] {
  if (high - low > 1e-9) return [low, high];
  const margin = Math.abs(low) / 10 || 0.05;
  const canBeNegative = unit === "points" || unit === "decimal" || low < 0;
  return [
    canBeNegative ? low - margin : Math.max(0, low - margin),
    unit === "percent" && high <= 1 ? Math.min(1, high + margin) : high + margin,
  ];
}

function linearTicks(low: number, high: number, most: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const ends = (step: number): [number, number] => [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  const steps = [1, 2, 5, 10].map((factor) => factor * power);
  const step = steps.find((each) => ends(each)[1] - ends(each)[0] <= most) ?? 20 * power;
  const [first, last] = ends(step);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

function logTicks(low: number, high: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const stride = Math.ceil((last - first) / most);
  const powers = Array.from({ length: Math.ceil((last - first) / stride) + 1 }, (_, at) => 10 ** (first + at * stride));
  const ticks = 2 * (last - first) <= most ? powers.flatMap((power) => [power, 3 * power]) : powers;
  return ticks.filter((_, at) => (ticks[at + 1] ?? Infinity) > low && (ticks[at - 1] ?? 0) < high);
}

function tickText(value: number, unit: Unit): string {
  const isRate = unit === "percent" || unit === "points";
  const digits = (isRate ? 100 * value : value).toLocaleString("en-US", {
    minimumFractionDigits: unit === "dollars" && !Number.isInteger(value) ? 2 : 0,
    maximumFractionDigits: 8,
    signDisplay: unit === "points" ? "exceptZero" : "auto",
  });
  return `${unit === "dollars" ? "$" : ""}${digits}${unit === "percent" ? "%" : ""}`;
}
