import * as Plot from "@observablehq/plot";
import type { LineChart } from "../chart.js";
import { axisTitle, boundsOf, leftAxis, scaleOf } from "./axis.js";
import { dots, GRID, guideLook, type Look, labels, legendEntry, line, lookOf, plot } from "./canvas.js";
import { type Drawing, distinct, type Panel } from "./drawing.js";
import { LINE_HEIGHT, widest, wrap } from "./text.js";

const PLOT_HEIGHT = 220;
const WIDEST_PERIOD = 100;

interface Series {
  name: string;
  look: Look;
  /** Sideways, as a share of a category, so that intervals do not hide each other. */
  shift: number;
}

export function drawLines(chart: LineChart, room: number): Drawing {
  const facets = distinct(chart.points.map(({ facet }) => facet));
  const series = seriesOf(chart);
  const across = facets.length === 4 ? 2 : Math.min(facets.length, 3);
  const width = room < 600 ? room : Math.min(560, Math.floor(room / across) - 16);
  const hasGaps = chart.points.some(({ y }) => y.value === null);
  const outlier = outlierOf(chart, facets);
  const axisValues = (facet: string): number[] =>
    valuesOf(chart, (other) => (other === outlier) === (facet === outlier));
  return {
    panels: facets.map((facet) => panelOf(chart, { facet, series, width, values: axisValues(facet) })),
    legend: series.map(({ name, look }) => legendEntry(name, look, { withLine: true })),
    notes: [
      ...(outlier === undefined ? [] : [`The panel “${outlier}” has a wider axis of its own.`]),
      ...(hasGaps ? ["A point is left out where the data cannot give its figure."] : []),
    ],
  };
}

function valuesOf({ points }: LineChart, isKept: (facet: string) => boolean): number[] {
  return points.flatMap(({ facet, y }) => (isKept(facet) ? boundsOf(y) : []));
}

/** Panels share an axis, unless one of them would squeeze all the others into under half of it. */
function outlierOf(chart: LineChart, facets: string[]): string | undefined {
  const spanOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
  return facets.find((facet) => {
    const rest = spanOf(valuesOf(chart, (other) => other !== facet));
    return rest > 0 && 2 * rest < spanOf(valuesOf(chart, (other) => other === facet));
  });
}

function seriesOf({ points }: LineChart): Series[] {
  const names = distinct(points.filter(({ guide }) => !guide).map(({ series }) => series));
  const guides = distinct(points.map(({ series }) => series)).filter((name) => !names.includes(name));
  const gap = Math.min(0.08, 0.6 / names.length);
  return [
    ...names.map((name, at) => ({ name, look: lookOf(at), shift: (at - (names.length - 1) / 2) * gap })),
    ...guides.map((name, at) => ({ name, look: guideLook(at), shift: 0 })),
  ];
}

interface PanelRequest {
  facet: string;
  series: Series[];
  width: number;
  /** What its axis must hold. */
  values: number[];
}

function panelOf(chart: LineChart, { facet, series, width, values }: PanelRequest): Panel {
  const categories = distinct(chart.points.map(({ x }) => x));
  const title = wrap(axisTitle(chart.y), width);
  const top = title.length * LINE_HEIGHT + 14;
  const bottom = top + PLOT_HEIGHT;
  const scale = scaleOf({ unit: chart.y.unit, values, range: [bottom, top], spacing: 26 });
  const left = widest(scale.ticks.map(({ text }) => text)) + 8;
  const band = (width - left) / categories.length;
  const nameWidth = chart.overTime ? Math.max(band, Math.min(widest(categories) + 12, WIDEST_PERIOD)) : band;
  const step = Math.ceil(nameWidth / band);
  const lastNamed = categories.length - 1 - Math.floor(step / 2);
  const names = categories
    .map((name, at) => ({ lines: wrap(name, nameWidth - 4), x: left + band * (at + 0.5), y: bottom + 10 }))
    .filter(({ x }, at) => (lastNamed - at) % step === 0 && x >= nameWidth / 2);
  const seriesMarks = series.toReversed().flatMap(({ name, look, shift }) => {
    const own = chart.points.filter((point) => point.facet === facet && point.series === name);
    const points = categories.map((category, at) => {
      const [low = NaN, y = NaN, high = NaN] = own.flatMap((point) => (point.x === category ? boundsOf(point.y) : []));
      return { x: left + band * (at + 0.5 + shift), y, low, high };
    });
    // A guide spans each category, so that it still shows behind a series that equals it.
    const steps = points.flatMap(({ x, y }) => [-0.46, 0.46, NaN].map((by) => ({ x: x + by * band, y })));
    const path = look.symbol ? points : steps;
    const intervals = Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: look.colour, strokeOpacity: 0.55 });
    return [intervals, line(path, look), dots(points, look)];
  });
  const picture = plot({
    width,
    height: bottom + 14 + LINE_HEIGHT * Math.max(...names.map(({ lines }) => lines.length)),
    y: scale.options,
    marks: [
      Plot.ruleY(scale.ticks, { y: "value", x1: left, x2: width, ...GRID }),
      leftAxis(scale, title, left - 6),
      labels(names, { lineAnchor: "top" }),
      ...seriesMarks,
    ],
  });
  return { ...picture, title: facet };
}
