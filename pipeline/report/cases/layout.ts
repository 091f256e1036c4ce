import { groupBy } from "../../records/group-by.js";
import { fillLines, LINE_HEIGHT } from "../charts/text.js";
import type { Box, CallGraph, CallNode } from "./case-set.js";

const WIDTH = 122;
const GAP = 18;
/** Offsets within a gap, which keep the edges of neighbouring calls apart. */
const LANES = [0, -4, 4];
const ROW_GAP = 28;
const PADDING = 6;
/** More than this in a row would be too small to read on a phone. */
const MOST_ABREAST = 3;
const LINE_LENGTH = 16;
const MOST_LINES = 3;

/** Draws each call under those that it depends on. Calls that were made are also kept in their order, right or wrong. */
export function layOut(nodes: CallNode[], { wereMade }: { wereMade?: boolean } = {}): CallGraph {
  const labelled = nodes.map((node) => ({ ...node, lines: linesOf(node.name), x: 0, y: 0, width: WIDTH, height: 0 }));
  const layers = wereMade ? layersInOrder(nodes) : layersOf(nodes);
  const rows = [...groupBy(labelled, (node) => layers[labelled.indexOf(node)] as number)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, layer]) => inRows(layer));
  const width = Math.max(1, ...rows.map((row) => row.length)) * (WIDTH + GAP) + GAP;
  let y = PADDING;
  for (const row of rows) {
    // The first line holds the id.
    const height =
      2 * PADDING + LINE_HEIGHT * Math.max(...row.map((node) => 1 + node.lines.length + node.marks.length));
    const left = (width - row.length * (WIDTH + GAP) + GAP) / 2;
    for (const [at, node] of row.entries()) Object.assign(node, { x: left + at * (WIDTH + GAP), y, height });
    y += height + ROW_GAP;
  }
  const edges = labelled.flatMap((node) =>
    node.sources.map((source) =>
      route(labelled[source] as Box, node, { rows, lane: LANES[source % LANES.length] as number }),
    ),
  );
  return { width, height: Math.max(0, y - ROW_GAP + PADDING), nodes: labelled, edges };
}

/** The longest path to each node. A plan's wires may form a cycle, which is cut where it is met. */
function layersOf(nodes: CallNode[]): number[] {
  const known = new Map<number, number>();
  const layerOf = (position: number): number => {
    if (!known.has(position)) {
      known.set(position, -1);
      known.set(position, 1 + Math.max(-1, ...(nodes[position] as CallNode).sources.map(layerOf)));
    }
    return known.get(position) as number;
  };
  return nodes.map((_, position) => layerOf(position));
}

/** A call joins the row of the one before it, unless a wire runs between it and that row, either way. */
function layersInOrder(nodes: CallNode[]): number[] {
  let [layer, first] = [0, 0];
  return nodes.map(({ sources }, position) => {
    const row = nodes.slice(first, position);
    if (row.some((other, at) => sources.includes(first + at) || other.sources.includes(position))) {
      [layer, first] = [layer + 1, position];
    }
    return layer;
  });
}

function inRows<T>(layer: T[]): T[][] {
  const abreast = Math.ceil(layer.length / Math.ceil(layer.length / MOST_ABREAST));
  return [...groupBy(layer, (node) => Math.floor(layer.indexOf(node) / abreast)).values()];
}

/** An edge passes the rows on its way through their gaps, so that it never seems to end at one of their calls. */
function route(from: Box, to: Box, { rows, lane }: { rows: Box[][]; lane: number }): string {
  const [start, end] = [from.x + WIDTH / 2, to.x + WIDTH / 2];
  let [x, y] = [start, from.y + from.height];
  let path = `M${x} ${y}`;
  const curveTo = (nextX: number, top: number, bottom: number): void => {
    const middle = (y + top) / 2;
    path += `C${x} ${middle} ${nextX} ${middle} ${nextX} ${top}V${bottom}`;
    [x, y] = [nextX, bottom];
  };
  for (const row of rows) {
    const { y: top, height } = row[0] as Box;
    if (top <= from.y || top >= to.y) continue;
    const gaps = row.flatMap((box) => [box.x - GAP / 2 + lane, box.x + WIDTH + GAP / 2 + lane]);
    const detour = (gap: number): number => Math.abs(gap - x) + Math.abs(gap - end);
    curveTo(
      gaps.reduce((best, gap) => (detour(gap) < detour(best) ? gap : best)),
      top,
      top + height,
    );
  }
  curveTo(end, to.y - PADDING, to.y);
  return path;
}

/** Breaks a name between its words where it can. */
function linesOf(name: string): string[] {
  const words = name.split(/(?<=[_.\- /])|(?<=[a-z])(?=[A-Z])/);
  const pieces = words.flatMap((word) => word.match(new RegExp(`.{1,${LINE_LENGTH}}`, "gsu")) ?? []);
  const lines = fillLines(pieces, (line) => line.length <= LINE_LENGTH).filter(Boolean);
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`] : lines;
}
