// The case browser: a plan beside its ground truth.
/** @import { ArgumentDifference, CallGraph, PlanComparison } from "./types.js" */
import { html, svg } from "./elements.js";

const LINE_HEIGHT = 14;

/**
 * Each mark has an outline of its own, so that none rests on colour.
 * @param {CallGraph["nodes"][number]} node
 */
function outlineOf({ x, y, width, height, marks }) {
  const [right, bottom, middle] = [x + width, y + height, y + height / 2];
  /** @param {number[]} points */
  const polygon = (...points) => svg("polygon", { points: points.join(" ") });
  if (marks.includes("extra"))
    return polygon(x + 9, y, right - 9, y, right + 2, middle, right - 9, bottom, x + 9, bottom, x - 2, middle);
  if (marks.includes("out of order")) return polygon(x + 6, y, right + 3, y, right - 6, bottom, x - 3, bottom);
  if (marks.includes("wrong arguments")) return polygon(x, y, right - 16, y, right, y + 16, right, bottom, x, bottom);
  return svg("rect", { x, y, width, height, rx: 8 });
}

/** @param {CallGraph["nodes"][number]} node */
function nodeOf(node) {
  const { x, y, width, height, id, name, lines, marks } = node;
  const rows = [
    [id.slice(0, 16), "id"],
    ...lines.map((line) => [line, "name"]),
    ...marks.map((mark) => [mark, "mark"]),
  ];
  const top = y + (height - rows.length * LINE_HEIGHT) / 2 + 11;
  return svg(
    "g",
    { "data-marks": marks.length > 0 && marks.join(", ") },
    svg("title", {}, name),
    outlineOf(node),
    rows.map(([text, kind], at) =>
      svg("text", { x: x + width / 2, y: top + at * LINE_HEIGHT, class: `case-${kind}` }, text),
    ),
  );
}

/** @type {(title: string, drawing: CallGraph) => HTMLElement} */
function graphOf(title, { width, height, nodes, edges }) {
  const caption = html("figcaption", {}, title);
  if (nodes.length === 0) return html("figure", {}, caption, html("p", { class: "case-quiet" }, "No calls."));
  const label = nodes.map(({ id, name, marks }) => [`${id} ${name}`, ...marks].join(", ")).join("; ");
  const arrows = nodes.filter(({ sources }) => sources.length > 0);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": `${title}: ${label}` },
    edges.map((d) => svg("path", { d, class: "case-edge" })),
    arrows.map((node) => svg("path", { d: `M${node.x + node.width / 2} ${node.y}l-4 -7h8z`, class: "case-arrow" })),
    nodes.map(nodeOf),
  );
  const calls = nodes.map((node) =>
    html(
      "li",
      {},
      html("b", {}, `${node.id} ${node.name} `),
      node.arguments,
      node.result && html("div", {}, `→ ${node.result}`),
    ),
  );
  const listing = html(
    "details",
    {},
    html("summary", {}, "Arguments and results"),
    html("ul", { class: "case-calls" }, calls),
  );
  return html("figure", {}, caption, picture, listing);
}

/** @param {PlanComparison} comparison */
export function comparisonOf({ plan, truth, differences, notes }) {
  /** @type {(label: string, value: string | undefined) => HTMLElement[]} */
  const side = (label, value) => [html("dt", {}, label), html("dd", {}, value ? html("code", {}, value) : "not given")];
  /** @param {ArgumentDifference} difference */
  const difference = ({ call, key, given, expected }) =>
    html(
      "div",
      { class: "case-difference" },
      html("div", {}, html("b", {}, key), ` in ${call}`),
      html("dl", {}, side("Plan", given), side("Ground truth", expected)),
    );
  return [
    html("div", { class: "case-graphs" }, graphOf("Plan", plan), graphOf("Ground truth", truth)),
    notes.map((note) => html("p", {}, note)),
    html(
      "p",
      { class: "case-quiet" },
      "Arrows are wires in the plan, and dependencies in the ground truth. Marks come from the graph reference, whichever reference gave the scores, and include values that a rubric may ignore.",
    ),
    differences.length > 0 && [html("h4", {}, "Arguments that differ"), differences.map(difference)],
  ].flat();
}
