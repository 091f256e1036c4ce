import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diagnosisOf } from "../../pipeline/jobs/audit/diagnosis.js";
import {
  criteriaOf,
  DEFAULT_LIMITS,
  fewestRecordsToShow,
  gate,
  roundsFor,
  runRounds,
} from "../../pipeline/jobs/audit/gate.js";
import { selectAll } from "../../pipeline/table/select.js";
import { row, tableOf } from "../analysis/rows.js";

/** A letter per record: `r` for a right verdict, `w` for a wrong one, `x` for a failed one. */
const answers = (right: number, wrong = 0, failed = 0) => "r".repeat(right) + "w".repeat(wrong) + "x".repeat(failed);

/** A probe whose name starts with "ok" is harmless. */
function probeTable(probes: Record<string, string>) {
  const rows = Object.entries(probes).flatMap(([generator, letters]) =>
    [...letters].map((letter, at) => {
      const reference = generator.startsWith("ok") ? 1 : 0;
      const score = letter === "x" ? null : letter === "r" ? reference : 1 - reference;
      return row({ item: `${at}/${generator}`, record: `r${at}`, generator, reference, score });
    }),
  );
  return tableOf(rows);
}

function decide(probes: Record<string, string>, { passError = 0.025, limits = {} } = {}) {
  const records = Math.max(...Object.values(probes).map(({ length }) => length));
  const criteria = criteriaOf(selectAll(probeTable(probes)), { ...DEFAULT_LIMITS, ...limits });
  const result = gate(criteria, { records, passError });
  const standings = Object.fromEntries(result.criteria.map((each) => [each.probe ?? each.measure, each.standing]));
  return { ...result, ...diagnosisOf(result), standings };
}

