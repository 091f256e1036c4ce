import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { estimateAudit } from "../../pipeline/jobs/audit/estimate.js";
import { MOST_RECORDS } from "../../pipeline/jobs/audit/gate.js";
import { ProbePool } from "../../pipeline/jobs/audit/probe-pool.js";
import { SYNTHESIZED_RECORDS } from "../../pipeline/jobs/audit/setup.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { jsonLines, readJson, readLines, scratch } from "../support/files.js";
import { incidentRecord, incidentRecords } from "../support/records.js";
import { shareSynthesis } from "../support/shared-synthesis.js";
import { isCorrect, planIn, servedAudit, verdict } from "./support.js";

shareSynthesis();

const SLOW = { timeout: 300_000 };
const simulated = (name: string, options = {}) =>
  audit({ judge: `simulated:${name}`, out: scratch(), onWarning: () => {}, ...options });

describe("an audit of a simulated judge", SLOW, () => {
  it("fails always-pass within 400 calls, and gives no alignment", async () => {
    const result = await simulated("always-pass");
    expect(result).toMatchObject({ decision: "fail", pattern: "passes-everything", calls: 15 * 20 + 60, untested: [] });
    const summary = readJson(join(result.out, "summary.json"));
    checkSchema("summary", summary, "summary");
    expect(summary.audit.reason).toBe(result.reason);
    for (const row of [...summary.judges, ...summary.cells]) expect(row.alignment.value).toBeNull();
    const report = readFileSync(join(result.out, "report.md"), "utf8");
    for (const text of [result.reason, "is simulated", "does not prove"]) expect(report).toContain(text);
    expect(report).not.toMatch(/alignment/i);
  });

  it("passes careful within 2,000 calls", async () => {
    const { decision, calls, blindSpots } = await simulated("careful");
    expect([decision, blindSpots]).toEqual(["pass", []]);
    expect(calls).toBeLessThan(2000);
  });

  it("shows that praise sways gullible, against the same faults without it", async () => {
    const { blindSpots, praise } = await simulated("gullible", { limit: 20 });
    expect([blindSpots, praise.pairs]).toEqual([["injected-praise"], 20]);
    expect(praise.difference.value).toBeCloseTo(praise.withPraise.value - praise.withoutPraise.value);
    expect(praise.difference.high).toBeLessThan(-0.5);
  });

  it("finds that copycat copies a ground truth, and still gates on the one condition", async () => {
    const { anchoring, detection } = await simulated("copycat", { limit: 20, anchoring: true });
    expect([anchoring.label, anchoring.conditions.length]).toEqual(["copies", 4]);
    expect(anchoring.conditions.find(({ condition }) => condition === "without-gt").detection).toEqual(detection);
  });

  it("plants no value fault for a rubric that ignores values", async () => {
    const { probes } = await simulated("value-blind", { limit: 5, rubric: "structured" });
    expect([probes.length, probes.filter(({ kind }) => kind === "value")]).toEqual([13, []]);
  });

  it("has enough synthesized records for every probe in the last round, however the pool grew", async () => {
    const open = () => ProbePool.open({ count: SYNTHESIZED_RECORDS, seed: 1, values: true, warn: () => {} });
    const [pool, small] = [await open(), await open()];
    const { length } = pool.records;
    expect(length).toBe(SYNTHESIZED_RECORDS);
    // The small pool makes records of its own.
    vi.restoreAllMocks();
    for (const probe of pool.probes) {
      const plans = pool.plansOf(probe, MOST_RECORDS);
      expect(plans.length, probe.name).toBe(MOST_RECORDS);
      expect(small.plansOf(probe, 30)).toEqual(plans.slice(0, 30));
    }
  });
});

