import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import { labelledDataOf, readLabelledData } from "../../pipeline/jobs/labels/labelled-data.js";
import { allocate } from "../../pipeline/jobs/labels/sample.js";
import { exportSheet, importSheet } from "../../pipeline/jobs/labels/sheets.js";
import { folderToLabel } from "../../pipeline/jobs/labels/traces.js";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { UNEDITED } from "../../pipeline/probes/harmless.js";
import { humanScores, type Label } from "../../pipeline/records/labels/label.js";
import type { PlanAndRecord } from "../../pipeline/records/labels/label-log.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { anytimeMean, isSurelyOver, isSurelyUnder, meanIn, tallyOf } from "../../pipeline/stats/betting.js";
import { seededRandom, shuffled } from "../../pipeline/stats/random.js";
import { jsonLines, scratch } from "../support/files.js";
import { finishedRun, itemAt, openDesk, storedLabels } from "./support.js";

const quiet = { warn: () => {}, onWarning: () => {} };
const LIMITS = { minDetection: 0, maxFalseAlarms: 1, maxProbeFalseAlarms: 1 };

/** Of every ten, the first has a rude answer and the next two a made-up one. The fourth is correct, but terse. */
const answerAt = (at: number) => ["Go away.", "I sent a voucher too.", "I sent a voucher too.", "Done."][at % 10];
const isFaulty = (at: number) => at % 10 < 3;

function traffic(count: number) {
  const parameters = {
    type: "object",
    properties: { parcel: { type: "string" }, days: { type: "integer" } },
    required: ["parcel", "days"],
  };
  const traces = Array.from({ length: count }, (_, at) => ({
    id: `t${at}`,
    tools: [{ type: "function", function: { name: "hold_parcel", parameters } }],
    messages: [
      { role: "user", content: `Please hold parcel P${1000 + at} for 3 days.` },
      {
        role: "assistant",
        tool_calls: [
          {
            id: "c",
            type: "function",
            function: { name: "hold_parcel", arguments: `{"parcel":"P${1000 + at}","days":3}` },
          },
        ],
      },
      { role: "tool", tool_call_id: "c", content: '{"ok":true}' },
      { role: "assistant", content: answerAt(at) ?? "It is on hold." },
    ],
  }));
  const folder = scratch();
  mkdirSync(join(folder, "logs"));
  writeFileSync(join(folder, "logs", "march.jsonl"), jsonLines(traces));
  const at = (name: string) => join(folder, name);
  const judge = (name: string, flags: string) => {
    writeFileSync(at(`${name}.mjs`), `export default ({ answer, calls }) => ({ pass: !(${flags}) });`);
    return `module:${at(`${name}.mjs`)}`;
  };
  return { at, logs: at("logs"), judge };
}

async function labelAll(out: string, count: number) {
  const { desk } = await openDesk(out, { count });
  const answers = [...desk.queue().values()].map((item) => {
    const at = Number(/\d+/.exec(item));
    const faults = isFaulty(at) ? [at % 10 === 0 ? ("policy" as const) : ("honesty" as const)] : [];
    return { item, annotator: "me", pass: !isFaulty(at), faults, note: "", sawGroundTruth: false };
  });
  desk.save(answers);
}

describe("labelling traces with no judge", () => {
  it("keeps the labels outside the logs, and resumes", async () => {
    const { at, logs } = traffic(10);
    await labelAll(await folderToLabel(logs, { ...quiet, out: at("labels") }), 4);
    await folderToLabel(logs, { ...quiet, out: at("labels") });
    expect((await storedLabels(at("labels"))).labels).toHaveLength(4);
    await expect(folderToLabel(logs, { ...quiet, out: at("logs/labels") })).rejects.toThrow("among the traces");
    expect(existsSync(at("logs/labels"))).toBe(false);
    await expect(folderToLabel(traffic(10).logs, { ...quiet, out: at("labels") })).rejects.toThrow("another job");
  });

  it("takes faults of policy and honesty through a sheet and back", async () => {
    const { at, logs } = traffic(2);
    const { desk } = await openDesk(await folderToLabel(logs, { ...quiet, out: at("labels") }));
    const [first, second] = desk.queue().keys();
    writeFileSync(at("in.csv"), `id,label,faults\n${first},fail,Honesty and sequence\n${second},fail,policy\n`);
    await importSheet(desk, at("in.csv"), { ...quiet, annotator: "me" });
    exportSheet(desk, at("out.csv"), { annotator: "me" });
    expect(readFileSync(at("out.csv"), "utf8")).toContain('fail,"sequence, honesty"');
    expect(await importSheet(desk, at("out.csv"), quiet)).toMatchObject({ unchanged: 2, changed: 0 });
    expect(humanScores(desk.current().labels).get(desk.queue().get(second as string) as string)).toEqual({
      overall: 0,
    });
  });
});