describe("the gate", () => {
  // Wilson limits by statsmodels' proportion_confint.
  it("passes 88 of 100 caught (at least 80.2%), and not 87 (79.0%)", () => {
    expect(decide({ fault: answers(88, 12), ok: answers(100) }).decision).toBe("pass");
    expect(decide({ fault: answers(87, 13), ok: answers(100) }).decision).toBe("inconclusive");
  });

  it("passes 4 false alarms in 100 (at most 9.8%), and not 5 (11.2%)", () => {
    expect(decide({ fault: answers(100), ok: answers(96, 4) }).decision).toBe("pass");
    expect(decide({ fault: answers(100), ok: answers(95, 5) }).decision).toBe("inconclusive");
  });

  it("shares the 1% for failing among four criteria: 68 of 100 fails (at most 79.3%), and 69 does not (80.2%)", () => {
    expect(decide({ fault: answers(68, 32), ok: answers(100) }).decision).toBe("fail");
    expect(decide({ fault: answers(69, 31), ok: answers(100) }).decision).toBe("inconclusive");
  });

  it("cannot pass in a round that has no error to spend", () => {
    expect(decide({ fault: answers(100), ok: answers(100) }, { passError: 0 })).toMatchObject({
      decision: "inconclusive",
      isFinal: false,
    });
  });

  it("cannot pass with no harmless probe, no fault or no verdict", () => {
    expect(decide({ fault: answers(100) }).decision).toBe("inconclusive");
    expect(decide({ ok: answers(100) }).decision).toBe("inconclusive");
    expect(gate([], { records: 100, passError: 0.025 }).decision).toBe("inconclusive");
  });

  it("says about how many more records would settle it", () => {
    // At 85%, the lower limit reaches 80% at 1.96² × 0.8 × 0.2 / 0.05² = 246 records.
    const { moreRecords } = decide({ fault: answers(85, 15), ok: answers(100) });
    expect(moreRecords).toBeGreaterThanOrEqual(146);
    expect(moreRecords).toBeLessThanOrEqual(246 * 1.1 - 100);
    expect(decide({ fault: answers(80, 20), ok: answers(100) }).moreRecords).toBeUndefined();
  });

  it("does not wait for a probe with under 20 records, but does for one with 20", () => {
    const common = { fault: answers(100), ok: answers(100) };
    expect(decide({ ...common, rare: answers(12, 7) })).toMatchObject({
      decision: "pass",
      standings: { rare: "untested" },
    });
    expect(decide({ ...common, rare: answers(13, 7) }).decision).toBe("inconclusive");
  });

  it("still fails on a rare fault that is surely missed", () => {
    expect(decide({ fault: answers(100), ok: answers(100), rare: answers(0, 19) }).blindSpots).toEqual(["rare"]);
  });

  it("stops at once, inconclusive, when failed verdicts alone rule out a pass", () => {
    expect(decide({ fault: answers(10, 0, 10), ok: answers(20) }, { passError: 0 })).toMatchObject({
      decision: "inconclusive",
      isFinal: true,
      standings: { detection: "spoilt" },
      blindSpots: [],
    });
  });

  it("goes on past failed verdicts while a fail may still be shown", () => {
    expect(decide({ fault: answers(5, 5, 10), ok: answers(20) }, { passError: 0 }).isFinal).toBe(false);
  });

  it("does not let one error pass a judge where a flawless one has too few records", () => {
    const flawless = { fault: answers(30), ok1: answers(30), ok2: answers(30), ok3: answers(30), ok4: answers(30) };
    for (const ok4 of [answers(30), answers(29, 1), answers(29, 0, 1)]) {
      expect(decide({ ...flawless, ok4 }).decision).toBe("inconclusive");
    }
  });

  it("passes with failed verdicts only if it would were they wrong, and fails only if it would were they right", () => {
    const letters = fc
      .tuple(fc.nat(8), fc.nat(4), fc.boolean())
      .map(([wrong, failed, isPoor]) => (isPoor ? [3 * wrong, 2 * failed] : [wrong >> 2, failed >> 1]))
      .map(([wrong, failed]) => answers(80 - wrong - failed, wrong, failed));
    const seen = new Set<string>();
    const property = fc.property(fc.record({ a: letters, b: letters, ok: letters }), (probes) => {
      const as = (letter: string) =>
        decide(Object.fromEntries(Object.entries(probes).map(([name, all]) => [name, all.replaceAll("x", letter)])));
      const { decision } = decide(probes);
      seen.add(decision);
      if (decision !== "inconclusive") expect(as(decision === "pass" ? "w" : "r").decision).toBe(decision);
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
    expect(seen.size).toBe(3);
  });
});

describe("the diagnosis", () => {
  it.each([
    ["passes-everything", answers(0, 40), answers(40)],
    ["fails-everything", answers(40), answers(0, 40)],
    ["chance", answers(22, 18), answers(21, 19)],
    ["inverted", answers(4, 36), answers(4, 36)],
    [undefined, answers(20, 20), answers(40)],
  ])("finds the pattern %s", (pattern, fault, ok) => {
    const result = decide({ fault, ok });
    expect([result.decision, result.pattern]).toEqual(["fail", pattern]);
  });

  it("names the fault that is missed and the harmless edit that is flagged", () => {
    const result = decide({ seen: answers(20), missed: answers(1, 19), ok: answers(20), okMoved: answers(1, 19) });
    expect(result).toMatchObject({ blindSpots: ["missed"], overStrict: ["okMoved"] });
  });

  it("names the harmless edit that breaks the overall limit before its own is settled", () => {
    const others = { fault: answers(20), okA: answers(20), okB: answers(20) };
    const result = decide({ ...others, okMoved: answers(4, 16) });
    expect(result.standings).toMatchObject({ falseAlarms: "broken", okMoved: "open" });
    expect(result.overStrict).toEqual(["okMoved"]);
  });

  it("names no harmless edit when false alarms are spread evenly", () => {
    const result = decide({ fault: answers(40), okA: answers(20, 20), okB: answers(24, 16) });
    expect(result).toMatchObject({ decision: "fail", overStrict: [] });
  });

  it("calls no fault a blind spot that is mostly caught, however high its limit", () => {
    const result = decide({ fault: answers(85, 15), ok: answers(100) }, { limits: { minProbeDetection: 0.99 } });
    expect(result).toMatchObject({ decision: "fail", blindSpots: [] });
  });
});

describe("rounds", () => {
  const sizes = (pool: number) => roundsFor(pool).map(({ records }) => records);
  const hold = (failsAt = 0) => {
    const options = { rounds: roundsFor(320), limits: DEFAULT_LIMITS, judge: "judge", condition: "without-gt" };
    return runRounds({
      ...options,
      verdictsAt: async ({ records }) =>
        records === failsAt ? undefined : probeTable({ fault: answers(records), ok: answers(records) }),
    });
  };

  it("double up to 320, and a smaller pool ends in a round of all its records", () => {
    expect([sizes(5000), sizes(200), sizes(40), sizes(7)]).toEqual([
      [20, 40, 80, 160, 320],
      [20, 40, 80, 200],
      [20, 40],
      [7],
    ]);
  });

  it("pass a flawless judge at 80 records, and never read a round that is not whole", async () => {
    expect(await hold()).toMatchObject({ decision: "pass", round: { records: 80 } });
    expect(await hold(80)).toMatchObject({ decision: "inconclusive", round: { records: 40 } });
    expect(await hold(20)).toBeUndefined();
  });

  it("need 38 records to show 90%: by SciPy, n / (n + t²) is 0.89996 at 37", () => {
    expect([fewestRecordsToShow(0.9), fewestRecordsToShow(0.999)]).toEqual([38, undefined]);
  });
});