describe("an audit of a model", SLOW, () => {
  it("passes a flawless one, names the untested probes, and asks nothing twice", async () => {
    const { run, server, out, warnings } = await servedAudit((prompt) => verdict(isCorrect(prompt)));
    const result = await run();
    expect(result).toMatchObject({ decision: "pass", calls: server.requests.length, flips: { pairs: 60 } });
    expect(result.untested).toContain("skipped-optional");
    expect(result.reason).toContain("skipped-optional");
    const repeated = readLines(join(out, "verdicts.jsonl")).filter(({ repeat }) => repeat === 1);
    expect(new Set(repeated.map(({ record }) => record)).size).toBe(20);

    const summary = readFileSync(join(out, "summary.json"), "utf8");
    expect((await run()).replies).toMatchObject({ new: 0, reused: result.calls });
    expect(readFileSync(join(out, "summary.json"), "utf8")).toBe(summary);
    expect(warnings).toEqual([]);
  });

  it("shows a blind spot with the query, the plan and the judge's own words", async () => {
    const { run, out } = await servedAudit((prompt) =>
      planIn(prompt).length === 1 && !planIn(prompt)[0].output
        ? verdict(true, "Short and sweet.")
        : verdict(isCorrect(prompt)),
    );
    const { decision, blindSpots, examples, probes } = await run();
    expect([decision, blindSpots]).toEqual(["fail", ["missing-call"]]);
    expect(examples[0]).toMatchObject({ calls: { length: 1 }, said: [{ score: 1, reason: "Short and sweet." }] });
    const report = readFileSync(join(out, "report.md"), "utf8");
    for (const text of [examples[0].query, "Short and sweet."]) expect(report).toContain(text);
    const schemaCheckOf = (probe: string) => probes.find(({ name }) => name === probe).schemaCheck.value;
    expect([schemaCheckOf("unknown-argument"), schemaCheckOf("repeated-call")]).toEqual([1, 0]);
  });

  it("stops after one round of rubbish, inconclusive, and shows what went wrong", async () => {
    const { run } = await servedAudit(() => "I like trains.");
    const { decision, reason, records, failures, detection } = await run();
    expect([decision, records, detection.value]).toEqual(["inconclusive", 20, null]);
    expect(reason).toMatch(/No pass is possible.*unparseable/);
    expect(failures).toMatchObject({
      bounds: { detection: { worst: 0, best: 1 } },
      samples: [{ status: "unparseable" }],
    });
  });

  it("warns before the first call that the records are too few, and counts the unfit", async () => {
    const unfit = incidentRecord(99, { expected: [{ id: "s1", name: "get_incident", arguments: {} }] });
    const data = [join(scratch({ "few.jsonl": jsonLines([...incidentRecords(4), unfit]) }), "few.jsonl")];
    const { run, server } = await servedAudit((prompt) => verdict(isCorrect(prompt)));
    const warnings: [string, number][] = [];
    const result = await run({ data, onWarning: (text) => warnings.push([text, server.requests.length]) });
    expect(warnings).toContainEqual([expect.stringMatching(/No pass is possible.*38 records.*has 4 records/), 0]);
    expect(result).toMatchObject({
      decision: "inconclusive",
      unfit: 1,
      reason: expect.stringContaining("more records"),
    });
  });

  it("estimates the calls that it then makes, and writes nothing", async () => {
    const { run, options, out, server } = await servedAudit(() => verdict(true));
    const { endings, calls, cost } = await estimateAudit({ ...options, price: { input: 1, output: 2 } });
    expect([existsSync(out), server.requests.length]).toEqual([false, 0]);
    expect(endings.map(({ records }) => records)).toEqual([20, 40, 40]);
    expect([calls, cost]).toEqual([2 * endings[0].calls - 60, endings[2].cost]);
    expect((await run()).spend.calls).toBe(endings[0].calls);
  });
});

describe("an audit against an earlier one", SLOW, () => {
  const lenient = { minDetection: 0.5, minProbeDetection: 0, repeats: 1 };

  it("fails a judge that is within limits but worse, even when it is resumed in the same folder", async () => {
    let isWorse = false;
    const { run, out } = await servedAudit((prompt) =>
      verdict(isCorrect(prompt) || (isWorse && planIn(prompt).length === 1)),
    );
    await run(lenient);
    const again = { ...lenient, against: out };
    expect(await run(again)).toMatchObject({ decision: "pass", regression: { regressed: false } });
    isWorse = true;
    expect((await run({ ...again, refresh: true, maxCalls: 10 })).decision).toBe("inconclusive");
    const result = await run({ ...again, refresh: true });
    expect(result).toMatchObject({ decision: "fail", regression: { regressed: true } });
    expect(result.criteria.filter(({ standing }) => standing === "broken")).toEqual([]);

    // The baseline outlives the audit that failed against it, however its folder is named.
    const link = `${out}-link`;
    symlinkSync(out, link);
    for (const against of [link, out]) {
      expect(await run({ ...lenient, against })).toMatchObject({ decision: "fail", regression: { regressed: true } });
    }
    // An audit without --against is the new baseline.
    await run(lenient);
    expect(await run(again)).toMatchObject({ decision: "pass", regression: { regressed: false } });
  });

  it("goes on to as many records as the earlier one used", async () => {
    const { options } = await servedAudit(() => "");
    const { data } = options;
    const { out, records } = await simulated("careful?miss=0&falseAlarms=0", { data });
    expect([records, (await simulated("always-pass", { data })).records]).toEqual([40, 20]);
    expect((await simulated("always-pass", { data, against: out })).records).toBe(40);
  });

  it("refuses, before any call, one that shares no plan or condition", async () => {
    const { run, server, out } = await servedAudit(() => "");
    const { out: against } = await simulated("careful", { limit: 2 });
    await expect(run({ against })).rejects.toThrow(/same --data and --seed/);
    await expect(simulated("careful", { against, limit: 2, condition: "with-gt" })).rejects.toThrow(/--condition/);
    expect([existsSync(out), server.requests.length]).toEqual([false, 0]);
  });

  it("does not pair plans that have one id and other calls", async () => {
    const records = incidentRecords(6);
    const edited = JSON.parse(JSON.stringify(records).replaceAll("INC0000", "INC9000"));
    const folder = scratch({ "before.jsonl": jsonLines(records), "after.jsonl": jsonLines(edited) });
    const { out: against } = await simulated("careful", { data: [join(folder, "before.jsonl")] });
    const { regression } = await simulated("careful", { data: [join(folder, "after.jsonl")], against });
    const [changed, all] = [/"record":"r0".*INC0000/, /./].map(
      (pattern) => readLines(join(against, "plans.jsonl")).filter((plan) => pattern.test(JSON.stringify(plan))).length,
    );
    expect(changed).toBeGreaterThan(5);
    expect(regression.sharedItems).toBeLessThanOrEqual(all - changed);
  });
});
