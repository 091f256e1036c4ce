import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { analyze, estimateStudy } from "../../pipeline/index.js";
import { readRunToLabel } from "../../pipeline/jobs/labels/run-to-label.js";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { rank } from "../../pipeline/jobs/rank/rank.js";
import { scoreFiles } from "../../pipeline/jobs/score/score-files.js";
import { batchServer } from "../support/batch-server.js";
import { jsonLines, readLines, scratch } from "../support/files.js";
import type { ServerRequest } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";
import { COUNTER } from "./folders.js";

const QUIET = { env: { OPENAI_API_KEY: "test-key" }, onWarning: () => {} };
const adding = (n: number) => ({ calls: [{ name: "add", arguments: { n } }] });

/** Adds 1 twice and answers. For task b its second call adds 2, which is too much. */
function reply({ prompt, body }: Pick<ServerRequest, "prompt" | "body">) {
  if (prompt.includes("Plan:")) return PASS;
  const turn = body.messages.filter(({ role }) => role === "assistant").length;
  return [adding(1), adding(prompt.includes("(b)") ? 2 : 1)][turn] ?? "It is 2.";
}

/** One world for all the tests, so that they share its processes. */
const home = mkdtempSync(join(tmpdir(), "voirdire-"));
const [world, marks, fault] = ["world", "marks", "fault"].map((name) => join(home, name));
afterAll(() => rmSync(home, { recursive: true }));

/** Its code leaves a mark whenever it runs, and `add` throws at a total of 3 while the file `fault` exists. */
const HEAD = `import fs from "node:fs"; const mark = () => fs.appendFileSync(${JSON.stringify(marks)}, ".");`;
const FILES = {
  "environment/tools.json": JSON.stringify(COUNTER["environment/tools.json"]),
  "environment/state.yaml": "total: 0",
  "environment/tools.mjs": `${HEAD} export function add({ n }, { state }) {
    mark();
    if ((state.total += n) === 3 && fs.existsSync(${JSON.stringify(fault)})) throw new Error("Down.");
    return { total: state.total };
  }`,
  "verifier/verify.mjs": `${HEAD} export default ({ state, answer = "2" }) =>
    (mark(), state.total === 2 && answer.includes("2"));`,
  "tasks/a/task.md": "Add 2 (a).",
  "tasks/a/oracle/plan.yaml": COUNTER["oracle/plan.yaml"],
  "tasks/b/task.md": "Add 2 (b).",
  "tasks/b/oracle/plan.yaml": COUNTER["oracle/plan.yaml"],
};
const codeRuns = () => readFileSync(marks, "utf8").length;

async function counterStudy() {
  cpSync(scratch(FILES), world, { recursive: true });
  writeFileSync(marks, "");
  rmSync(fault, { force: true });
  const server = await batchServer(reply);
  const model = { model: "openai:test-model" };
  const study = studyFolder({
    records: world,
    generators: [served(server, "agent", { ...model, mode: "agent" }), { name: "planner", model: "simulated:perfect" }],
    judges: [served(server, "judge", model)],
    reference: "executed",
  });
  const plans = () => readLines(join(study.out, "plans.jsonl"));
  return {
    ...study,
    server,
    run: (options = {}) => study.run({ ...QUIET, ...options }),
    plans,
    statuses: () => Object.fromEntries(plans().map((own) => [`${own.generator} ${own.record}`, own.execution.status])),
  };
}

const STATUSES = { "agent a": "passed", "agent b": "failed", "planner a": "passed", "planner b": "passed" };
/** Three turns at each task, and a verdict on each of four plans. */
const CALLS = 10;

