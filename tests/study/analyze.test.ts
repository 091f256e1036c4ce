import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze, audit, compare } from "../../pipeline/index.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { jsonLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { FAIL, PASS, served, studyFolder } from "../support/studies.js";

const quiet = { onWarning: () => {} };
const textOf = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");
const keepOnly = (folder: string, ...kept: string[]) => {
  for (const name of readdirSync(folder)) if (!kept.includes(name)) rmSync(join(folder, name), { recursive: true });
};

describe("a run folder", () => {
  it("is rebuilt from its store alone, with no call and no key", async () => {
    const server = await providerServer((_, index) => (index % 3 ? PASS : FAIL));
    const study = studyFolder(
      {
        generators: [{ plans: "plans.jsonl" }, "simulated:sloppy"],
        judges: [served(server, "model", { apiKeyEnv: "A_KEY" })],
        conditions: ["without-gt", "corrupted-gt"],
      },
      { records: 6 },
    );
    await study.run({ env: { A_KEY: "key" }, limit: 4, seed: 3 });
    const [summary, calls, files] = [textOf(study.out, "summary.json"), server.requests.length, readdirSync(study.out)];
    keepOnly(study.folder, "out");
    keepOnly(study.out, "store.sqlite");

    const result = await analyze(study.out, quiet);
    expect(textOf(study.out, "summary.json")).toBe(summary);
    expect(readdirSync(study.out)).toEqual(files);
    const elsewhere = join(study.folder, "copy");
    await analyze(study.out, { out: elsewhere, ...quiet });
    expect(textOf(elsewhere, "summary.json")).toBe(summary);
    expect([server.requests.length, result.replies.reused, result.pending]).toEqual([calls, calls, []]);
  });

  it("gives the same summary from its verdicts when the store is gone", async () => {
    const study = studyFolder({ judges: ["simulated:random"], rubrics: ["per-metric", "thorough"] }, { records: 6 });
    await study.run({ seed: 5 });
    const summary = textOf(study.out, "summary.json");
    keepOnly(study.out, "verdicts.jsonl", "summary.json");
    await analyze(study.out, quiet);
    expect(textOf(study.out, "summary.json")).toBe(summary);
    await expect(analyze(study.out, { seed: 2 })).rejects.toThrow(/--seed: .*rebuilt as it ran/);
    await expect(analyze(join(study.out, "verdicts.jsonl"), { out: study.out })).rejects.toThrow(/would replace/);
  });

  it.each([
    ["audit", (options) => audit({ judge: "simulated:random", ...options })],
    ["comparison", (options) => compare({ judges: ["simulated:random", "simulated:careful"], ...options })],
  ])("of the kind %s comes out as one again", async (kind, job) => {
    const { folder, out } = studyFolder({}, { records: 6 });
    await job({ data: [join(folder, "records.jsonl")], out, store: join(folder, "shared.sqlite"), ...quiet });
    const [summary, report] = [textOf(out, "summary.json"), textOf(out, "report.md")];
    keepOnly(out, "store.sqlite");
    await analyze(out, { onWarning: expect.unreachable });
    expect([textOf(out, "summary.json"), textOf(out, "report.md")]).toEqual([summary, report]);
    keepOnly(out, "summary.json", "verdicts.jsonl");
    expect((await analyze(out, quiet)).summary).toHaveProperty(kind);
    expect(textOf(out, "summary.json")).toBe(summary);
  });
});

it("leaves all but agreement and kappa undefined on an unordered scale", async () => {
  const folder = scratch({ "t.csv": "item,score,reference\na,A,A\nb,B,B\nc,tie,A\nd,B,tie\ne,,A\n" });
  const { summary } = await analyze(join(folder, "t.csv"), { scale: "unordered:A,B,tie", out: join(folder, "out") });
  const undefinedFigure = { value: null, reason: expect.stringContaining("no order") };
  // Chance agreement is (1·2 + 2·1 + 1·1) / 16.
  expect(summary.judges).toMatchObject([
    { agreement: { value: 0.5 }, kappa: { value: expect.closeTo(3 / 11, 9) }, alignment: undefinedFigure },
  ]);
  expect(summary.judges[0].detection).toEqual(undefinedFigure);
  expect(summary.judges[0].failureBounds).toEqual({ agreement: { worst: 0.4, best: 0.6 } });
  checkSchema("summary", summary, "summary");
  await expect(compare({ source: join(folder, "t.csv"), scale: "unordered:A,B,tie" })).rejects.toThrow(/unordered/);
});

