import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Answer, type Draws, evenPart, flaggedShare } from "../../pipeline/jobs/audit/answers.js";
import { criteriaFor, DEFAULT_LIMITS, fewestRecordsFor } from "../../pipeline/jobs/audit/criteria.js";
import { roundsFor, runRounds } from "../../pipeline/jobs/audit/gate.js";
import { projectRoot, readJson } from "../support/files.js";

const expected = readJson(join(projectRoot, "tests", "fixtures", "betting.json"));

/** A letter per step: `r` for a right verdict, `w` for a wrong one, `x` for a failed one. A capital is an easy case. */
const answers = (right: number, wrong = 0, failed = 0) => "r".repeat(right) + "w".repeat(wrong) + "x".repeat(failed);

/** By probe. One whose name starts with "ok" is harmless, and a name may end in its group, as in "ok:conduct". */
type Letters = Record<string, string>;

function answersOf(probes: Letters, { sharesRecords = false } = {}): Answer[] {
  return Object.entries(probes).flatMap(([probe, letters]) =>
    [...letters].map((letter, step) => {
      const isFaulty = !probe.startsWith("ok");
      const isFlagged = { r: isFaulty, w: !isFaulty }[letter.toLowerCase()];
      const [record, difficulty] = [sharesRecords ? `${step}` : `${probe} ${step}`, letter < "a" ? "easy" : "hard"];
      return { probe, record, step, difficulty, isFaulty, isFlagged };
    }),
  );
}

const longest = (probes: Letters) => Math.max(...Object.values(probes).map(({ length }) => length));

/** Runs the gate on made-up answers, by default in one round. `pendingAt` is a round that is never answered. */
async function decide(probes: Letters, options = {}) {
  const { rounds = [longest(probes)], limits, optional, pendingAt, sharesRecords = false } = options;
  const facts = Object.keys(probes).map((name) => ({
    name,
    group: name.split(":")[1] ?? "form",
    kind: name.startsWith("ok") ? "harmless" : "structural",
  }));
  const scope = { groups: [...new Set(facts.map(({ group }) => group))], probes: facts };
  const criteria = criteriaFor(scope, { ...DEFAULT_LIMITS, ...limits }, { isOwnData: sharesRecords }).map((each) =>
    optional && each.probe === optional ? { ...each, isOptional: true } : each,
  );
  const all = answersOf(probes, { sharesRecords });
  const asked: Record<string, number>[] = [];
  const answersOn = async (draws: Draws) =>
    asked.push(Object.fromEntries(draws)) === pendingAt
      ? undefined
      : all.filter(({ probe, step }) => step < draws.get(probe));
  const result = await runRounds({ criteria, rounds, answersOn });
  const nameOf = ({ probe, group, difficulty = group, measure }) =>
    probe ?? (difficulty ? `${difficulty} ${measure}` : measure);
  const standings = Object.fromEntries(result?.criteria.map((each) => [nameOf(each), each.standing]) ?? []);
  const broken = Object.keys(standings).filter((name) => standings[name] === "broken");
  return { ...result, standings, broken, asked };
}

const decisionOf = async (probes: Letters, options = {}) => (await decide(probes, options)).decision;
const ofHundred = (right: number) => answers(right, 100 - right);

describe("the gate, against tests/oracles/betting.py", () => {
  it("passes at the fewest faults caught that show 80%, and not at one less", async () => {
    const least = expected.meets["0.8"];
    expect(await decisionOf({ fault: ofHundred(least), ok: answers(100) })).toBe("pass");
    expect(await decisionOf({ fault: ofHundred(least - 1), ok: answers(100) })).toBe("inconclusive");
  });

  it("passes at the most false alarms that show 10%, and not at one more", async () => {
    const least = expected.meets["0.9"];
    expect(await decisionOf({ fault: answers(100), ok: ofHundred(least) })).toBe("pass");
    expect(await decisionOf({ fault: answers(100), ok: ofHundred(least - 1) })).toBe("inconclusive");
  });

  it("divides the 5% for a fail among its seven criteria", async () => {
    const most = expected.breaks[7];
    expect(most + 1).toBeLessThanOrEqual(expected.breaks[1]);
    const result = await decide({ fault: ofHundred(most), ok: answers(100) });
    expect([result.decision, result.criteria.length]).toEqual(["fail", 7]);
    expect(await decisionOf({ fault: ofHundred(most + 1), ok: answers(100) })).toBe("inconclusive");
  });

  it("knows how many records a flawless judge needs", () => {
    for (const [limit, records] of Object.entries(expected.flawless)) {
      expect(fewestRecordsFor({ measure: "detection", limit: Number(limit) })).toBe(records);
    }
    expect(fewestRecordsFor({ measure: "falseAlarms", limit: 0.1 })).toBe(expected.flawless["0.9"]);
    expect(fewestRecordsFor({ measure: "falseAlarms", limit: 0.001 })).toBeUndefined();
  });

  it("says about how many more records would settle it", async () => {
    const { moreRecords } = await decide({ fault: ofHundred(85), ok: answers(100) });
    expect(100 + moreRecords).toBeGreaterThan(expected.settlesAt - 20);
    expect(100 + moreRecords).toBeLessThanOrEqual(expected.settlesAt * 1.1);
    expect((await decide({ fault: ofHundred(80), ok: answers(100) })).moreRecords).toBeUndefined();
  });
});

