import fc from "fast-check";
import { expect, it } from "vitest";
import { seededRandom } from "../../pipeline/stats/random.js";
import { sortedNumbers } from "../../pipeline/stats/sort-numbers.js";

/** The order of 0 and -0 is left open. */
function expectSorted(numbers: Float64Array): void {
  expect(sortedNumbers(numbers).map((number) => number + 0)).toEqual(numbers.toSorted().map((number) => number + 0));
}

it("sorts any numbers as the built-in sort does", () => {
  const number = fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }));
  fc.assert(fc.property(fc.array(number), (numbers) => expectSorted(Float64Array.from(numbers))));
});

it.each([0.5, 1e9])("sorts 2,000 numbers from 0 to 1, with one of %d", (outlier) => {
  const numbers = Float64Array.from({ length: 2000 }, seededRandom(1));
  expectSorted(numbers.with(7, outlier));
});
