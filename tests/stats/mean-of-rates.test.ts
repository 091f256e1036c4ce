import { expect, it } from "vitest";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { balancedAccuracyOf } from "../../pipeline/table/balanced-accuracy.js";
import { row, rowsOf } from "../analysis/rows.js";
import { selectionOf } from "../analysis/two-rubrics.js";

const times = (count: number, value: number) => new Array(count).fill(value);

function balancedAccuracy(rows: VerdictRow[]) {
  const { all, resamples } = selectionOf(rows);
  return balancedAccuracyOf(all, resamples);
}

it("does not take five faults caught out of five for a sure detection rate", () => {
  const { value, low } = balancedAccuracy(
    rowsOf([...times(15, 0), ...times(85, 1)], [...times(5, 0), ...times(95, 1)]),
  );
  expect(value).toBeCloseTo((1 + 85 / 95) / 2, 12);
  // (1 + limit) / 2, of statsmodels' confint_proportions_2indep(5, 5, 10, 95, method="newcomb").
  expect(low).toBeCloseTo(0.726675632632765, 9);
});

it("counts a record once where the judge is right or wrong on both of its plans together", () => {
  const rows = Array.from({ length: 400 }, (_, record) =>
    [0, 1].map((reference) => {
      const score = record < 200 ? reference : 1 - reference;
      return row({ item: `${record}/${reference}`, record: `${record}`, reference, score });
    }),
  );
  const { low, high } = balancedAccuracy(rows.flat());
  // 1.96 times the standard error of 400 coins. Of 800, it would be 0.035.
  expect((high - low) / 2).toBeCloseTo(0.049, 2);
});
