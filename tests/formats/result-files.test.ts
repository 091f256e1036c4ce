// The files of fixtures/results were written by each tool itself. The scripts beside them say what every grade is.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readVerdictFiles, type VerdictFileOptions } from "../../pipeline/formats/verdict-files.js";
import { analyze, compare } from "../../pipeline/index.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { jsonLines, projectRoot, readJson, readLines, scratch } from "../support/files.js";

const fixture = (name: string) => join(projectRoot, "tests", "fixtures", "results", name);
const written = (name: string, content: unknown) => join(scratch({ [name]: content }), name);
const HUMAN = { columns: { reference: "metadata.human" } };

async function read(path: string, options: Partial<VerdictFileOptions> = {}) {
  const rows: VerdictRow[] = [];
  const warnings: string[] = [];
  await readVerdictFiles([path], { warn: (message) => warnings.push(message), ...options }, (row) => rows.push(row));
  const firsts = rows.filter(({ repeat }) => repeat === 0).sort((a, b) => a.item.localeCompare(b.item));
  const column = (judge: string, field: keyof VerdictRow = "score") =>
    firsts.filter((row) => row.judge === judge).map((row) => row[field]);
  return { rows, warnings, column, judges: [...new Set(rows.map(({ judge }) => judge))] };
}

describe.each([
  ["promptfoo.json", "llm-rubric", "right-tool", {}],
  ["promptfoo.jsonl", "llm-rubric", "right-tool", {}],
  ["deepeval.json", "Argument Correctness", "Tool Correctness", {}],
  ["inspect.eval", "model_graded_qa", "includes", HUMAN],
  ["inspect.json.gz", "model_graded_qa", "includes", HUMAN],
])("%s", (name, model, rule, options) => {
  it("gives each grader's own verdicts, and an error is no fail", async () => {
    const { column, judges, warnings } = await read(fixture(name), options);
    expect([judges, warnings]).toEqual([[model, rule], []]);
    expect(column(model)).toEqual([1, 0, 1, null]);
    expect(column(model, "status")).toEqual(["ok", "ok", "ok", "error"]);
    expect(column(rule)).toEqual([1, 1, 0, 1]);
    expect(column(rule, "reference")).toEqual([1, 0, 0, 1]);
  });

  it("may have a grader as its reference", async () => {
    const { column, judges } = await read(fixture(name), { columns: { reference: `scores.${rule}` } });
    expect([judges, column(model, "reference")]).toEqual([[model], [1, 1, 0, 1]]);
  });

  it("is analyzed and compared", async () => {
    const shared = { ...options, onWarning: () => {} };
    const analyzed = await analyze(fixture(name), { ...shared, out: join(scratch(), "out") });
    const compared = await compare({ ...shared, source: fixture(name), out: join(scratch(), "out") });
    for (const { summary } of [analyzed, compared]) {
      expect(summary.judges.map(({ judge }) => judge).sort()).toEqual([model, rule].sort());
    }
  });
});

it("names the columns that could be the reference", async () => {
  await expect(read(fixture("inspect.eval"))).rejects.toThrow("Try: --column reference=metadata.human");
});

it("takes epochs with the same output as repeats", async () => {
  const { rows } = await read(fixture("inspect.eval"), HUMAN);
  const own = rows.filter(({ judge, record }) => judge === "includes" && record === "1");
  expect(own.map(({ item, repeat }) => `${item}/${repeat}`)).toEqual(["1/0", "1/1"]);
});

it("gives the scores behind the passes, for another pass mark", async () => {
  const options = { columns: { score: "rawScore" }, scale: "0..1", passAt: 0.7 };
  expect((await read(fixture("promptfoo.json"), options)).column("llm-rubric")).toEqual([0.6, 0.2, 0.6, null]);
});

it("reads DeepEval's latest run, and keeps apart cases of one name", async () => {
  const run = readJson(fixture("deepeval.json"));
  for (const each of run.testCases) each.name = "test_refund";
  const { column } = await read(written("latest.json", { testRunData: run }));
  expect(column("Tool Correctness")).toEqual([1, 1, 0, 1]);
  expect(new Set(column("Tool Correctness", "record")).size).toBe(4);
});

describe("promptfoo", () => {
  const results = () => readLines(fixture("promptfoo.jsonl")).sort((a, b) => a.testIdx - b.testIdx);

  it("has a test's label refused where the test has several outputs", async () => {
    const rows = [...results(), { ...results()[0], response: { output: "refund(7)" } }];
    const path = written("results.jsonl", jsonLines(rows));
    await expect(read(path)).rejects.toThrow('"order-1" has several outputs');
    const { column } = await read(path, { columns: { reference: "scores.right-tool" } });
    expect(column("llm-rubric", "record").slice(0, 2)).toEqual(["order-1", "order-1"]);
  });

  it("keeps apart prompts that begin alike", async () => {
    const withPrompt = (id: string) => ({ ...results()[0], promptId: id, prompt: { label: "Help. ".repeat(9) + id } });
    const path = written("results.jsonl", jsonLines(["aaa", "bbb"].map(withPrompt)));
    const { column } = await read(path, { columns: { reference: "scores.right-tool" } });
    expect(new Set(column("llm-rubric", "generator")).size).toBe(2);
  });

  it("has assertions of one name pass together, unless their models differ", async () => {
    const [row] = results();
    const graded = (pass: boolean, provider?: string) => ({ pass, assertion: { type: "llm-rubric", provider } });
    row.gradingResult.componentResults = [graded(true), graded(false), graded(true, "other")];
    const { rows, warnings } = await read(written("results.jsonl", jsonLines([row, { ...row, gradingResult: null }])));
    expect(rows.map(({ judge, score }) => `${judge}: ${score}`)).toEqual(["llm-rubric: 0", "llm-rubric (other): 1"]);
    expect(warnings).toEqual([expect.stringContaining("nothing graded them: 1 output")]);
  });
});

describe("a result file that was saved again", () => {
  const textOf = (name: string) => readFileSync(fixture(name), "utf8");

  it.each(["deepeval.json", "promptfoo.json", "promptfoo.jsonl"])("names what stands before %s", async (name) => {
    await expect(read(written(name, `\`\`\`json\n${textOf(name)}\n\`\`\``))).rejects.toThrow(
      "Remove the Markdown fence",
    );
    await expect(read(written(name, `// run 3\n// by Ana\n${textOf(name)}`))).rejects.toThrow("JSON has no comments");
  });

  it("is the same as an Inspect log on one line, with its NaN", async () => {
    const log = gunzipSync(readFileSync(fixture("inspect.json.gz")))
      .toString()
      .replace(/\n\s*/g, "");
    expect(log).toContain(": NaN");
    expect((await read(written("log.json", log), HUMAN)).column("model_graded_qa")).toEqual([1, 0, 1, null]);
  });

  it("is the same as a list of promptfoo's lines", async () => {
    const list = `[${textOf("promptfoo.jsonl").trim().split("\n").join(",\n")}]`;
    expect((await read(written("list.json", list))).column("llm-rubric")).toEqual([1, 0, 1, null]);
  });
});
