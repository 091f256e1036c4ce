import { describe, expect, it } from "vitest";
import { compareWithLabels } from "../../pipeline/jobs/labels/analysis/human.js";
import { against, matchOf } from "../../pipeline/jobs/labels/analysis/match.js";
import type { Label } from "../../pipeline/records/labels/label.js";
import { Resamples } from "../../pipeline/stats/resamples.js";
import { rowsOf, tableOf } from "./rows.js";

// A character for each plan: 1 is a fail, "-" is no answer and "?" is unsure. tests/oracles/human.py has the same.
const ANNOTATORS = { first: "11110000000011", second: "11100100000010", third: "1101--0000--10" };
const JUDGE = "11111100000000";
const WEIGHTS = [...Array(6).fill(2), ...Array(8).fill(10)];

const scoresIn = (marks: string) => [...marks].map((mark) => (mark === "-" ? null : 1 - Number(mark)));

function compared({
  annotators = ANNOTATORS as object,
  judges = { judge: JUDGE } as object,
  weights = WEIGHTS,
  recorded = JUDGE,
  reference = "recorded",
}) {
  const labels = Object.entries(annotators).flatMap(([annotator, marks]) =>
    [...marks].flatMap((mark, at): Label[] =>
      mark === "-" ? [] : [{ item: `item-${at}`, annotator, pass: mark === "?" ? null : mark === "0" }],
    ),
  );
  const executionOf = (outcome: number | null) =>
    reference === "executed" ? { status: outcome ? "passed" : "failed" } : undefined;
  const outcomes = scoresIn(recorded);
  const items = weights.map((weight, at) => ({ item: `item-${at}`, stratum: `${weight}`, weight }));
  const plans = new Map(
    items.map(({ item }, at) => [
      item,
      {
        plan: { outcome: outcomes[at], execution: executionOf(outcomes[at]) },
        record: { id: item, expectedFrom: "none" },
      },
    ]),
  );
  const table = tableOf(
    Object.entries(judges).flatMap(([judge, marks]) => rowsOf(scoresIn(marks), outcomes, { judge })),
  );
  const current = { labels, sample: { design: "stratified", items }, stale: 0, sawGroundTruth: 0 };
  return compareWithLabels({ current, plans, table, judges: [], reference } as never, 1);
}

describe("figures against human labels", () => {
  it.each([
    ["executed", "executed"],
    ["human", "recorded"],
  ])("rank the judges of a run under %s by %s", (reference, rankedBy) => {
    const opposite = JUDGE.replace(/./g, (mark) => String(1 - Number(mark)));
    const human = compared({ judges: { same: JUDGE, opposite }, reference });
    expect(human.rankedBy).toBe(rankedBy);
    expect(human.rankings[0].judges).toMatchObject([
      { judge: "same", byReference: 1 },
      { judge: "opposite", byReference: 0 },
    ]);
  });

  it("match scikit-learn's and the krippendorff package's, with the sample's weights", () => {
    const { judges, references, annotators, plans } = compared({});
    expect(plans).toEqual({ pass: 8, fail: 5, tied: 1, unsure: 0 });
    for (const row of [judges[0], references[0]]) {
      expect(row.n).toBe(13);
      expect(row.agreement.value).toBeCloseTo(0.8666666667, 8);
      expect(row.kappa.value).toBeCloseTo(0.5, 8);
      expect(row.detection.value).toBeCloseTo(0.4444444444, 8);
      expect(row.balancedAccuracy.value).toBeCloseTo(0.7083333333, 8);
    }
    expect(annotators.pairs[0].kappa.value).toBeCloseTo(0.6004962779, 8);
    expect(annotators.alpha.value).toBeCloseTo(0.6666504972, 8);
    expect(compared({ weights: Array(14).fill(3) }).annotators.alpha.value).toBeCloseTo(0.5710144928, 8);
  });

  it("share a stratum's weight among the plans that are labelled so far", () => {
    // The six stand for 12 caught faults. The other two stand for 40 missed faults and 40 correct plans.
    const { judges, strata, annotators } = compared({ annotators: { only: "11111110------" } });
    expect(judges[0].detection.value).toBeCloseTo(12 / 52, 8);
    expect(strata).toContainEqual({ stratum: "10", plans: 80, labelled: 2 });
    expect(annotators.alpha).toEqual({ value: null, reason: "No plan was passed or failed by two annotators." });
  });

  it("say why they are missing when the labels are all of one kind, or nobody was sure", () => {
    const [passing] = compared({ annotators: { only: "0".repeat(14) }, judges: { stamp: "0".repeat(14) } }).judges;
    expect(passing).toMatchObject({ agreement: { value: 1 }, kappa: { value: null }, detection: { value: null } });
    expect(compared({ annotators: { only: "??" } }).judges[0]).toMatchObject({ n: 0, agreement: { value: null } });
    expect(compared({ annotators: {} })).toMatchObject({ judges: [], references: [], rankings: [] });
  });

  it("count failed verdicts, and give the range that they leave", () => {
    const [row] = compared({ annotators: { only: JUDGE }, judges: { judge: "1111110000000-" } }).judges;
    expect(row).toMatchObject({ n: 13, failed: 1, agreement: { value: 1 } });
    expect(row.failureBounds).toEqual({ worst: expect.closeTo(82 / 92, 8), best: 1 });
  });

  it("name the judges that change places", () => {
    const judges = { mechanical: JUDGE, humane: ANNOTATORS.first, stamp: "0".repeat(14) };
    const [ranking] = compared({ annotators: { first: ANNOTATORS.first }, judges }).rankings;
    expect(ranking.judges.map(({ judge }) => judge)).toEqual(["humane", "mechanical", "stamp"]);
    expect(ranking.correlation).toBe(0.5);
    const lead = { value: expect.closeTo(1 - (8 / 28 + 60 / 64) / 2, 8) };
    expect(ranking.swaps).toMatchObject([{ ahead: { judge: "humane" }, behind: { judge: "mechanical" }, lead }]);
    expect(compared({ annotators: { first: JUDGE }, judges }).rankings[0].swaps).toEqual([]);
  });
});

describe("their intervals", () => {
  /** Fifty flagged plans that are faulty, and fifty passed ones that are correct: no error is seen. */
  function spotless(passedPlans: number) {
    const plans = Array.from({ length: 100 }, (_, record) => ({ record, stratum: record < 50 ? "flagged" : "passed" }));
    const sizes = new Map(Object.entries({ flagged: 100, passed: passedPlans }));
    const fails = ({ record }) => Number(record < 50);
    return matchOf(plans, against(fails, fails), {
      sizes,
      seed: 1,
      resamples: new Resamples({ records: 100, seed: 1 }),
    });
  }

  it("are close to Clopper and Pearson's where weights are equal", () => {
    expect(spotless(100).detection.low).toBeCloseTo(0.025 ** (1 / 50), 1.7);
  });

  it("allow for misses that a thinly sampled stratum could hide", () => {
    // Up to 7.1% of the 1,000 passed plans may be faulty, beside 100 that are caught.
    expect(spotless(1000).detection.low).toBeCloseTo(100 / (100 + 1000 * (1 - 0.025 ** (1 / 50))), 1);
  });
});