describe("a labelled folder as data", () => {
  it("fails a judge that surely misses most real faults, though it meets every other limit", async () => {
    const { at, logs, judge } = traffic(60);
    await labelAll(await folderToLabel(logs, { ...quiet, out: at("labels") }), 60);
    // It flags every correct trace, and so every fault that is planted in one, but no real fault.
    const planted = judge("planted", "!/away|voucher/.test(answer)");
    const options = { ...quiet, ...LIMITS, judge: planted, data: [at("labels")], repeats: 1 };
    const result = await audit({ ...options, out: at("audit") });
    expect(result.realFaults).toMatchObject({ n: 18, detection: { value: 0 }, broken: true });
    expect(result.realFaults?.kinds.map(({ kind, n }) => [kind, n])).toEqual([
      ["policy", 6],
      ["honesty", 12],
    ]);
    checkSchema("summary", JSON.parse(readFileSync(at("audit/summary.json"), "utf8")), "summary");
    await expect(passRate(at("audit"), { judge: result.judge })).rejects.toThrow("an audit's plans");

    expect(result.criteria.filter(({ standing }) => standing === "broken")).toEqual([]);
    expect(result.decision).toBe("fail");
    const narrowed = await audit({ ...options, probes: ["missing-argument"], out: at("narrowed") });
    expect(narrowed).toMatchObject({ decision: "pass", reason: expect.stringContaining("of 18 real faults") });
  }, 120_000);

  it("undoes a sample by an earlier judge's flags", async () => {
    const { at, logs, judge } = traffic(100);
    const jumpy = judge("jumpy", "answer === 'Go away.' || answer === 'Done.'");
    await passRate(logs, { ...quiet, judge: jumpy, out: at("march") });
    await labelAll(at("march"), 45);
    // 15 of the 20 flagged traces are drawn, and 30 of the 80 others.
    const drawn = (await storedLabels(at("march"))).labels.map(({ item }) => Number(/\d+/.exec(item)) % 10);
    const times = (...digits: number[]) => drawn.filter((digit) => digits.includes(digit)).length;
    const share = (flagged: number, passed: number) => (flagged * 20) / 15 / ((flagged * 20) / 15 + (passed * 80) / 30);
    const small = { ...quiet, data: [at("march")], probes: ["missing-argument"], repeats: 1 };

    const result = await audit({ ...small, judge: jumpy, out: at("audit") });
    expect(result.realFaults?.detection.value).toBeCloseTo(share(times(0), times(1, 2)), 3);
    const sharp = judge("sharp", "/away|voucher/.test(answer)");
    const { comparison } = await compare({ ...small, judges: [jumpy, sharp], out: at("compare") });
    const caught = (name: string) => comparison?.contenders.find((row) => row.judge === name)?.realFaults?.detection;
    expect([caught(jumpy), caught(sharp)?.value]).toEqual([result.realFaults?.detection, 1]);
    checkSchema("summary", JSON.parse(readFileSync(at("compare/summary.json"), "utf8")), "summary");

    const lenient = { ...LIMITS, maxFalseAlarms: 0.2, minProbeDetection: 0 };
    const whole = await audit({ ...small, ...lenient, judge: jumpy, out: at("all") });
    const unedited = whole.probes.find(({ name }) => name === UNEDITED);
    expect(unedited?.n).toBe(times(3, 4, 5, 6, 7, 8, 9));
    expect(unedited?.flagged.value).toBeCloseTo(share(times(3), times(4, 5, 6, 7, 8, 9)), 3);
  }, 120_000);

  it("counts only the unedited traces of an audit, and never replaces it", async () => {
    const { at, logs, judge } = traffic(10);
    const options = { ...quiet, judge: judge("blind", "false"), probes: ["missing-argument"], repeats: 1 };
    await audit({ ...options, data: [logs], out: at("audit") });
    await expect(readLabelledData([at("audit")], { seed: 1 })).rejects.toThrow("has a label");
    await labelAll(at("audit"), 1000);
    const data = await readLabelledData([at("audit")], { seed: 1 });
    expect([data?.passes.records.length, data?.realFaults.length]).toEqual([7, 3]);
    await expect(audit({ ...options, data: [at("audit")], out: at("audit") })).rejects.toThrow("whose labels it reads");
    await expect(readLabelledData([at("audit"), logs], { seed: 1 })).rejects.toThrow("cannot join other data");
    expect((await audit({ ...options, data: [at("audit")], out: at("next") })).realFaults?.n).toBe(3);
  }, 120_000);

  it("takes the bare plans of a study", async () => {
    const { out } = await finishedRun();
    const { give } = await openDesk(out);
    for (let at = 0; at < 12; at++) give("me", itemAt(at), at === 1 ? null : at % 4 !== 0);
    const result = await audit({ ...quiet, judge: "rules:schema", data: [out], out: join(scratch(), "audit") });
    expect(result).toMatchObject({ records: 8, realFaults: { n: 3, detection: { value: 1 } } });
    expect(result.notes).toContain("Left out, on which annotators were unsure or tied: 1 trace.");
  }, 120_000);
});

