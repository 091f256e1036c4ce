import { expect, it } from "vitest";
import { contestOf } from "../../pipeline/jobs/compare/contest.js";
import { comparisonOf } from "../../pipeline/jobs/compare/findings.js";
import { FlippedPlans } from "../../pipeline/jobs/compare/flips.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { Resamples } from "../../pipeline/stats/resamples.js";
import { rowsOf, tableOf } from "./rows.js";
import { simulatedRows } from "./two-rubrics.js";

function compared(rows, options = {}) {
  const contest = contestOf(tableOf(rows), { seed: 1, ...options });
  const flips = new FlippedPlans(contest, 1);
  for (const each of rows) flips.note(each);
  return comparisonOf(contest, flips);
}

const erring = (rubric: string, rate: number, options = {}) => simulatedRows(() => rate, { rubric, ...options });

it("names a winner only if it beats every rival", () => {
  const [good, poor] = [erring("good", 0.05), erring("poor", 0.3)];
  expect(compared([...good, ...poor]).winner).toBe("good");
  const tied = compared([...good, ...poor, ...good.map((each) => ({ ...each, rubric: "twin" }))]);
  expect(tied).toMatchObject({ winner: null, reason: expect.stringContaining("good and twin are level") });
  // The exact binomial limit for none in 100.
  expect(tied.smallestDifference).toBeCloseTo(0.0362, 4);
});

it("decides on agreement alone where the scale has no order", () => {
  const scale = { ...parseScale("0,1"), unordered: true };
  const rows = [...erring("a", 0.05, { scale }), ...erring("b", 0.3, { scale })];
  const { winner, measure, slices } = compared(rows);
  expect([winner, measure, new Set(slices.map((slice) => slice.measure))]).toEqual([
    "a",
    "agreement",
    new Set(["agreement"]),
  ]);
  expect(() => compared(rows, { measure: "detection" })).toThrow("only agreement");
});

it("takes fewer false alarms for better", () => {
  expect(compared([...erring("a", 0.3), ...erring("b", 0.05)], { measure: "falseAlarms" }).winner).toBe("b");
});

it("seldom names a winner between equal rubrics", () => {
  // Resamples cost more than a contest, and do not depend on the verdicts.
  const drawn = Array.from({ length: 20 }, (_, seed) => new Resamples({ records: 60, seed }));
  const winners = Array.from({ length: 1000 }, (_, seed) => {
    const table = tableOf([...erring("a", 0.2, { seed, records: 60 }), ...erring("b", 0.2, { seed, records: 60 })]);
    return contestOf(table, { seed, resamples: drawn[seed % drawn.length] }).winner;
  });
  expect(winners.filter(Boolean).length).toBeLessThanOrEqual(60);
}, 60_000);

it("warns of a probe on which the winner is surely worse", () => {
  const blind = simulatedRows((probe) => Number(probe === "broken-order"), { rubric: "blind" });
  const { winner, slices, warnings } = compared([...blind, ...erring("even", 0.3)]);
  expect(winner).toBe("blind");
  expect(slices.filter(({ reverses }) => reverses)).toMatchObject([
    { by: "group", slice: "form" },
    { by: "probe", slice: "broken-order" },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/balanced accuracy on form, .*; detection on broken-order/)]);
});

const failingEvery = (nth: number, rows) => rows.map((each, at) => (at % nth ? each : { ...each, score: null }));

it.each(["balancedAccuracy", "detection", "falseAlarms"])(
  "names no winner whose %s rests on failed verdicts",
  (measure) => {
    const rows = [...failingEvery(3, erring("shy", 0)), ...erring("steady", 0.15)];
    const { winner, leader, reason, warnings } = compared(rows, { measure });
    expect({ winner, leader }).toEqual({ winner: null, leader: "shy" });
    expect(reason).toContain("not ahead of steady once failed verdicts count as wrong");
    expect(warnings).toEqual([expect.stringContaining("shy might not be ahead of steady")]);
  },
);

it("names a winner whose failed verdicts are too few to matter, or are its rival's too", () => {
  const [good, poor] = [erring("good", 0), erring("poor", 0.15)];
  expect(compared([...failingEvery(51, good), ...poor]).winner).toBe("good");
  expect(compared([...failingEvery(3, good), ...failingEvery(3, poor)]).winner).toBe("good");
  expect(compared([...good, ...failingEvery(3, poor)]).winner).toBe("good");
});

it("names no winner against a rival that never answered", () => {
  const { winner, leader, reason } = compared([...erring("mute", 0, { score: null }), ...erring("other", 0.1)]);
  expect({ winner, leader }).toEqual({ winner: null, leader: "other" });
  expect(reason).toContain("cannot be compared");
});

it("lists flipped plans with both reasons", () => {
  const a = rowsOf([0, 0, 1], [0, 0, 1], { rubric: "a", reason: "A says." });
  const b = rowsOf([0, 1, 1], [0, 0, 1], { rubric: "b", reason: "B says." });
  expect(compared([...a, ...b]).flippedItems).toEqual([
    { item: "item-1", faulty: true, a: "a", b: "b", better: "a", aReason: "A says.", bReason: "B says." },
  ]);
});

it("does not take a plan in doubt for a faulty one", () => {
  const truths = [true, false, "unknown", false];
  const rows = (rubric: string, scores: number[]) =>
    rowsOf(scores, [0, 1, 0, 1], { rubric }).map((row, at) => ({
      ...row,
      faulty: truths[at],
      generator: at < 2 ? "mixed" : "unfaulted",
    }));
  const both = [...rows("a", [0, 1, 0, 1]), ...rows("b", [0, 1, 1, 0])];
  expect(compared(both, { measure: "agreement" }).flippedItems.map(({ faulty }) => faulty)).toEqual(["unknown", false]);
  expect(compared(both).slices.find(({ slice }) => slice === "unfaulted")).toMatchObject({
    measure: "falseAlarms",
    difference: { value: -1 },
  });
});

it("leaves out, and counts, plans on whose truth the contenders differ", () => {
  const rows = [...rowsOf([0, 1, 1], [0, 1, 1], { rubric: "a" }), ...rowsOf([0, 1, 1], [0, 1, 0], { rubric: "b" })];
  const { items, differences, warnings } = compared(rows, { measure: "agreement" });
  expect([items, differences[0].difference.value]).toEqual([2, 0]);
  expect(warnings).toEqual([expect.stringContaining("1 plan")]);
});
