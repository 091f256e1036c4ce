import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyzeGrid } from "../../pipeline/jobs/grid/analyses.js";
import { parseScale } from "../../pipeline/records/scale.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { seededRandom } from "../../pipeline/stats/random.js";
import { pairedDifference } from "../../pipeline/table/paired-difference.js";
import { judgeOf, row, rowsOf, summaryOf, tableOf } from "./rows.js";
import { sidesOf } from "./two-rubrics.js";

const times = <T>(count: number, value: T): T[] => new Array(count).fill(value);

/** Three judges under two conditions, on two metrics, with a few failed verdicts and weights from 1 to 4. */
function gridRows(seed: number): VerdictRow[] {
  const random = seededRandom(seed, "weights");
  const level = () => [0, 0.5, 1, 1][Math.floor(4 * random())];
  const scale = parseScale("0,0.5,1");
  return times(24, 0).flatMap((_, at) => {
    const references = { sequence: level(), tool_selection: level() };
    const [generator, difficulty] = [["a", "x"][at % 2], ["easy", "hard"][(at >> 1) % 2]];
    const plan = { item: `${at}`, generator, difficulty, samplingWeight: 1 + Math.floor(4 * random()), scale };
    return ["a", "b", "c"].flatMap((judge) =>
      ["with-gt", "without-gt"].flatMap((condition) => {
        const [hasFailed, confidence] = [random() < 0.05, Math.ceil(4 * random()) / 4];
        return Object.entries(references).map(([metric, reference]) =>
          row({ ...plan, judge, condition, metric, reference, confidence, score: hasFailed ? null : level() }),
        );
      }),
    );
  });
}

const FIGURE = /(value|worst|best|baseline|ece|confidence|accuracy|alignment|hedged|width|failureBounds\.\w+)$/i;

/** Every point estimate, by its path. */
function pointsIn(value: unknown, path = ""): [string, number][] {
  if (typeof value === "number") return FIGURE.test(path) ? [[path, value]] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => pointsIn(inner, `${path}.${key}`));
}

function allFigures(rows: VerdictRow[]) {
  const summary = summaryOf(rows);
  return new Map(pointsIn({ ...summary, analyses: analyzeGrid(tableOf(rows), summary) }));
}

describe("sampling weights", () => {
  it("give every figure that as many copies of each plan would", () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const rows = gridRows(seed);
        const copies = rows.flatMap(({ samplingWeight, ...each }) =>
          times(samplingWeight, 0).map((_, copy) => ({ ...each, item: `${each.item}/${copy}` })),
        );
        const [weighted, copied] = [allFigures(rows), allFigures(copies)];
        expect(weighted.size).toBeGreaterThan(500);
        for (const [path, value] of weighted) expect(value, path).toBeCloseTo(copied.get(path), 8);
      }),
      { numRuns: 2, endOnFailure: true },
    );
  });

  it("change nothing where they are all alike", () => {
    const rows = rowsOf([0, 0, 1, 1, 1, 0], [0, 0, 0, 1, 1, 1]);
    expect(summaryOf(rows.map((each) => ({ ...each, samplingWeight: 7 })))).toEqual(summaryOf(rows));
  });

  it("allow for missed faults among plans that were sampled thinly, though none was seen", () => {
    const caught = rowsOf(times(20, 0), times(20, 0));
    const passed = times(30, 0).map((_, at) => row({ item: `passed-${at}`, samplingWeight: 10 }));
    const { detection } = judgeOf([...caught, ...passed]);
    expect(detection.value).toBe(1);
    // With 30 faults among the 300 passed plans, a sample of 30 has none 3.6% of the time (hypergeometric).
    expect(detection.low).toBeLessThan(20 / 50);
  });

  it("leave out the analyses that cannot use them, with the reason", () => {
    const rows = gridRows(1);
    expect(analyzeGrid(tableOf(rows), summaryOf(rows)).againstReference).toEqual({
      leftOut: expect.stringContaining("sampled at unequal rates"),
    });
  });

  it.each([
    [[0], "verdicts.csv:1", "not above 0"],
    [[2, 3], "verdicts.csv:2", "is 3 here, but 2 in an earlier row"],
  ])("of %j are refused", (weights, place, message) => {
    const rows = weights.map((samplingWeight, at) => row({ judge: `${at}`, samplingWeight }));
    expect(() => tableOf(rows)).toThrow(new RegExp(`${place}.*${message}`, "s"));
  });
});

describe("plans with no reference", () => {
  const known = rowsOf([0, 1, 1, 0, null], [0, 0, 1, 1, 0]);
  const unknown = [0, 1, null].map((score, at) => row({ item: `unknown-${at}`, score, reference: null }));

  it("are counted, and are neither faulty nor correct", () => {
    const half = { value: 0.5 };
    expect(judgeOf([...known, ...unknown])).toMatchObject({
      n: 6,
      failed: 2,
      alignment: half,
      detection: half,
      falseAlarms: half,
      failureBounds: { alignment: { worst: 2 / 5, best: 3 / 5 }, falseAlarms: { worst: 0.5, best: 0.5 } },
    });
    const { a, b, resamples } = sidesOf([...known, ...unknown], [...known, ...unknown]);
    expect(pairedDifference(a, b, { measure: "falseAlarms", resamples }).pairs).toBe(2);
    expect(pairedDifference(a, b, { measure: "failures", resamples }).pairs).toBe(8);
  });

  it("give no figure alone, and say why", () => {
    const summary = summaryOf(unknown);
    expect(summary.judges[0].falseAlarms).toEqual({ value: null, reason: expect.stringContaining("has a reference") });
    expect(pointsIn(analyzeGrid(tableOf(unknown), summary))).toEqual([]);
  });

  it("may not have two rows for one metric", () => {
    expect(() => tableOf([unknown[0], { ...unknown[0] }])).toThrow("has a second row");
  });
});
