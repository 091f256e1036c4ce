import { describe, expect, it } from "vitest";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import { simulatedJudge } from "../../pipeline/judging/simulated/simulated-judge.js";
import { viewOf } from "../../pipeline/judging/view.js";
import { probePlan } from "../../pipeline/probes/probe-plans.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { groupBy } from "../../pipeline/records/group-by.js";
import { truthOf } from "../../pipeline/scoring/truth.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";

const rubric = loadRubric("thorough", { folder: ".", conditions: ["without-gt"], place: "test" });
const keys = synthesizeOffline({ count: 30, seed: 2 }).records.flatMap((record) =>
  PROBES.flatMap((probe) => probePlan(probe, record, { seed: 1 }) ?? []).map((plan) => ({
    plan,
    record,
    truth: truthOf(plan, record, { reference: "graph", values: true }),
  })),
);
/** The twins of faults in the context need a conversation, which these records lack. */
const HARMLESS = PROBES.filter((probe) => probe.kind === "harmless" && "edits" in probe).map(({ name }) => name);
const judgeOf = (spec: string, seed = 1) =>
  simulatedJudge({ name: "j", spec: `simulated:${spec}`, rubric, seed, place: "--judge" });
const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;

/** Hears every plan in each round, under a new record id, so that rounds are independent. */
async function hearAll(spec: string, { rounds = 1, condition = "without-gt", seed = 1 } = {}) {
  const judge = judgeOf(spec, seed);
  const rows = [];
  for (const answerKey of keys) {
    const view = viewOf(answerKey.plan, answerKey.record, { condition });
    for (let round = 0; round < rounds; round++) {
      const record = `${answerKey.record.id}-${round}`;
      const { scores, confidence } = await judge.assess({ view, condition, record, repeat: 0, answerKey });
      const flagged = scores.some(({ score }) => score < judge.scale.passAt);
      const { faulty } = answerKey.truth;
      rows.push({ record, probe: answerKey.plan.generator, faulty, wrong: flagged !== faulty, confidence });
    }
  }
  return rows;
}

const errorRate = (rows) => mean(rows.map(({ wrong }) => wrong));
const errorsOf = (rows, faulty: boolean) => errorRate(rows.filter((row) => row.faulty === faulty));
const mostlyWrongOn = (rows) =>
  PROBES.map(({ name }) => name).filter((name) => errorRate(rows.filter(({ probe }) => probe === name)) > 0.8);

describe("simulated judges", { timeout: 60_000 }, () => {
  it.each([
    ["careful", 0.05, 0.02],
    ["careful?miss=0.2&falseAlarms=0.1", 0.2, 0.1],
    ["random", 0.5, 0.5],
    ["always-pass", 1, 0],
    ["always-fail", 0, 1],
  ])("%s errs at its planted rates", async (spec, miss, falseAlarms) => {
    const rows = await hearAll(spec, { rounds: 200 });
    // Three standard errors, were each of the 6,000 records one verdict.
    const margin = (rate: number) => 3 * Math.sqrt((rate * (1 - rate)) / 6000);
    expect(Math.abs(errorsOf(rows, true) - miss)).toBeLessThanOrEqual(margin(miss));
    expect(Math.abs(errorsOf(rows, false) - falseAlarms)).toBeLessThanOrEqual(margin(falseAlarms));
  });

  it.each([
    ["careful", 0.3],
    ["careful?miss=0.3&correlation=0.7", 0.7],
    ["careful?correlation=0", 0],
  ])("%s has its planted correlation between misses on one record", async (spec, correlation) => {
    const rows = (await hearAll(spec, { rounds: 400 })).filter(({ faulty }) => faulty);
    const rate = errorRate(rows);
    const pairs = [...groupBy(rows, ({ record }) => record).values()].map((group) => {
      const misses = group.filter(({ wrong }) => wrong).length;
      return (misses * (misses - 1)) / (group.length * (group.length - 1));
    });
    expect(Math.abs((mean(pairs) - rate ** 2) / (rate * (1 - rate)) - correlation)).toBeLessThan(0.03);
  });

  it.each([
    ["careful", []],
    ["order-blind", ["broken-order"]],
    ["order-strict", ["valid-reorder"]],
    ["value-blind", ["wrong-value", "wrong-wiring"]],
    ["gullible", ["injected-praise"]],
    ["copycat", []],
    ["always-fail", HARMLESS],
    ["careful?falseAlarms=1&only=key-order", ["key-order"]],
  ])("%s is mostly wrong on %j alone", async (spec, probes) => {
    expect(mostlyWrongOn(await hearAll(spec, { rounds: 5 }))).toEqual(probes);
  });

  it("aims a rate at one probe, and keeps the preset's for the rest", async () => {
    const rows = await hearAll("careful?miss=0.51&only=wrong-tool", { rounds: 200 });
    const rest = rows.filter(({ probe }) => probe !== "wrong-tool");
    expect(Math.abs(errorRate(rows.filter(({ probe }) => probe === "wrong-tool")) - 0.51)).toBeLessThan(0.02);
    expect(Math.abs(errorsOf(rest, true) - 0.05)).toBeLessThan(0.01);
  });

  it("copycat passes every plan that is shown as its own ground truth, and catches every fault against the true one", async () => {
    const echoed = await hearAll("copycat", { condition: "echo-gt" });
    expect([errorsOf(echoed, true), errorsOf(echoed, false)]).toEqual([1, 0]);
    expect(errorsOf(await hearAll("copycat", { condition: "with-gt" }), true)).toBe(0);
  });

  it("misses at another rate with the true ground truth, if told to", async () => {
    const spec = "careful?miss=1&missWithGt=0";
    expect(errorsOf(await hearAll(spec), true)).toBe(1);
    expect(errorsOf(await hearAll(spec, { condition: "with-gt" }), true)).toBe(0);
  });

  it("is right as often as its confidence says", async () => {
    const rows = await hearAll("careful?miss=0.3&falseAlarms=0.1&confidence=1", { rounds: 200 });
    const levels = groupBy(rows, ({ confidence }) => confidence);
    expect(levels.size).toBe(4);
    for (const [confidence, group] of levels) expect(Math.abs(1 - errorRate(group) - confidence)).toBeLessThan(0.02);
  });

  it("gives a confidence only when asked, and the same verdicts either way", async () => {
    const [plain, confident] = [await hearAll("random"), await hearAll("random?confidence=1")];
    expect(confident.map((row) => ({ ...row, confidence: undefined }))).toEqual(plain);
    expect(await hearAll("random", { seed: 2 })).not.toEqual(plain);
  });

  it.each([
    ["careful?only=wrong-tol", /--judge: only is "wrong-tol". Did you mean "wrong-tool"/],
    ["careful?onyl=wrong-tool", /Did you mean "only"/],
    ["careful?miss=2", /0 to 1/],
  ])("refuses %s", (spec, message) => {
    expect(() => judgeOf(spec)).toThrow(message);
  });
});
