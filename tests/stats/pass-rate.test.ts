import { join } from "node:path";
import { describe, expect, it } from "vitest";
// @ts-expect-error The benchmark is plain JavaScript.
import { CASES, simulate } from "../../bench/pass-rate-cases.mjs";
import type { Evidence, Labelled, SampleDesign } from "../../pipeline/jobs/pass-rate/analysis/evidence.js";
import { estimatePassRate } from "../../pipeline/jobs/pass-rate/analysis/pass-rate.js";
import { InputError } from "../../pipeline/records/errors.js";
import type { KnownEstimate } from "../../pipeline/stats/estimate.js";
import { seededRandom, shuffled } from "../../pipeline/stats/random.js";
import { projectRoot, readJson } from "../support/files.js";

type Group = [count: number, passed: boolean | null, label?: boolean | null];

/** Groups with a label are the sample. They are traffic too, unless they were gathered by class. */
function evidence(design: SampleDesign, groups: Group[]): Evidence {
  const plans = groups.flatMap(([count, passed, label], group) =>
    Array.from({ length: count }, (_, at) => ({ record: `${group}-${at}`, passed, label, weight: 1 })),
  );
  const traffic = plans.filter(({ label }) => design !== "by-class" || label === undefined);
  return { design, traffic, labelled: plans.filter((plan): plan is Labelled => plan.label !== undefined) };
}

const rateOf = (given: Evidence) => estimatePassRate(given).passRate as KnownEstimate;
const widthOf = (given: Evidence) => rateOf(given).high - rateOf(given).low;
const sample = (times = 1): Group[] => [
  [72 * times, true, true],
  [8 * times, true, false],
  [4 * times, false, true],
  [16 * times, false, false],
];
const traffic = (plans: number): Group[] => [
  [0.8 * plans, true],
  [0.2 * plans, false],
];

describe("prediction-powered inference", () => {
  const oracle = readJson(join(projectRoot, "tests/fixtures/pass-rate.json"));
  const plans = [...oracle.passed].map((digit, at) => ({ record: String(at), passed: digit === "1" }));
  const labelled = plans.slice(0, 600).map((plan, at) => ({ ...plan, label: oracle.labels[at] === "1", weight: 1 }));

  it("agrees with ppi_py, and its raw rate with statsmodels", () => {
    const { passRate, rawRate } = estimatePassRate({ design: "random", traffic: plans, labelled });
    const { value, low, high } = passRate as KnownEstimate;
    expect(value).toBeCloseTo(oracle.atRegressionPower, 12);
    expect(value).toBeCloseTo(oracle.atOwnPower, 4);
    expect(Math.max(Math.abs(low - oracle.interval[0]), Math.abs(high - oracle.interval[1]))).toBeLessThan(0.004);
    expect(rawRate).toMatchObject({ low: expect.closeTo(oracle.raw[0], 9), high: expect.closeTo(oracle.raw[1], 9) });
  });

  it("agrees with weighted least squares on a stratified sample", () => {
    const weighted = labelled.map((plan, at) => ({ ...plan, weight: Number(oracle.weights[at]) }));
    expect(rateOf({ design: "stratified", traffic: plans, labelled: weighted }).value).toBeCloseTo(oracle.weighted, 12);
  });

  it("carries the error of both samples", () => {
    const width = widthOf(evidence("random", [...sample(), ...traffic(400)]));
    expect(widthOf(evidence("random", [...sample(), ...traffic(9000)]))).toBeLessThan(width);
    expect(widthOf(evidence("random", [...sample(4), ...traffic(100)]))).toBeLessThan(width);
  });

  it("keeps an interval where the labels never contradict the judge", () => {
    const flawless = evidence("random", [[30, true, true], [10, false, false], ...traffic(9000)]);
    expect(widthOf(flawless)).toBeGreaterThan(0.1);
  });

  it("bounds failed verdicts that no label speaks for, and unsure labels", () => {
    const plain = rateOf(evidence("random", [...sample(), ...traffic(700)]));
    const failed = estimatePassRate(evidence("random", [...sample(), ...traffic(700), [200, null]]));
    expect(failed).toMatchObject({ rawRate: { value: 0.8 }, rawBounds: { low: 0.64, high: 0.84 } });
    const { value, low, high } = failed.passRate as KnownEstimate;
    expect(value).toBeCloseTo(0.76, 12);
    expect([low < 0.8 * plain.low, high > 0.8 * plain.high + 0.2]).toEqual([true, true]);
    const unsure = rateOf(evidence("random", [...sample(), [20, true, null], [680, true], [140, false]]));
    expect(unsure.low).toBeLessThan(plain.low - 0.1);
  });

  it("gains nothing from copies of a record", () => {
    const once = evidence("random", [...sample(), ...traffic(400)]);
    const copies = <T>(all: T[]) => all.flatMap((plan) => [plan, plan, plan]);
    const thrice = { ...once, traffic: copies(once.traffic), labelled: copies(once.labelled) };
    expect(widthOf(thrice)).toBeGreaterThanOrEqual(widthOf(once));
  });
});

describe("Rogan-Gladen", () => {
  const classes: Group[] = [
    [90, true, true],
    [10, false, true],
    [30, true, false],
    [70, false, false],
  ];

  it("corrects 0.8 to 0.833 at a sensitivity of 0.9 and a specificity of 0.7", () => {
    const given = evidence("by-class", [...classes, ...traffic(200)]);
    expect(rateOf(given).value).toBeCloseTo(0.5 / 0.6, 12);
    expect(widthOf(evidence("by-class", [...classes, ...traffic(9000)]))).toBeLessThan(widthOf(given));
  });

  it("refuses a raw rate that no true rate explains", () => {
    expect(() => rateOf(evidence("by-class", [...classes, [1000, true]]))).toThrow(/not like the traffic/);
  });
});

describe("every design", () => {
  it.each(["random", "by-verdict", "by-class"] as const)(
    "refuses a judge not surely better than chance: %s",
    (design) => {
      const guesses: Group[] = [
        [22, true, true],
        [18, false, true],
        [18, true, false],
        [22, false, false],
      ];
      const stamp: Group[] = [
        [60, true, true],
        [20, true, false],
      ];
      for (const groups of [guesses, stamp]) {
        expect(() => rateOf(evidence(design, [...groups, ...traffic(100)]))).toThrow(/better than chance/);
      }
    },
  );

  it.each(["random", "by-class"] as const)("says how many more labels reach a width, or that none do: %s", (design) => {
    const given = evidence(design, [...sample(), ...traffic(5000)]);
    const width = widthOf(evidence(design, [...sample(4), ...traffic(5000)]));
    const needed = (wanted: number) => estimatePassRate(given, { width: wanted }).moreLabels?.labels;
    expect(needed(width)).toBeGreaterThan(270);
    expect(needed(width)).toBeLessThan(360);
    expect([needed(0.9), needed(0.01)]).toEqual([0, null]);
  });
});

describe("in simulation", () => {
  // At 250 runs, a true coverage of 95% shows as under 91.5% less than once in a hundred.
  it.each(CASES as { name: string }[])(
    "holds the true rate that the raw one misses: $name",
    { timeout: 60_000 },
    (setting) => {
      const { covers, rawCovers } = simulate(setting, 250, { estimatePassRate, InputError, seededRandom, shuffled });
      expect(covers).toBeGreaterThan(0.915);
      expect(rawCovers).toBeLessThan(0.5);
    },
  );
});
