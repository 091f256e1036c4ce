import fc from "fast-check";
import { expect, it } from "vitest";
import { replicate } from "../../pipeline/stats/bootstrap.js";

it("gives a statistic's values in ascending order", () => {
  const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -3, max: 3 }));
  const property = fc.property(fc.array(number, { maxLength: 2000, size: "max" }), (numbers) => {
    // Adding 0 turns -0 into 0, whose order is left open.
    const values = replicate([Float64Array.from(numbers)], ([total]) => total + 0);
    expect([...values]).toEqual(numbers.map((value) => value + 0).sort((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