describe("the limits", () => {
  const easyGroup = (prefix: string) => Object.fromEntries([..."abcdefgh"].map((end) => [prefix + end, answers(100)]));

  it("hold in each group, so easy faults do not pay for the rest", async () => {
    const conduct = { "breach:conduct": ofHundred(55), "ok:conduct": answers(100) };
    const { decision, broken, standings } = await decide({ ...easyGroup("fault"), ok: answers(100), ...conduct });
    expect([decision, broken, standings.detection]).toEqual(["fail", ["conduct detection"], "met"]);
  });

  it("hold in each group, so it does not pay to flag much of one", async () => {
    const conduct = { "breach:conduct": answers(100), "ok:conduct": ofHundred(70) };
    const { broken, standings } = await decide({ fault: answers(100), ...easyGroup("ok"), ...conduct });
    expect([broken, standings.falseAlarms]).toEqual([["conduct falseAlarms"], "met"]);
  });

  it("hold on hard cases, and are not met with none", async () => {
    const easy = answers(260).toUpperCase();
    const { decision, broken, standings } = await decide({ fault: easy + answers(20, 20), ok: answers(100) });
    expect([decision, broken, standings.detection]).toEqual(["fail", ["hard detection"], "met"]);
    expect(await decisionOf({ fault: easy, ok: answers(100) })).toBe("inconclusive");
  });

  it("are not met with no correct case, no fault, no verdict or an empty group", async () => {
    const all = answers(100);
    const empty = { fault: all, ok: all, "breach:conduct": "", "ok:conduct": all };
    for (const probes of [{ fault: all }, { ok: all }, { fault: "", ok: "" }, empty]) {
      expect(await decisionOf(probes)).toBe("inconclusive");
    }
  });

  it("do not wait for a probe that is too rare, but still fail one that is surely missed", async () => {
    const common = { fault: answers(100), ok: answers(100) };
    const unsure = { ...common, rare: answers(12, 7) };
    expect(await decisionOf(unsure)).toBe("inconclusive");
    expect(await decide(unsure, { optional: "rare" })).toMatchObject({
      decision: "pass",
      standings: { rare: "untested" },
    });
    expect(await decide({ ...common, rare: answers(0, 19) }, { optional: "rare" })).toMatchObject({
      decision: "fail",
      blindSpots: ["rare"],
    });
  });
});

describe("a record with several cases", () => {
  it("counts once towards a pass", async () => {
    const flawless = (records: number) =>
      Object.fromEntries(["fault", "ok1", "ok2", "ok3", "ok4"].map((name) => [name, answers(records)]));
    const enough = expected.flawless["0.9"];
    expect(await decisionOf(flawless(enough - 1))).toBe("pass");
    expect(await decisionOf(flawless(enough - 1), { sharesRecords: true })).toBe("inconclusive");
    expect(await decisionOf(flawless(enough), { sharesRecords: true })).toBe("pass");
  });

  it("counts by its mean in a rate, which leaves out failed verdicts", () => {
    const share = flaggedShare(answersOf({ a: "rw", b: "rx", c: "r", d: "w" }, { sharesRecords: true }));
    expect(share.value).toBe((3 / 4 + 0) / 2);
    expect(flaggedShare(answersOf({ a: "xx" }))).toEqual({ value: null, reason: "Every verdict failed." });
  });
});

