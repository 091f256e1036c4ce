import { beforeAll, describe, expect, it } from "vitest";
import { BORDERLINE, CONTESTS, medianCalls, overSeeds, PLANTED, shareOf } from "../../bench/decisions-cases.mjs";
import { auditor, comparer, judgeOf } from "../../bench/decisions-harness.mjs";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import { scratch } from "../support/files.js";

const SLOW = { timeout: 600_000 };
const SEEDS = 50;

/** So few seeds show only a clear miss: one of over two standard errors. The benchmark allows none. */
function expectOnTarget(results, { isHit, target: { atLeast = 0, atMost = 1 } }) {
  const noise = (share: number) => 2 * Math.sqrt((share * (1 - share)) / SEEDS);
  expect(shareOf(results, isHit)).toBeGreaterThanOrEqual(atLeast - noise(atLeast));
  expect(shareOf(results, isHit)).toBeLessThanOrEqual(atMost + noise(atMost));
}

describe("audits of simulated judges", SLOW, () => {
  let quickAudit: Awaited<ReturnType<typeof auditor>>;
  beforeAll(async () => {
    quickAudit = await auditor({ recordSeed: 1 });
  });
  const auditsOf = (row) => overSeeds(SEEDS, (seed) => quickAudit(row.judgeAt(seed)));

  it.each(PLANTED)("find what was planted in $spec", async (row) => {
    const audits = await auditsOf(row);
    expectOnTarget(audits, row);
    if (row.mostCalls) expect(medianCalls(audits)).toBeLessThanOrEqual(row.mostCalls);
  });

  it.each(BORDERLINE)("seldom pass $name", async (row) => expectOnTarget(await auditsOf(row), row));

  it.each(["random"])("come out in the harness as in a real audit of %s", async (spec) => {
    const real = await audit({ judge: `simulated:${spec}`, seed: 1, out: scratch() });
    const outline = ({ decision, calls, pattern, blindSpots, overStrict, criteria }) => ({
      findings: { decision, calls, pattern, blindSpots, overStrict },
      criteria: criteria.map(({ probe, standing }) => [probe, standing]),
    });
    expect(outline(await quickAudit(judgeOf(spec, 1)))).toEqual(outline(real));
  });
});

describe("comparisons of simulated rubrics", SLOW, () => {
  let quickCompare: Awaited<ReturnType<typeof comparer>>;
  beforeAll(async () => {
    quickCompare = await comparer({ recordSeed: 1 });
  }, SLOW.timeout);

  it.each(CONTESTS.filter(({ target }) => target))("are on target for $name", async (row) => {
    expectOnTarget(await overSeeds(SEEDS, (seed) => quickCompare(row.judgesOf(row.specs, seed), seed, row)), row);
  });

  it("come out in the harness as in a real comparison", async () => {
    const specs = ["careful", "careful?miss=0.4"];
    const real = await compare({
      judges: specs.map((spec) => `simulated:${spec}`),
      seed: 1,
      limit: 200,
      out: scratch(),
    });
    const judges = specs.map((spec) => judgeOf(spec, 1));
    const { winner, difference } = await (await comparer({ recordSeed: 1, limit: 200 }))(judges, 1);
    expect([winner, real.winner]).toEqual(["first", "simulated:careful"]);
    for (const key of ["value", "low", "high"]) {
      expect(difference[key]).toBeCloseTo(real.comparison.differences[0].difference[key], 8);
    }
  });
});
