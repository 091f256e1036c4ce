import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { withRun } from "../../pipeline/engine/run.js";
import { loadStudy } from "../../pipeline/jobs/grid/load-study.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { startCli } from "../support/cli.js";
import { jsonLines, parseLines } from "../support/files.js";
import { correctCalls } from "../support/records.js";
import { EXEC, MODULE, moduleOf, ownJudge, scriptOf, times } from "./program-support.js";

const PASSING = { "judge.mjs": moduleOf("return { pass: true };") };

describe("a judge that works", () => {
  it("gets requests that fit the schema, under ids that never repeat", async () => {
    const judge = moduleOf(`fs.appendFileSync("seen", JSON.stringify(request) + "\\n"); return { pass: n > 0 };`);
    const study = ownJudge(MODULE, { "judge.mjs": judge }, { records: 2, conditions: ["with-gt", "without-gt"] });
    await study.run();
    const seen = parseLines(study.read("seen"));
    for (const request of seen) checkSchema("judge-request", request, "request");
    expect(new Set(seen.map(({ id }) => id)).size).toBe(4);
    expect(seen.filter(({ groundTruth }) => groundTruth).length).toBe(2);
    expect(study.column("score")).toEqual([0, 0, 1, 1]);
    expect(study.warnings).toEqual([]);
  });

  it("may log, echo, use CRLF, and reply out of order and at length", async () => {
    const judge = scriptOf(`console.log("thinking"); console.log(line); console.log('{"level":"info"}');
      setTimeout(() => reply({ score: n / 10, reason: "é".repeat(3e6) }), 200 - 30 * n);`);
    const study = ownJudge({ ...EXEC, concurrency: 6 }, { "judge.mjs": judge });
    await study.run();
    expect(study.column("score")).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5]);
    expect(study.column("reason")[0]).toMatch(/^é+$/);
  });

  it("is not timed out for the wait behind earlier requests", async () => {
    const judge = scriptOf("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500); reply({ pass: true });");
    const study = ownJudge({ ...EXEC, concurrency: 8, timeoutSeconds: 3 }, { "judge.mjs": judge }, { records: 8 });
    expect((await study.run()).spend.calls).toBe(8);
  });

  it.each([MODULE, EXEC])("as $model with a version, is asked again when that or its file changes", async (judge) => {
    const source = judge === MODULE ? PASSING["judge.mjs"] : scriptOf("reply({ pass: true });");
    const study = ownJudge({ ...judge, version: "1" }, { "judge.mjs": source }, { records: 2 });
    const calls = async () => (await study.run({ baseUrl: "http://localhost:1" })).spend.calls;
    expect([await calls(), await calls()]).toEqual([2, 0]);
    study.change({ judges: [{ name: "mine", ...judge, version: "1", scale: "1-10" }] });
    expect(await calls()).toBe(0);
    writeFileSync(join(study.folder, "judge.mjs"), `${source}\n`);
    expect(await calls()).toBe(2);
    study.change({ judges: [{ name: "mine", ...judge, version: "2" }] });
    expect(await calls()).toBe(2);
  });

  it("is replayed from a resolved study once its file is gone", async () => {
    const study = ownJudge(MODULE, PASSING);
    const loaded = JSON.parse(JSON.stringify(await loadStudy(study.path, { env: {}, warn: () => {} })));
    await study.run();
    rmSync(join(study.folder, "judge.mjs"));
    const { coverage } = await withRun(loaded, { out: study.out, stage: "report" }, (run) => run.evaluate(loaded));
    expect(coverage.pending.verdicts).toBe(0);
  });

  it("obeys --max-calls, and takes --max-cost only with a price", async () => {
    const study = ownJudge(MODULE, PASSING);
    await expect(study.run({ maxCost: 1 })).rejects.toThrow(/price of module:judge.mjs is unknown/);
    expect(await study.run({ maxCalls: 2 })).toMatchObject({ spend: { calls: 2 }, pending: [expect.any(String)] });
    study.change({ judges: [{ name: "mine", ...MODULE, price: { input: 0, output: 0 } }] });
    expect((await study.run({ maxCost: 1 })).spend).toEqual({ calls: 4, cost: 0 });
  });

  it("never has the 1 of an unstated 1-10 scale read as a pass", async () => {
    const study = ownJudge(MODULE, { "judge.mjs": moduleOf("return { score: n ? 10 : 1 };") }, { records: 2 });
    await expect(study.run()).rejects.toThrow(/scores 1 and 10, and states no scale/);
    study.change({ judges: [{ name: "mine", ...MODULE, scale: "1-10" }] });
    expect((await study.run()).spend.calls).toBe(0);
    expect(study.column("score")).toEqual([0, 1]);
  });

  it.skipIf(process.platform === "win32")("finishes its calls on Ctrl-C, and leaves no process or output", async () => {
    const judge =
      moduleOf(`console.log("noise"); setInterval(() => {}, 1000); fs.writeFileSync("pid", "" + process.pid);
      while (!fs.existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));
      return { pass: true };`);
    const study = ownJudge({ ...MODULE, concurrency: 1 }, { "judge.mjs": judge });
    const { child, output, finished } = startCli(["run", study.path, "--out", study.out, "--json"]);
    await vi.waitUntil(() => study.read("pid"), 60_000);
    child.kill("SIGINT");
    await vi.waitUntil(() => output.stderr.includes("Stopping"), 60_000);
    writeFileSync(join(study.folder, "go"), "");
    const { code, stdout } = await finished;
    expect([code, JSON.parse(stdout).replies.new]).toEqual([130, 1]);
    expect(() => process.kill(Number(study.read("pid")), 0)).toThrow(/ESRCH/);
  });
});

