import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { anytimeMean, isSurelyOver, isSurelyUnder, tallyOf } from "../../pipeline/stats/betting.js";
import { projectRoot, readJson } from "../support/files.js";

const { samples } = readJson(join(projectRoot, "tests", "fixtures", "betting.json"));

describe.each(samples)("bets on $tally, against tests/oracles/betting.py", (sample) => {
  const tally = tallyOf(sample.tally.flatMap(([value, times]) => Array(times).fill(value)));

  it("give the same interval", () => {
    const [value, low, high] = [sample.value, sample.low, sample.high].map((each) => expect.closeTo(each, 8));
    expect(anytimeMean(tally)).toEqual({ value, low, high });
  });

  it("are sure at an error of one over the wealth, and at no less", () => {
    const margins = [1.000001, 0.999999];
    expect(margins.map((margin) => isSurelyOver(tally, 0.5, margin / sample.wealthOver))).toEqual([true, false]);
    expect(margins.map((margin) => isSurelyUnder(tally, 0.9, margin / sample.wealthUnder))).toEqual([true, false]);
  });
});

it.each([0.5, 0.8, 0.9])(
  "is wrongly sure of a mean of %d at most 5% of the time, with a look at every draw",
  (mean) => {
    // The exact chance of each count of ones among the runs that have not stopped.
    let [going, stopped] = [[1], 0];
    for (let size = 1; size <= 300; size++) {
      going = [...going, 0].map((chance, ones, before) => {
        const reached = chance * (1 - mean) + (before[ones - 1] ?? 0) * mean;
        const tally = new Map([[1, ones]]).set(0, size - ones);
        if (!isSurelyOver(tally, mean, 0.05)) return reached;
        stopped += reached;
        return 0;
      });
    }
    expect(stopped).toBeLessThanOrEqual(0.05);
    expect(stopped).toBeGreaterThan(0.025);
  },
);

it("is sure of nothing with no values, and that a mean is not 0 or 1 after one value that is not", () => {
  const sureOf = (values: number[]) => [
    isSurelyOver(tallyOf(values), 0, 0.05),
    isSurelyUnder(tallyOf(values), 1, 0.05),
  ];
  expect(sureOf([])).toEqual([false, false]);
  expect(sureOf([0, 0])).toEqual([false, true]);
  expect(sureOf([1, 1])).toEqual([true, false]);
});