describe("failed verdicts", () => {
  const rounds = [20, 40];

  it("end the audit at once, inconclusive, when they alone rule out a pass", async () => {
    expect(await decide({ fault: answers(8, 0, 12), ok: answers(40) }, { rounds })).toMatchObject({
      decision: "inconclusive",
      asked: { length: 1 },
      standings: { detection: "spoilt" },
      blindSpots: [],
    });
  });

  it("do not end it while a fail may still be shown", async () => {
    const fault = answers(3, 6, 11) + answers(0, 20);
    expect(await decide({ fault, ok: answers(40) }, { rounds })).toMatchObject({
      decision: "fail",
      asked: { length: 2 },
    });
  });

  it("allow a pass only if it would stand were they wrong, and a fail only if it would were they right", async () => {
    const letters = fc
      .tuple(fc.nat(8), fc.nat(4), fc.boolean())
      .map(([wrong, failed, isPoor]) => (isPoor ? [3 * wrong, 2 * failed] : [wrong >> 2, failed >> 1]))
      .map(([wrong, failed]) => answers(80 - wrong - failed, wrong, failed));
    const seen = new Set<string>();
    const property = fc.asyncProperty(fc.record({ a: letters, b: letters, ok: letters }), async (probes) => {
      const as = (letter: string) =>
        Object.fromEntries(Object.entries(probes).map(([name, all]) => [name, all.replaceAll("x", letter)]));
      const decision = await decisionOf(probes);
      seen.add(decision);
      if (decision !== "inconclusive") expect(await decisionOf(as(decision === "pass" ? "w" : "r"))).toBe(decision);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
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
  ])("finds the pattern %s", async (pattern, fault, ok) => {
    const result = await decide({ fault, ok });
    expect([result.decision, result.pattern]).toEqual(["fail", pattern]);
  });

  it("does not liken to chance a judge that is blind to one fault, after few cases", async () => {
    const result = await decide({ seen: answers(10), missed: answers(0, 10), ok: answers(6) });
    expect([result.decision, result.pattern, result.blindSpots]).toEqual(["fail", undefined, ["missed"]]);
  });

  it("names the fault that is missed and the correct case that is flagged", async () => {
    const probes = { seen: answers(20), missed: answers(1, 19), ok: answers(20), okMoved: answers(1, 19) };
    expect(await decide(probes)).toMatchObject({ blindSpots: ["missed"], overStrict: ["okMoved"] });
  });

  it("names the correct case that breaks the overall limit before its own is settled", async () => {
    const result = await decide({ fault: answers(20), okA: answers(20), okMoved: answers(4, 16) });
    expect(result.standings).toMatchObject({ falseAlarms: "broken", okMoved: "open" });
    expect(result.overStrict).toEqual(["okMoved"]);
  });

  it("names no correct case when false alarms are spread evenly", async () => {
    const result = await decide({ fault: answers(40), okA: answers(20, 20), okB: answers(24, 16) });
    expect(result).toMatchObject({ decision: "fail", overStrict: [] });
  });

  it("calls no fault a blind spot that is mostly caught, however high its limit", async () => {
    const result = await decide({ fault: ofHundred(85), ok: answers(100) }, { limits: { minProbeDetection: 0.99 } });
    expect(result).toMatchObject({ decision: "fail", blindSpots: [] });
  });
});

describe("rounds", () => {
  const rounds = [10, 20, 40, 80];
  const all = answers(80);

  it("end in one that has all of a small pool", () => {
    expect([roundsFor("own", 7), roundsFor("own", 40), roundsFor("synthesized", 4)]).toEqual([
      [7],
      [20, 30, 40],
      [1, 3, 4],
    ]);
  });

  it("pass a flawless judge as soon as they can, and never read a round that is not whole", async () => {
    const hold = (pendingAt?: number) => decide({ fault: all, ok: all }, { rounds, pendingAt });
    const result = await hold();
    expect([result.decision, result.asked.at(-1)]).toEqual(["pass", { fault: 20, ok: 40 }]);
    expect((await hold(3)).decision).toBe("inconclusive");
    expect((await hold(1)).decision).toBeUndefined();
  });

  it("draw all of a group's faults alike until it is settled, though one is sure by itself", async () => {
    const conduct = { "sure:conduct": all, "weak:conduct": "rrrrw".repeat(16), "ok:conduct": all };
    const { asked, decision } = await decide({ a: all, b: all, c: all, ok: all, ...conduct }, { rounds });
    expect(decision).toBe("pass");
    for (const draws of asked) expect(draws["sure:conduct"]).toBe(draws["weak:conduct"]);
    expect(asked.at(-1)["sure:conduct"]).toBeGreaterThan(asked.at(-1).a);
  });

  it("go on with a weak probe alone once its group is settled, and do not let it stand for the group", async () => {
    const probes = { a: all, b: all, c: all, d: all, weak: "rrrww".repeat(16), ok: all };
    const { asked, standings } = await decide(probes, { rounds });
    expect(asked.at(-1)).toMatchObject({ a: 20, weak: 80 });
    expect(standings).toMatchObject({ "form detection": "met", weak: "open" });
    const even = evenPart(answersOf(probes), ["a", "b", "c", "d", "weak"], new Map(Object.entries(asked.at(-1))));
    expect(flaggedShare(even).value).toBeCloseTo((4 + 0.6) / 5);
  });

  it("go on after an early fail with the probe at fault, until it can be named", async () => {
    const probes = { a: all, b: all, okA: all, okB: all, okMoved: answers(0, 80) };
    const { decision, overStrict, asked } = await decide(probes, { rounds: roundsFor("synthesized") });
    expect([decision, overStrict]).toEqual(["fail", ["okMoved"]]);
    expect(asked.at(-1).okMoved).toBeLessThanOrEqual(28);
  });

  it("end at 600 records for a judge that sits on a limit", async () => {
    const { decision, asked } = await decide({ fault: "rrrrw".repeat(200), ok: all }, { rounds: roundsFor("own") });
    expect([decision, asked.at(-1).fault]).toEqual(["inconclusive", 600]);
  });
});