describe("a look-alike of the released AgentJudgeBench folder", () => {
  const KEYS = ["tool_selection", "parameter_structure", "sequence_accuracy", "query_coverage"];
  const level = (llm_score, programmatic_score = 1, keys = KEYS) => ({
    ...Object.fromEntries(keys.map((key) => [key, { llm_score, programmatic_score }])),
    overall_alignment_pct: 0,
  });
  const row = (id, with_gt, without_gt) => ({ id, generator: "maker", difficulty: "easy", with_gt, without_gt });
  const plan = (id, generated_tool_calls) => ({
    id,
    difficulty: "easy",
    generated_tool_calls,
    ...Object.fromEntries(KEYS.map((key) => [`score_${key}`, 0.5])),
  });
  const release = (prometheus: number[]) =>
    scratch({
      "data/main/records.jsonl": jsonLines(["a", "b", "c", "d"].map((id) => ({ id, dag_type: "fan_out" }))),
      "data/maker/records.jsonl": jsonLines([plan("c", '[{"name": "f"}]'), plan("d", [])]),
      "data/judges/judge_stand_in.jsonl": jsonLines([
        row("a", level(1), level(0.5, 1, KEYS.with(2, "sequence"))),
        row("a", level(1), level(0.5, 1, KEYS.with(2, "sequence"))),
        row(null, level(1), level(1)),
        row("b", level(0.7, 0), level(null, 0)),
        row("c", null, null),
        row("d", null, null),
      ]),
      "data/judges/judge_prometheus_stand_in.jsonl": jsonLines([row("a", level(prometheus[0]), level(prometheus[1]))]),
    });

  it.each([[[5, 4]], [[1, 0.75]]])("is read whole, with Prometheus' scores as %j", async (scores) => {
    const [folder, out] = [release(scores), scratch()];
    const { summary, notes } = await analyze(folder, { out });
    expect(summary.judges.map((own) => [own.judge, own.condition, own.alignment.value, own.failures])).toEqual([
      ["prometheus_stand_in", "with-gt", 1, {}],
      ["prometheus_stand_in", "without-gt", 0.75, {}],
      ["stand_in", "with-gt", 1, { empty: 1, "out-of-range": 1 }],
      ["stand_in", "without-gt", 0.5, { empty: 2 }],
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/null id, left out: 1 .*jsonl:3/),
      expect.stringMatching(/repeat an earlier row, left out: 1 .*jsonl:2/),
      expect.stringMatching(/off the judge's scale.*: 1 /),
      expect.stringMatching(/no programmatic score.*: 2 .*jsonl:6/),
    ]);
    expect(textOf(out, "report.html")).toContain("fan-out");
    expect(existsSync(join(folder, "summary.json"))).toBe(false);
  });

  it("is told from Git LFS pointers", async () => {
    const folder = scratch({ "data/judges/judge_a.jsonl": "version https://git-lfs.github.com/spec/v1\nsize 9\n" });
    await expect(analyze(folder)).rejects.toThrow(/git lfs pull/);
  });
});

it("takes no score from a row that it says it left out", async () => {
  const folder = scratch({ "table.csv": "item,metric,score,reference,faulty\na,first,1,1,no\na,second,0,1,yes\n" });
  const options = { ...quiet, out: join(folder, "out"), skipInvalid: true };
  const { skipped, summary } = await analyze(join(folder, "table.csv"), options);
  expect([skipped, summary.judges[0]?.alignment.value]).toEqual([1, 1]);
});

describe("a table's references", () => {
  const analyzed = (rows: string, options: object, header = "item,score,reference") => {
    const lines = rows.split(" ").map((row, item) => `${item},${row}`);
    const folder = scratch({ "table.csv": [header, ...lines].join("\n") });
    return analyze(join(folder, "table.csv"), { out: join(folder, "out"), ...options });
  };

  it("are refused where they seem to be in other units than the scores", async () => {
    await expect(analyzed("9,1 2,0", { scale: "0-10" })).rejects.toThrow(/above 1.* to 10.*write pass and fail/);
    const allFaulty = await analyzed("1,1,yes 0,0,yes", { scale: "0-10" }, "item,score,reference,faulty");
    expect(allFaulty.summary.judges[0]?.detection.value).toBe(1);
    const { notes, summary } = await analyzed("10,pass 0,fail", { scale: "0-10" });
    expect([notes, summary.judges[0]?.alignment.value]).toEqual([[], 1]);
  });

  it.each([
    { rows: "1,1 3,3 4,4 5,5", scale: "1-5", faulty: 2 },
    { rows: "1,1 3,3 4,4 5,5", scale: "1-5", passAt: 5, faulty: 3 },
    { rows: "0.1,0.1 0.7,0.7 0.8,0.8 0.95,0.95", scale: "0..1", faulty: 2 },
    { rows: "bad,bad fair,fair good,good", scale: "ordered:bad,fair,good", passAt: 2, faulty: 1 },
  ])("find no error in a judge that matches them on $scale", async ({ rows, faulty, ...options }) => {
    const { notes, summary } = await analyzed(rows, options);
    const [right, none] = [{ value: 1 }, { value: 0 }];
    expect(notes).toEqual([]);
    expect(summary.judges).toMatchObject([
      { faulty, detection: right, falseAlarms: none, agreement: right, kappa: right },
    ]);
  });

  it("give way to a column that says which plans are faulty", async () => {
    const { summary } = await analyzed("1,1,yes 4,4,yes 5,5,no", { scale: "1-5" }, "item,score,reference,faulty");
    expect(summary.judges[0]?.detection.value).toBe(0.5);
  });

  it("keep their labels in the confusion matrix", async () => {
    const { summary } = await analyzed("bad,bad fair,good", { scale: "ordered:bad,fair,good" });
    expect(summary.analyses?.againstReference).toMatchObject({
      rows: [{ confusion: { classes: ["bad", "fair", "good"] } }],
    });
  });
});
