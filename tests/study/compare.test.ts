import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ProbePool } from "../../pipeline/jobs/audit/probe-pool.js";
import { compare, estimateComparison } from "../../pipeline/jobs/compare/compare.js";
import { comparisonPlans } from "../../pipeline/jobs/compare/setup.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { groupBy } from "../../pipeline/records/group-by.js";
import { itemOf } from "../../pipeline/records/plan.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { hasPublicData, jsonLines, publicData, readJson, readLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { incidentRecords } from "../support/records.js";
import { FAIL, PASS, PASS_FAIL_RUBRIC, served, studyFolder } from "../support/studies.js";

function workplace() {
  const folder = scratch({
    "records.jsonl": jsonLines(incidentRecords(12)),
    "v1/judge.md": PASS_FAIL_RUBRIC,
    "v2/judge.md": `${PASS_FAIL_RUBRIC}Be strict.`,
    "thorough.md": `${PASS_FAIL_RUBRIC}Be thorough.`,
  });
  const at = (name: string) => join(folder, name);
  const options = {
    judges: ["simulated:careful"],
    rubrics: [at("v1/judge.md"), at("v2/judge.md")],
    data: [at("records.jsonl")],
    out: at("out"),
    limit: 4,
    onWarning: () => {},
  };
  const recordsIn = (out = "out") => [...new Set(readLines(at(`${out}/verdicts.jsonl`)).map(({ record }) => record))];
  return { at, options, recordsIn };
}

describe("the plans of a comparison", () => {
  const plansOn = async (count: number) => {
    const pool = await ProbePool.open({ count, seed: 1, values: true, warn: () => {} });
    return { pool, plans: comparisonPlans(pool.records, pool, { seed: 1 }) };
  };

  it("make every probe, and at most three of each kind on a record", async () => {
    const { pool, plans } = await plansOn(30);
    const harmless = plans.filter(
      (plan) => pool.probes.find(({ name }) => name === plan.generator).kind === "harmless",
    );
    expect(plans.length - harmless.length).toBe(90);
    expect(harmless.length).toBeGreaterThan(75);
    expect(harmless.length).toBeLessThanOrEqual(90);
    expect(new Set(plans.map(itemOf)).size).toBe(plans.length);
    expect(new Set(plans.map(({ generator }) => generator)).size).toBe(15);
  });

  it.each([
    [266, 1596, [6]],
    [400, 1600, [4]],
    [600, 1600, [4, 2]],
    [800, 1600, [2]],
    [1000, 2000, [2]],
  ])("on %i records that fit every probe are %i", (count, total, perRecord) => {
    const planOf = (probe, record) => ({ record: record.id, generator: probe.name });
    const plans = comparisonPlans(incidentRecords(count), { probes: PROBES, planOf }, { seed: 1 });
    const sizes = [...groupBy(plans, ({ record }) => record).values()].map((own) => own.length);
    expect([plans.length, sizes.length, [...new Set(sizes)]]).toEqual([total, count, perRecord]);
  });

  it("begin with the same two on each record, however many records follow", async () => {
    const [few, more] = [await plansOn(10), await plansOn(30)];
    expect(more.plans.slice(0, 20)).toEqual(few.plans.slice(0, 20));
  });
});

it("asks a model under two rubrics with one stem, as the dry run said, and only once", async () => {
  const server = await providerServer(({ prompt }) => (prompt.includes("Be strict") ? FAIL : PASS));
  const { options, at } = workplace();
  const live = {
    ...options,
    judges: ["compatible:test-model"],
    baseUrl: `${server.url}/v1`,
    measure: "detection" as const,
    limit: 12,
  };
  const { calls } = await estimateComparison(live);
  const capped = await compare({ ...live, maxCalls: 10 });
  expect(capped).toMatchObject({ winner: null, comparison: null, pending: [expect.any(String)] });
  expect((await compare(live)).winner).toBe(at("v2/judge.md"));
  expect(server.requests).toHaveLength(calls);
  expect((await compare(live)).replies).toMatchObject({ new: 0, reused: calls });
  checkSchema("summary", readJson(at("out/summary.json")), "summary.json");
});

it("tells a user's file from the built-in rubric of its name", async () => {
  const { options, at } = workplace();
  const { comparison } = await compare({ ...options, rubrics: ["thorough", at("thorough.md")] });
  expect(comparison.contenders.map(({ name }) => name).sort()).toEqual([at("thorough.md"), "thorough"].sort());
});

it("holds rubrics that differ in values to one truth, and says so", async () => {
  const { options, at } = workplace();
  const { notes } = await compare({ ...options, limit: 12, rubrics: ["structured", "thorough"] });
  const rows = readLines(at("out/verdicts.jsonl")).filter(({ generator }) => generator === "wrong-value");
  expect(new Set(rows.map(({ rubric, faulty }) => `${rubric} ${faulty}`))).toEqual(
    new Set(["structured true", "thorough true"]),
  );
  expect(notes[0]).toContain("even for structured");
});

