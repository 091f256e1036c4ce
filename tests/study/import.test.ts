import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { importFiles } from "../../pipeline/jobs/import/import.js";
import { scoreFiles } from "../../pipeline/jobs/score/score-files.js";
import { passAllOf, passAnyOf } from "../../pipeline/stats/pass-k.js";
import { chat } from "../formats/sample-traces.js";
import { readPaths } from "../formats/support.js";
import { cli } from "../support/cli.js";
import { hasPublicData, jsonLines, publicData, readLines, scratch } from "../support/files.js";

const log = jsonLines([{ id: "a", messages: chat, tools: [{ name: "find_owner" }, { name: "page" }] }]);

describe("import", () => {
  it("writes records, plans and verdicts that read back as their sources do", async () => {
    const [input, out] = [
      scratch({ "log.jsonl": log, "v.csv": "Item;Score;Reference\nx;pass;fail\ny;pass;pass\n" }),
      scratch(),
    ];
    expect(await importFiles([input], { out })).toMatchObject({ records: 1, plans: 1, calls: 3, verdicts: 2 });
    const [before, after] = [await readPaths([input]), await readPaths([out])];
    expect([after.records, after.plans]).toEqual([before.records, before.plans]);
    expect(readLines(join(out, "verdicts.jsonl"))).toMatchObject([
      { item: "x", score: 1, reference: 0 },
      { item: "y" },
    ]);
  });

  it("leaves the choice to assume traces correct open for later", async () => {
    const out = scratch();
    await importFiles([scratch({ "log.jsonl": log })], { out });
    const score = (assumeCorrect: boolean) => scoreFiles([out], { reference: "graph", assumeCorrect, onWarning() {} });
    expect(await score(false)).toMatchObject([{ status: "no-reference" }]);
    expect(await score(true)).toMatchObject([{ status: "ok", scores: { tool_selection: 1, sequence: 1 } }]);
  });

  it("never writes over its input, even through a link", async () => {
    const [input, links] = [scratch({ "plans.jsonl": log }), scratch()];
    symlinkSync(input, join(links, "out"));
    await expect(importFiles([input], { out: join(links, "out") })).rejects.toThrow(/is one of the inputs/);
    expect(readFileSync(join(input, "plans.jsonl"), "utf8")).toBe(log);
  });

  it("writes nothing when a verdict is bad, unless told to skip it", async () => {
    const [input, out] = [scratch({ "log.jsonl": log, "v.csv": "item,score,reference\nx,1,1\ny,7,1\n" }), scratch()];
    await expect(importFiles([input], { out, scale: "0,1" })).rejects.toThrow(/v.csv:3/);
    expect(existsSync(join(out, "records.jsonl"))).toBe(false);
    expect(await importFiles([input], { out, scale: "0,1", skipInvalid: true })).toMatchObject({
      verdicts: 1,
      skipped: 1,
    });
  });

  it("prints what it read, inferred and skipped", async () => {
    const cwd = scratch({ "log.jsonl": `${log}{"id": \n` });
    const args = ["import", "log.jsonl", "--out", "data", "--assume-correct"];
    expect(await cli(args, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("log.jsonl:2") });
    const { stdout } = await cli([...args, "--skip-invalid"], { cwd });
    expect(stdout).toMatch(/3 calls.*outputs copied into later arguments.*left out as invalid: 1.*records.jsonl/s);
  });

  it.skipIf(!hasPublicData)("gives tau-bench's pass^k", async () => {
    const { passK } = await importFiles([publicData("tau-bench")], { out: scratch() });
    expect(passK.map(({ all }) => all.value.toFixed(2))).toEqual(["0.39", "0.26", "0.22", "0.20"]);
  });
});

it("a study sends no judge a trace without a reference, until its traces are assumed correct", async () => {
  const study = { records: scratch({ "log.jsonl": log }), judges: ["rules:schema"], reference: "graph" as const };
  const judged = async (assumeCorrect: boolean) => {
    const { summary } = await runStudy({ ...study, assumeCorrect }, { out: scratch(), onWarning() {} });
    return summary.judges.some(({ n }) => n > 0);
  };
  expect([await judged(false), await judged(true)]).toEqual([false, true]);
});

it("pass@k and pass^k are the shares of all sets of k trials", () => {
  // Of the ten pairs among five trials with three successes, three are all successes and one has none.
  expect(passAllOf(2, { total: 5, successes: 3 })).toBeCloseTo(0.3, 12);
  expect(passAnyOf(2, { total: 5, successes: 3 })).toBeCloseTo(0.9, 12);
  expect([passAllOf(4, { total: 5, successes: 3 }), passAnyOf(3, { total: 5, successes: 3 })]).toEqual([0, 1]);
});