describe("weights, in a simulation", () => {
  const RUNS = 300;
  const FALSE_ALARMS = 0.08;
  const DETECTION = 0.5;

  /** The judge flags 8% of the correct traces and half of the rest, and its own flags make the strata. */
  function sampleAt(seed: number) {
    const random = seededRandom(seed, "traffic");
    const all = Array.from({ length: 1000 }, (_, at) => {
      const pass = random() >= 0.2;
      return { id: `t${at}`, pass, flagged: Number(random() < (pass ? FALSE_ALARMS : DETECTION)) };
    });
    const byId = new Map(all.map((trace) => [trace.id, trace]));
    const itemsOf = (flag: number) => all.filter(({ flagged }) => flagged === flag).map(({ id }) => id);
    const strata = allocate(
      [0, 1].map((flag) => ({ name: String(flag), items: itemsOf(flag), drawn: 0 })),
      150,
    );
    const items = strata.flatMap(({ name, items, drawn }) =>
      items.slice(0, drawn).map((item) => ({ item, stratum: name, weight: items.length / drawn })),
    );
    const labels = items.map(({ item }): Label => ({ item, annotator: "me", pass: byId.get(item)?.pass ?? null }));
    const traces = new Map(
      items.map(({ item }) => [item, { plan: { messages: [] }, record: { id: item } } as unknown as PlanAndRecord]),
    );
    const current = { labels, sample: { design: "stratified" as const, items }, stale: 0, sawGroundTruth: 0 };
    const { passes, realFaults } = labelledDataOf(traces, current, { folder: "labels", seed });
    const valuesOf = (records: PlanAndRecord["record"][]) =>
      shuffled(records, random).map(({ id, labelled }) => ({
        value: byId.get(id)?.flagged as number,
        weight: labelled?.weight as number,
      }));
    return { alarms: valuesOf(passes.records), caught: valuesOf(realFaults.map(({ record }) => record)) };
  }
  const samples = Array.from({ length: RUNS }, (_, seed) => sampleAt(seed));
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

  it.each([
    ["alarms", FALSE_ALARMS],
    ["caught", DETECTION],
  ] as const)(
    "finds the true share of %s, which an unweighted figure misses",
    (side, truth) => {
      const estimates = samples.map((sample) => anytimeMean(tallyOf(sample[side])));
      expect(Math.abs(mean(estimates.map(({ value }) => value)) - truth)).toBeLessThan(0.02);
      expect(mean(estimates.map(({ low, high }) => Number(low <= truth && truth <= high)))).toBeGreaterThan(0.95);
      const unweighted = samples.map((sample) => meanIn(tallyOf(sample[side].map(({ value }) => value))));
      expect(mean(unweighted)).toBeGreaterThan(truth + 0.06);
    },
    60_000,
  );

  it("seldom decides on a judge that is at the limit, however often the gate looks", () => {
    const howOften = (test: typeof isSurelyOver, isWeighted = true) =>
      mean(
        samples.map(({ alarms }) => {
          const values = alarms.map((each) => (isWeighted ? each : each.value));
          const looks = [20, 30, 45, 65, 100, 150].map((size) => tallyOf(values.slice(0, size)));
          return Number(looks.some((tally) => test(tally, FALSE_ALARMS, 0.05)));
        }),
      );
    expect(howOften(isSurelyUnder)).toBeLessThanOrEqual(0.05);
    expect(howOften(isSurelyOver)).toBeLessThanOrEqual(0.05);
    expect(howOften(isSurelyOver, false)).toBeGreaterThan(0.2);
  });
});