describe("a study on a world folder", () => {
  it("is read again from its store without the world's code, even when the folder is gone", async () => {
    const { run, path, out, statuses } = await counterStudy();
    await estimateStudy(path, { out, ...QUIET });
    expect(codeRuns()).toBe(0);
    const { summary, spend } = await run();
    expect([statuses(), spend.calls]).toEqual([STATUSES, CALLS]);
    const runs = codeRuns();

    expect(await estimateStudy(path, { out, ...QUIET })).toMatchObject({ calls: 0, reused: CALLS });
    expect((await run({ stage: "report" })).summary).toEqual(summary);
    expect(await run()).toMatchObject({ summary, replies: { new: 0, reused: CALLS } });
    rmSync(world, { recursive: true });
    expect((await analyze(out, QUIET)).summary).toEqual(summary);
    const toLabel = await readRunToLabel(out);
    expect([toLabel.plans.size, (await toLabel.readFlags()).size]).toEqual([4, 4]);
    expect(await passRate(out, QUIET)).toMatchObject({ pending: [], replies: { reused: 4 } });
    expect(codeRuns()).toBe(runs);
  });

  it("is merged from shards whose worlds lay in different places", async () => {
    const { run, change, folder } = await counterStudy();
    const [first, second, out] = ["1", "2", "merged"].map((name) => join(folder, name));
    await run({ shard: "1/2", out: first });
    const { summary } = await run();
    change({ records: scratch(FILES) });
    await run({ shard: "2/2", out: second });
    const runs = codeRuns();
    expect(await merge([first, second], { out })).toMatchObject({ summary, pending: [] });
    expect(codeRuns()).toBe(runs);
  });

  it.each([
    ["by stage", [{ stage: "generate" }, { stage: "judge" }]],
    ["by model", [{ only: "judge" }, { only: "agent" }, { only: "judge" }]],
    ["under a cap", [{ maxCalls: 3 }, { maxCalls: 3 }, { maxCalls: 4 }]],
    ["in batches", [{ batch: true, poll: 0.01 }]],
  ])("comes to the same %s, and pays for nothing twice", async (_, steps) => {
    const { run, server, statuses, verdicts } = await counterStudy();
    for (const options of steps) await run(options);
    expect([statuses(), verdicts().length]).toEqual([STATUSES, 4]);
    expect(server.live.length + server.sizes().reduce((sum, size) => sum + size, 0)).toBe(CALLS);
    expect((await run()).spend.calls).toBe(0);
  });

  it("exports an agent's requests a turn at a time", async () => {
    const { run, folder, server, statuses } = await counterStudy();
    const [exportRequests, replies] = ["requests.jsonl", "replies.jsonl"].map((name) => join(folder, name));
    const sizes = [];
    let result = await run({ exportRequests });
    while (result.pending.length > 0 && sizes.length < 9) {
      const answers = readLines(exportRequests).map(({ custom_id, body }) => {
        const given = reply({ body, prompt: JSON.stringify(body.messages) });
        const tool_calls = given.calls?.map((call) => ({ id: "own", type: "function", function: call }));
        const message = tool_calls ? { tool_calls } : { content: given };
        return { custom_id, response: { status_code: 200, body: { choices: [{ finish_reason: "stop", message }] } } };
      });
      sizes.push(answers.length);
      writeFileSync(replies, jsonLines(answers));
      result = await run({ exportRequests, importReplies: [replies] });
    }
    expect([sizes, statuses(), server.seen]).toEqual([[4, 2, 2, 2], STATUSES, []]);
  });

  it("is played again by --refresh, which spares the models that a command leaves out", async () => {
    const { run, path, out, statuses } = await counterStudy();
    await run();
    const runs = codeRuns();
    expect(await run({ refresh: true })).toMatchObject({ pending: [], spend: { calls: CALLS } });
    expect(codeRuns()).toBe(2 * runs);
    expect(await run({ refresh: true, stage: "judge" })).toMatchObject({ pending: [], spend: { calls: 4 } });
    expect(await run({ refresh: true, only: "agent" })).toMatchObject({ replies: { new: 6, reused: 4 } });
    expect(await estimateStudy(path, { out, ...QUIET, refresh: true, stage: "judge" })).toMatchObject({ calls: 4 });
    expect(statuses()).toEqual(STATUSES);
  });

  it("sets aside a conversation in which the world broke, and --retry-failed takes it up there", async () => {
    const { run, plans, statuses, verdicts } = await counterStudy();
    writeFileSync(fault, "");
    const { summary, pending } = await run();
    expect([pending, statuses(), verdicts().length]).toEqual([[], { ...STATUSES, "agent b": "broken" }, 3]);
    expect(summary.execution?.generators[0]).toMatchObject({
      attempts: 2,
      passed: 1,
      broken: 1,
      passRate: { value: 0.5 },
    });
    expect(plans().find(({ execution }) => execution.status === "broken")).toMatchObject({
      calls: [{ output: { total: 1 } }, { arguments: { n: 2 } }],
      execution: { reason: "The tool add threw Error: Down. (tools.mjs:3)." },
    });

    rmSync(fault);
    expect((await run()).summary).toEqual(summary);
    expect(await run({ retryFailed: true, stage: "judge" })).toMatchObject({ pending: [], summary });
    expect((await run({ retryFailed: true })).spend.calls).toBe(2);
    expect(statuses()).toEqual(STATUSES);
  });

  it("gives trajectories that are read back as recorded plans, and ranked", async () => {
    const { run, change, folder, out } = await counterStudy();
    const { summary } = await run();
    const plans = join(out, "plans.jsonl");
    change({ generators: [{ plans }] });
    const again = await run({ out: join(folder, "again") });
    expect([again.summary.execution, again.summary.judges]).toEqual([summary.execution, summary.judges]);

    const options = { ...QUIET, judge: "rules:schema", reference: "executed", out: join(folder, "ranked") } as const;
    const ranked = await rank([world, plans], options);
    expect(ranked.ranking).not.toBeNull();
    const runs = codeRuns();
    rmSync(world, { recursive: true });
    expect([(await analyze(options.out, QUIET)).summary, codeRuns()]).toEqual([ranked.summary, runs]);
  });

  it("wants an answer from a recorded conversation that saw a result, and from no other plan", async () => {
    await counterStudy();
    const { calls } = adding(2);
    const called = [{ role: "assistant", calls }];
    const seen = [...called, { role: "tool", callId: "s1", content: "{}" }];
    const conversations = [undefined, called, seen, [...seen, { role: "assistant", content: "It is 2." }]];
    const plans = conversations.map((messages, trial) => ({ record: "a", generator: "g", trial, calls, messages }));
    const scored = await scoreFiles([world, scratch({ "plans.jsonl": jsonLines(plans) })], { reference: "executed" });
    expect(scored.map(({ scores }) => scores?.overall)).toEqual([1, 1, 0, 1]);
  });
});
