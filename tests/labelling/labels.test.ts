import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import { allocate } from "../../pipeline/jobs/labels/sample.js";
import { humanScores, marksOf } from "../../pipeline/records/labels/label.js";
import { contentOf, contentWithoutAnswer, currentLabels } from "../../pipeline/records/labels/label-log.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { jsonLines, readJson } from "../support/files.js";
import { incidentRecord } from "../support/records.js";
import { finishedRun, itemAt, openDesk, plansFile, storedLabels } from "./support.js";

describe("the sample", () => {
  it("is drawn by the judges' flags, with weights that add up to each stratum", async () => {
    const { out } = await finishedRun({ records: 40 });
    await openDesk(out, { count: 11 });
    const { sample } = await storedLabels(out);
    const inStratum = (name: string) => sample.items.filter(({ stratum }) => stratum === name);
    expect(sample.design).toBe("stratified");
    // √10 to √30 is 4.03 to 6.97.
    expect(inStratum("always flagged").map(({ weight }) => weight)).toEqual(Array(4).fill(10 / 4));
    expect(inStratum("never flagged").map(({ weight }) => weight)).toEqual(Array(7).fill(30 / 7));
    for (const { item } of inStratum("always flagged")) expect(Number.parseInt(item.slice(1), 10) % 4).toBe(0);
  });

  it("grows without losing a plan, and is replaced only when asked", async () => {
    const { out } = await finishedRun({ records: 40 });
    const items = async (options: object) => [...(await openDesk(out, options)).desk.queue().values()];
    const first = await items({ count: 8, by: ["none"] });
    expect((await storedLabels(out)).sample).toMatchObject({ design: "random", items: Array(8).fill({ weight: 5 }) });
    expect(await items({})).toEqual(first);
    const larger = await items({ count: 20 });
    expect(larger).toHaveLength(20);
    expect(larger).toEqual(expect.arrayContaining(first));
    await expect(items({ by: ["flags"] })).rejects.toThrow("--redraw");
    expect(await items({ by: ["flags"], count: 6, redraw: true })).toHaveLength(6);
  });

  it("keeps what shards drew unevenly when their merged sample grows", () => {
    const strata = [40, 4].map((drawn, at) => ({ name: `${at}`, items: Array(100).fill(""), drawn }));
    expect(allocate(strata, 50).map(({ drawn }) => drawn)).toEqual([40, 10]);
  });

  it("never takes a place from a stratum as the count grows", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(sizes, fc.integer({ min: 10, max: 150 }), (lengths, count) => {
      const strata = lengths.map((length, at) => ({ name: `${at}`, items: Array(length).fill(""), drawn: 0 }));
      const [fewer, more] = [count, count + 7].map((each) => allocate(strata, each).map(({ drawn }) => drawn));
      const total = (numbers: number[]) => numbers.reduce((a, b) => a + b);
      expect(total(fewer)).toBe(Math.min(count, total(lengths)));
      expect(fewer.every((drawn, at) => drawn >= 1 && drawn <= more[at] && more[at] <= lengths[at])).toBe(true);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("labels", () => {
  it("keep every earlier answer, and know a name in any case", async () => {
    const { out } = await finishedRun();
    const { give, log } = await openDesk(out);
    give("Test A", itemAt(1), true);
    expect(give(" test  a", itemAt(1), false, ["sequence"])).toEqual({ added: 0, changed: 1, unchanged: 0 });
    expect((await storedLabels(out)).labels).toMatchObject([{ annotator: "Test A", pass: false }]);
    expect(log.read().flatMap((entry) => (entry.kind === "label" ? [entry.label.pass] : []))).toEqual([true, false]);
  });

  it("outlive a re-run, and are set aside while their plan is different", async () => {
    const run = await finishedRun();
    const { give } = await openDesk(run.out);
    for (const index of [1, 2, 3]) give("test", itemAt(index), true);
    const rerunWith = (plans: string) => {
      writeFileSync(join(run.folder, "plans.jsonl"), plans);
      return run.run();
    };
    const { summary } = await rerunWith(plansFile(12, (calls, index) => (index === 2 ? calls.slice(0, 1) : calls)));
    expect(summary.human).toMatchObject({ plans: { pass: 2 }, unused: { stale: 1 } });
    expect((await storedLabels(run.out)).labels.map(({ item }) => item)).toEqual([itemAt(1), itemAt(3)]);
    expect(readFileSync(join(run.out, "report.md"), "utf8")).toContain("their plans have changed or gone: 1 label");
    expect((await rerunWith(plansFile(12))).summary.human).toMatchObject({ plans: { pass: 3 }, unused: { stale: 0 } });
  });

  it("combine by majority, in which a tie is no label and the unsure have no vote", () => {
    const votes = { a: [true, false], b: [true, null, null], c: [null], d: [false, true, false] };
    const labels = Object.entries(votes).flatMap(([item, passes]) =>
      passes.map((pass, at) => ({ item, annotator: `${at}`, pass })),
    );
    expect(Object.fromEntries(humanScores(labels))).toEqual({ b: { overall: 1 }, d: { overall: 0 } });
    const faults = [["sequence"], ["sequence", "tool_selection"], ["sequence"]] as const;
    const named = faults.map((own, at) => ({
      item: "e",
      annotator: `${at}`,
      pass: false,
      ...marksOf(own),
    }));
    expect(humanScores(named).get("e")).toMatchObject({ sequence: 0, tool_selection: 1, overall: 0 });
  });

  it("are picked up by analyze, wherever it writes", async () => {
    const run = await finishedRun();
    expect(readJson(join(run.out, "summary.json")).human).toBeUndefined();
    const { give } = await openDesk(run.out);
    for (let index = 0; index < 12; index++) give("test", itemAt(index), index % 4 !== 0 && index !== 1);
    for (const out of [run.out, join(run.folder, "elsewhere")]) {
      const { summary } = await analyze(run.out, { out });
      checkSchema("summary", readJson(join(out, "summary.json")), out);
      expect(summary.human.judges[0].detection.value).toBe(3 / 4);
      expect(summary.human.references.find((row) => row.reference === "graph").agreement.value).toBeCloseTo(11 / 12);
      expect(readFileSync(join(out, "report.md"), "utf8")).toContain("## Human labels");
    }
  });
});

describe("the human reference", () => {
  it("holds judges to the majority, on labelled plans alone", async () => {
    const run = await finishedRun({ study: { reference: "human" } });
    expect(run.verdicts()).toEqual([]);
    expect(readFileSync(join(run.out, "report.md"), "utf8")).toContain("no sampled plan has a label");
    const { give } = await openDesk(run.out);
    give("test-a", itemAt(0), true);
    give("test-a", itemAt(1), false);
    give("test-a", itemAt(2), true);
    give("test-b", itemAt(2), false);
    const { summary } = await run.run();
    const held = new Set(run.verdicts().map(({ item, reference, faulty }) => `${item} ${reference} ${faulty}`));
    expect(held).toEqual(new Set([`${itemAt(0)} 1 false`, `${itemAt(1)} 0 true`]));
    expect(summary.coverage.reference).toBe("human");
    expect(summary.judges[0]).toMatchObject({ n: 2, detection: { value: 0 }, falseAlarms: { value: 1 } });
    expect(summary.human.plans).toEqual({ pass: 1, fail: 1, tied: 1, unsure: 0 });
    expect(readFileSync(join(run.out, "report.md"), "utf8")).toContain(
      "weighted by the number of plans that it stands for",
    );
    expect((await run.run({ reference: "graph" })).summary.judges[0].n).toBe(12);
  });

  describe("with labels drawn by strata", () => {
    /** The first judge flags 10 of 40 plans, and the second passes all. Every plan is labelled faulty, so the first detects 25%. */
    async function labelledRun(isLabelled = (_index: number) => true) {
      const judges = [{ name: "schema", model: "rules:schema" }, "module:lenient.mjs"];
      const files = { "lenient.mjs": "export default () => ({ pass: true });" };
      const run = await finishedRun({ records: 40, study: { reference: "human", judges }, files });
      const { give } = await openDesk(run.out, { count: 11 });
      const { sample } = await storedLabels(run.out);
      const drawn = sample.items.map(({ item }) => Number.parseInt(item.slice(1), 10));
      for (const index of drawn.filter(isLabelled)) give("test", itemAt(index), false);
      const outside = Array.from({ length: 40 }, (_, index) => index).find((index) => !drawn.includes(index));
      give("test", itemAt(outside), true);
      return { ...run, summary: (await analyze(run.out)).summary };
    }
    const detectionIn = (rows) => rows.find(({ judge }) => judge === "schema").detection.value;

    it("weights the run's figures, those of its verdicts read again, and a comparison", async () => {
      const { out, summary, verdicts } = await labelledRun();
      for (const line of verdicts()) checkSchema("verdict", line, "verdicts.jsonl");
      const again = await analyze(join(out, "verdicts.jsonl"), { out: join(out, "again") });
      const { comparison } = await compare({ source: out, measure: "detection", out: join(out, "compare") });
      for (const rows of [summary.judges, summary.human.judges, again.summary.judges, comparison.contenders]) {
        expect(detectionIn(rows)).toBeCloseTo(10 / 40, 9);
      }
      expect(comparison.differences[0].difference.value).toBeCloseTo(10 / 40, 9);
      expect(summary.judges.map(({ n }) => n)).toEqual([11, 11]);
    });

    it("gives no figure while a stratum has no label", async () => {
      const { out, summary } = await labelledRun((index) => index % 4 === 0);
      expect(summary.judges).toEqual([]);
      expect(readFileSync(join(out, "report.md"), "utf8")).toContain("These have none: never flagged");
      await expect(compare({ source: out, out: join(out, "compare") })).rejects.toThrow("drawn by strata");
    });

    it("refuses such a run's verdicts where they were written with no weights", async () => {
      const { out, verdicts } = await labelledRun();
      writeFileSync(join(out, "verdicts.jsonl"), jsonLines(verdicts().map(({ samplingWeight, ...line }) => line)));
      await expect(compare({ source: out, out: join(out, "compare") })).rejects.toThrow("no sampling weights");
    });
  });

  it("serves plans that have no ground truth, and then sets no programmatic reference against the labels", async () => {
    const records = Array.from({ length: 4 }, (_, at) => incidentRecord(at, { expected: [], expectedFrom: "none" }));
    const files = { "records.jsonl": records.map((record) => JSON.stringify(record)).join("\n") };
    const run = await finishedRun({ records: 4, study: { reference: "human" }, files });
    const { give } = await openDesk(run.out);
    for (const index of [0, 1, 2, 3]) give("test", itemAt(index), index > 1);
    const { summary } = await run.run();
    expect(summary.judges[0].detection.value).toBe(0.5);
    expect(summary.human).toMatchObject({ references: [], rankedBy: null, rankings: [] });
  });
});

it("sets a label aside when the plan's answer changes, and keeps one that was given without sight of it", () => {
  const record = { id: "r", queries: { default: "Refund it." }, tools: [], expected: [] };
  const answering = (answer: string) => ({ record, plan: { difficulty: "default", calls: [], answer } });
  const staleOf = (content: string, answer: string) =>
    currentLabels([{ kind: "label", label: { item: "i" }, content }], new Map([["i", answering(answer)]])).stale;
  const labelled = answering("Refunded.");
  expect([staleOf(contentOf(labelled), "Refunded."), staleOf(contentOf(labelled), "I could not.")]).toEqual([0, 1]);
  expect(staleOf(contentWithoutAnswer(labelled), "Refunded.")).toBe(0);
});
