import fc from "fast-check";
import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { scaleOf } from "../../pipeline/report/charts/axis.js";
import { lookOf } from "../../pipeline/report/charts/canvas.js";
import { draw } from "../../pipeline/report/charts/draw.js";
import { textWidth, wrap } from "../../pipeline/report/charts/text.js";

const titled = { name: "chart", title: "Chart", caption: "" };
const points = { label: "Lift", unit: "points" };
const missing = { value: null, reason: "Too few records." };

const parsed = (chart) => parseHTML(`<html>${draw({ ...titled, ...chart }, 920).panels[0].svg}</html>`).document;
const placeOf = (node) =>
  node
    .getAttribute("transform")
    .match(/[\d.]+/g)
    .map(Number);
const placeOfText = (document, text) =>
  placeOf([...document.querySelectorAll("text")].find((node) => node.textContent === text));

describe("a chart", () => {
  it("draws an estimate and its interval where the axis says", () => {
    const estimate = { value: -0.02, low: -0.04, high: 0.06 };
    const document = parsed({ kind: "forest", x: points, rows: [{ label: "a", series: "", estimate }] });
    const interval = document.querySelector('[stroke-width="2"] line');
    expect(Number(document.querySelector("circle").getAttribute("cx"))).toBe(placeOfText(document, "-2")[0]);
    expect(Number(interval.getAttribute("x1"))).toBe(placeOfText(document, "-4")[0]);
    expect(Number(interval.getAttribute("x2"))).toBe(placeOfText(document, "+6")[0]);
  });

  it("puts a cell's number under its column and beside its row", () => {
    const cells = [
      { row: "a", column: "x", value: 0.1 },
      { row: "b", column: "y", value: 0.2 },
      { row: "a", column: "y", value: null },
    ];
    const document = parsed({ kind: "heatmap", value: { label: "Kappa", unit: "decimal" }, cells });
    const crossing = (row, column) => [placeOfText(document, column)[0], placeOfText(document, row)[1]];
    expect(placeOfText(document, "0.10")).toEqual(crossing("a", "x"));
    expect(placeOfText(document, "0.20")).toEqual(crossing("b", "y"));
    expect(placeOfText(document, "n/a")).toEqual(crossing("a", "y"));
  });

  it("gives a panel its own axis only where it would flatten the others, and says so", () => {
    const notesWith = (low) => {
      const point = (facet, from) => ({ facet, series: "a", x: "easy", y: { value: 0.9, low: from, high: 1 } });
      return draw({ ...titled, kind: "lines", y: points, points: [point("near", 0.8), point("far", low)] }, 920).notes;
    };
    expect(notesWith(0.7)).toEqual([]);
    expect(notesWith(0.1)).toEqual(["The panel “far” has a wider axis of its own."]);
  });

  it("names the points that it cannot draw", () => {
    const chart = { kind: "scatter", x: points, y: points, points: [{ label: "a", x: 1, y: missing }] };
    expect(draw({ ...titled, ...chart }, 920).notes).toEqual(["Not drawn, for want of a figure: a."]);
  });

  it.each([
    { kind: "lines", y: points, points: [] },
    { kind: "lines", y: points, points: [{ facet: "", series: "a", x: "easy", y: missing }] },
    { kind: "heatmap", value: points, cells: [] },
    { kind: "heatmap", value: points, diverging: true, cells: [{ row: "a", column: "a", value: 0 }] },
    { kind: "forest", x: points, rows: [] },
    { kind: "scatter", x: { ...points, log: true }, y: points, points: [] },
  ])("of $kind survives having nothing to show", (chart) => {
    expect(JSON.stringify(draw({ ...titled, ...chart }, 340))).not.toMatch(/NaN|Infinity|undefined/);
  });

  it("tells twelve series apart without colour", () => {
    const looks = Array.from({ length: 12 }, (_, at) => lookOf(at));
    expect(new Set(looks.map(({ symbol, hollow }) => `${symbol} ${hollow}`)).size).toBe(12);
  });
});

it("gives any figures an axis that holds them, with ticks that read differently", () => {
  const figures = fc.array(
    fc.integer({ min: -1e5, max: 1e6 }).map((value) => value / 1e4),
    { minLength: 1, maxLength: 4 },
  );
  fc.assert(
    fc.property(figures, fc.constantFrom("percent", "points", "dollars"), fc.boolean(), (values, unit, log) => {
      const { ticks, pixelOf } = scaleOf({ unit, values, log, range: [0, 300], spacing: 50 });
      for (const value of values) expect(Math.abs(pixelOf(value) - 150)).toBeLessThan(150.01);
      expect(new Set(ticks.map(({ text }) => text)).size).toBe(ticks.length);
    }),
  );
});

it("wraps a name without losing any of it", () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 120 }), (name) => {
      const lines = wrap(name, 60);
      expect(lines.join("").replaceAll(" ", "")).toBe(name.replaceAll(" ", ""));
      for (const line of lines) expect(textWidth(line)).toBeLessThanOrEqual(60);
    }),
  );
});