describe("a judge that cannot be called", () => {
  it.each([
    [{ model: "module:absent.mjs" }, /absent.mjs does not exist/],
    [{ model: "exec:node absent.js" }, /absent.js does not exist/],
    [{ model: "exec:no-such-program" }, /not a program that can be run. Install it/],
    [{ model: "exec:./judge.mjs" }, /Put its interpreter before it/],
    [{ model: "exec:node judge.mjs | tee log" }, /needs a shell/],
    [{ model: "exec:node 'judge.mjs" }, /never closed/],
    [{ model: "exec:" }, /names no judge/],
    [{ model: "module:named.mjs" }, /no default export/],
    [{ model: "module:named.ts" }, /no default export/],
    [{ model: "module:imports.mjs" }, /Cannot find (package|module) 'not-installed'/],
    [{ ...MODULE, temperature: 0 }, /take no temperature/],
    [{ ...MODULE, passAt: 7 }, /states no scale: the pass mark 7/],
    [{ model: "simulated:careful", scale: "1-10" }, /only for a module:/],
  ])("is refused before any call: %o", async (judge, message) => {
    const named = "export const judge = () => ({ pass: true });";
    const files = { ...PASSING, "named.mjs": named, "named.ts": named, "imports.mjs": 'import "not-installed";' };
    const error = { name: "InputError", message: expect.stringMatching(message) };
    await expect(ownJudge(judge, files).run()).rejects.toMatchObject(error);
  });
});

describe("a judge that fails", () => {
  it.each([
    ["exits", "process.exit(3)", /exited with code 3/],
    ["blocks", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", /no reply within 3 s/],
    ["throws", 'throw new Error("no such tool")', /no such tool/],
  ])("and %s on one plan fails that plan alone, for good", async (_, fault, problem) => {
    const judge = moduleOf(`if (n === 3) { console.error("last words"); ${fault} }
      await new Promise((resolve) => setTimeout(resolve, 30)); return { pass: true };`);
    const study = ownJudge({ ...MODULE, version: "1", timeoutSeconds: 3 }, { "judge.mjs": judge });
    expect((await study.run()).pending).toEqual([]);
    expect(study.column("status")).toEqual(["ok", "ok", "ok", "error", "ok", "ok"]);
    expect(study.column("reason")[3]).toMatch(problem);
    expect(study.warnings).toEqual([expect.stringContaining("last words")]);
    expect((await study.run()).spend.calls).toBe(0);
    expect((await study.run({ retryFailed: true })).spend.calls).toBeGreaterThan(0);
  });

  it("on most plans is still heard on the rest", async () => {
    const judge = scriptOf("if (n % 5) process.exit(1); reply({ pass: true });");
    const study = ownJudge(EXEC, { "judge.mjs": judge }, { records: 30 });
    await study.run();
    expect(study.column("status")).toEqual(Array.from({ length: 30 }, (_, n) => (n % 5 ? "error" : "ok")));
  });

  it.each([
    ["hangs", ""],
    ["dies", "process.exit(1);"],
    ["prints rubbish", 'console.log("<html>");'],
    ["forgets the id", `console.log('{"pass": true}');`],
    ["reports an error", 'reply({ pass: true, error: "no key" });'],
  ])("and %s on everything is given up on, until it is mended", async (_, fault) => {
    const judge = scriptOf(`if (process.env.MENDED) return reply({ pass: true });
      console.error("bad key " + process.env.MY_KEY); ${fault}`);
    const study = ownJudge({ ...EXEC, timeoutSeconds: 1.5 }, { "judge.mjs": judge }, { records: 80 });
    const { pending, spend } = await study.run({ env: { ...process.env, MY_KEY: "sk-0123456789" } });
    expect(pending).toEqual([expect.stringContaining("Every verdict of mine is an error")]);
    expect(spend.calls).toBeLessThan(60);
    expect(study.column("status")).toEqual(times(80, "error"));
    expect(study.warnings).toEqual([expect.stringMatching(/answered nothing.*bad key \[key\]/s)]);
    await study.run({ env: { ...process.env, MENDED: "1" } });
    expect(study.column("status")).toEqual(times(80, "ok"));
  });

  it("from some point on keeps its earlier verdicts, and none of the failures", async () => {
    const judge = moduleOf(`globalThis.count = (globalThis.count ?? 0) + 1;
      if (count > 10 && !process.env.MENDED) throw new Error("out of credit"); return { pass: true };`);
    const study = ownJudge(MODULE, { "judge.mjs": judge }, { records: 50 });
    expect((await study.run()).spend.calls).toBeLessThan(40);
    expect(study.column("status").sort()).toEqual([...times(40, "error"), ...times(10, "ok")]);
    expect(study.warnings).toEqual([expect.stringMatching(/stopped answering.*out of credit/)]);
    await study.run({ env: { ...process.env, MENDED: "1" } });
    expect(study.column("status")).toEqual(times(50, "ok"));
  });

  it.each([
    [true, [false, true]],
    [false, [false, false]],
  ])("has rows that still say which plans are faulty, with values: %s", async (values, faulty) => {
    const plans = jsonLines([0, 1].map((n) => ({ record: `r${n}`, generator: "g", calls: correctCalls(0) })));
    const files = { "judge.mjs": scriptOf(`console.log('{"id": "' + request.id + '", "score": NaN}');`) };
    const study = ownJudge({ ...EXEC, values }, { ...files, "plans.jsonl": plans }, { records: 2 });
    await study.run();
    expect(study.column("status")).toEqual(times(2, "unparseable"));
    expect(study.column("faulty")).toEqual(faulty);
  });
});
