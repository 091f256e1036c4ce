import { describe, expect, it } from "vitest";
import { parseScale } from "../../pipeline/records/scale.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { sampleCases } from "../../pipeline/table/case-sample.js";
import { row, rowsOf, tableOf } from "./rows.js";

const sample = (rows: VerdictRow[], options = {}) => sampleCases(tableOf(rows), { seed: 1, ...options });
const disputesOf = (rows: VerdictRow[]) => sample(rows).items[0]?.verdicts.map(({ disputes }) => disputes);
const scale = parseScale("0,0.5,1");

describe("disputes", () => {
  it("lists the one plan that a rubber stamp gets wrong", () => {
    const { plans, disputed, items } = sample(rowsOf([1, 1, 1, 1], [1, 1, 1, 0]));
    expect([plans, disputed, items.map(({ item }) => item)]).toEqual([4, 1, ["item-3"]]);
  });

  it.each([
    [{ score: 1, reference: 0 }, [["missed-fault"]]],
    [{ score: 0, reference: 1 }, [["false-alarm"]]],
    [{ score: 0, reference: 0.5, scale }, [["other-score"]]],
    [{ score: null }, [["failed"]]],
    [{ score: 0.5, reference: 0.9, scale }, undefined],
    [{ score: 1, reference: 0.5, faulty: false, scale }, [["other-score"]]],
  ])("names the dispute in %j", (fields, expected) => {
    expect(disputesOf([row(fields)])).toEqual(expected);
  });

  it("sees a split only between two judges' valid verdicts under one condition", () => {
    const withAnother = (fields: Partial<VerdictRow>) => disputesOf([row({ score: 0 }), row(fields)]);
    expect(withAnother({ judge: "other" })).toEqual([["false-alarm", "split"], ["split"]]);
    for (const fields of [{ repeat: 1 }, { judge: "other", condition: "with-gt" }, { judge: "other", score: null }]) {
      expect(withAnother(fields)?.flat()).not.toContain("split");
    }
  });

  it("says which judges and generators are simulated", () => {
    const [item] = sample([row({ score: 0, simulatedJudge: true, simulatedGenerator: true })]).items;
    expect([item?.generator, item?.verdicts[0]?.label]).toEqual(["generator (simulated)", "judge (simulated)"]);
  });
});

describe("the sample", () => {
  const rows = [
    ...rowsOf(Array(200).fill(1), Array(200).fill(0)),
    row({ item: "failure", score: null }),
    row({ item: "by-judge", judge: "rare", reference: 0 }),
    row({ item: "by-generator", generator: "rare", reference: 0 }),
  ];
  const chosen = (given: VerdictRow[], seed = 1) => sample(given, { seed, most: 8 }).items.map(({ item }) => item);

  it("reaches a rare kind, judge and generator before it repeats a common one", () => {
    expect(chosen(rows)).toHaveLength(8);
    expect(chosen(rows).slice(0, 4)).toEqual(expect.arrayContaining(["failure", "by-judge", "by-generator"]));
    expect(sample(rows, { most: 8 }).disputed).toBe(203);
  });

  it("depends on the seed, and not on the order of rows", () => {
    expect(chosen(rows.toReversed())).toEqual(chosen(rows));
    expect(chosen(rows, 2)).not.toEqual(chosen(rows));
  });
});