it("counts the distinct rubrics tried, across folders that share a store", async () => {
  const { options, at } = workplace();
  const shared = { ...options, store: at("shared.sqlite") };
  await compare(shared);
  const again = await compare(shared);
  expect([again.rubricsTried, again.notes.join()]).toEqual([2, expect.not.stringContaining("overfit")]);
  writeFileSync(at("v2/judge.md"), `${PASS_FAIL_RUBRIC}Be stricter.`);
  const edited = await compare({ ...shared, out: at("elsewhere") });
  expect([edited.rubricsTried, edited.notes.join()]).toEqual([3, expect.stringContaining("overfit")]);
});

it("confirms on unused records, resumes a confirmation, and says when none are left", async () => {
  const { options, at, recordsIn } = workplace();
  const drawn = async (changes = {}) => compare({ ...options, confirm: true, ...changes }).then(() => recordsIn());
  const first = await drawn({ confirm: false });
  const second = await drawn();
  const third = await drawn({ rubrics: ["thorough", at("thorough.md")] });
  expect(new Set([...first, ...second, ...third]).size).toBe(12);
  expect(await drawn({ measure: "detection" })).toEqual(second);
  await expect(drawn({ rubrics: ["thorough", "freeform"] })).rejects.toThrow("used all 12 records");
});

it("synthesizes new records for a confirmation, and the same again to resume it", async () => {
  const { options, recordsIn } = workplace();
  const drawn = async (confirm: boolean) => compare({ ...options, data: undefined, confirm }).then(() => recordsIn());
  const [first, second] = [await drawn(false), await drawn(true)];
  expect(new Set([...first, ...second]).size).toBe(8);
  expect(await drawn(true)).toEqual(second);
}, 60_000);

it("compares a study's judges on its own plans, and then its folder with no call", async () => {
  const [fair, harsh] = [await providerServer(() => PASS), await providerServer(() => FAIL)];
  const judges = [served(fair, "fair"), served(harsh, "harsh"), served(harsh, "spare")];
  const study = studyFolder({ judges, conditions: ["with-gt", "without-gt"] }, { records: 12 });
  const live = await compare({ source: study.path, out: study.out, judges: ["fair", "harsh"], measure: "agreement" });
  const recorded = await compare({ source: study.out, out: join(study.folder, "again"), measure: "agreement" });
  expect(live.winner).toBe("fair");
  expect(recorded.comparison).toEqual(live.comparison);
  expect(harsh.requests).toHaveLength(12);
  const verdicts = join(study.out, "verdicts.jsonl");
  await expect(compare({ source: verdicts, out: study.out })).rejects.toThrow(
    "would replace the report of another job",
  );
});

it("compares a table under its own column names, leaves out invalid rows if told to, and does so again", async () => {
  const folder = scratch({ "wide.csv": "id,a,b,truth\n1,1,0,1\n2,0,1,0\n3,1,1,1\n4,x,1,1\n" });
  const columns = { item: ["id"], score: ["a", "b"], reference: ["truth"] };
  const options = { source: join(folder, "wide.csv"), out: join(folder, "out"), columns, scale: "pass/fail" };
  await expect(compare(options)).rejects.toThrow("wide.csv:5");
  await compare({ ...options, skipInvalid: true });
  const { comparison, notes } = await compare({ ...options, skipInvalid: true });
  expect(comparison?.contenders.map(({ name, score }) => [name, score.value])).toEqual([
    ["a", 1],
    ["b", 0.25],
  ]);
  expect(notes).toEqual([expect.stringContaining("Left out as invalid: 1 row.")]);
});

it.each([
  [{ rubrics: ["thorough"] }, "needs two"],
  [{ rubrics: ["thorough", "thorough"] }, "Give each once"],
  [{ judges: ["compatible:a", "ollama:b"], apiKeyEnv: "KEY" }, "--api-key-env"],
  [{ source: "verdicts.csv" }, "--data"],
  [{ limit: -1 }, "--limit: -1 will not do"],
])("refuses %o", async (changes, message) => {
  await expect(compare({ ...workplace().options, ...changes })).rejects.toThrow(message);
});

describe.skipIf(!hasPublicData)("on LLMBar's verdicts", () => {
  it("finds no winner among GPT-4's prompts", async () => {
    const options = { judges: ["GPT-4"], scale: "1,2", measure: "agreement", out: scratch() } as const;
    const { winner, comparison } = await compare({ source: publicData("llmbar/verdicts.csv"), ...options });
    const scores = Object.fromEntries(comparison.contenders.map(({ name, score }) => [name, score.value]));
    expect([winner, scores]).toEqual([null, { Vanilla: 0.955, Reference: 0.955, CoT: 0.945 }]);
  });
});
