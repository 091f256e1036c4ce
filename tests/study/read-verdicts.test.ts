import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readVerdicts } from "../../pipeline/engine/read-verdicts.js";
import { summarize } from "../../pipeline/table/summarize.js";
import { hasPublicData, jsonLines, publicData, scratch } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

const read = (path: string, options = {}) => readVerdicts([path], { warn: () => {}, ...options });
const readText = (text: string, options = {}) => read(join(scratch({ "t.csv": text }), "t.csv"), options);
const judgesOf = async (table) => summarize(await table, { seed: 1 }).judges;

it("reads a run folder back to the run's own figures", async () => {
  const study = studyFolder({ judges: ["simulated:random"], rubrics: ["per-metric", "thorough"] }, { records: 8 });
  const { summary } = await study.run();
  expect(await judgesOf(read(study.out))).toEqual(summary.judges);
});

it.each([
  "item,score,reference\na,1,1\nb,0,1\nc,,0\n",
  "\uFEFFItem; SCORE ;Reference\r\na;1,0;1\r\n\r\nb;0;1\r\nc;NA;0\r\n;;\r\n",
  "item\tscore\treference\na\tpass\ttrue\nb\tFAIL\ttrue\nc\t\tfalse",
  jsonLines([
    { item: "a", score: true, reference: 1 },
    { reference: 1, item: "b", score: "0" },
    { item: "c", reference: 0 },
  ]),
])("reads a pass/fail table saved as %j, and takes an empty score for a failure", async (text) => {
  expect(await judgesOf(readText(text))).toMatchObject([{ n: 2, failed: 1, agreement: { value: 0.5 } }]);
});

it.each([
  ["item,score,reference\na,1,1\nb,2,1\n", {}, /t.csv:3: .*--scale/],
  ["item,score,reference\na,1,0.7\n", {}, /t.csv:2: .*--scale/],
  ['item,score,reference,reason\na,1,1,"two\nlines"\n\nb,6,1,\n', { scale: "1-5" }, /t.csv:5: the score "6" is not on/],
  ["item,score,reference\na,1,0\n", { scale: "1-5" }, /t.csv:2: the reference "0" is outside/],
  ["item,score,reference\na,1,1\na,0,1\n", {}, /t.csv:3: .*second row/],
  ["item,score,reference\na,good,1\n", {}, /t.csv:2: .*neither a pass nor a fail.*--skip-invalid/],
  ["item,score,reference\na,1,\n", {}, /t.csv:2: the reference is empty/],
  ["item,score,reference\na,1\n", {}, /t.csv:2: this row has 2 cells/],
  ['item,score,reference\na,1,1\n"b"c,1,1\n', {}, /t.csv:3: this is not valid CSV/],
  ["item,score,Score,reference\na,1,1,1\n", {}, /could both be the score/],
  ["item,grade,reference\na,1,1\n", {}, /no "score" column/],
  ["item,score,reference\n", {}, /no verdicts/],
])("names the fault in %j", async (text, options, message) => {
  await expect(readText(text, options)).rejects.toThrow(message);
});

it("warns of a column that it does not use, which may be a misspelt one", async () => {
  const warnings: string[] = [];
  await readText("item,recrod,score,reference\na,r,1,1\nb,r,1,1\n", { warn: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringContaining("recrod")]);
});

describe.skipIf(!hasPublicData)("public tables", () => {
  it("gives GeoBenchX's published agreement", async () => {
    const columns = { item: "task_ID", score: "match_score_LLM", reference: "match_score_Human" };
    const [judge] = await judgesOf(read(publicData("geobenchx/verdicts.csv"), { scale: "0,1,2", columns }));
    expect([judge.agreement.value, judge.kappa.value]).toEqual([0.94, expect.closeTo(0.89933, 5)]);
  });

  it("gives trajectory-judge's detection", async () => {
    const judges = await judgesOf(read(publicData("trajectory-judge/verdicts.csv")));
    expect(judges.find(({ judge }) => judge === "step:qwen2.5:14b").detection.value).toBeCloseTo(0.8567, 4);
  });
});
