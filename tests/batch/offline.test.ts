import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { RunOptions } from "../../pipeline/jobs/grid/run-study.js";
import { openStore } from "../../pipeline/store/store.js";
import { batchServer } from "../support/batch-server.js";
import { jsonLines, readLines } from "../support/files.js";
import { correctCalls, recordIndexIn } from "../support/records.js";
import { FAIL, PASS, studyFolder } from "../support/studies.js";
import { batched, byRecord, env, modelAt } from "./batched.js";

const completion = (content: string) => ({
  choices: [{ finish_reason: "stop", message: { role: "assistant", content } }],
  usage: { prompt_tokens: 1000, completion_tokens: 100 },
});
const reply = ({ custom_id }, text = PASS) => ({
  custom_id,
  response: { status_code: 200, body: completion(text) },
  error: null,
});

async function offline(studyOf: (server: { url: string }) => object, records = 3) {
  const server = await batchServer(byRecord);
  const study = studyFolder(studyOf(server), { records });
  const [requests, replies] = ["requests.jsonl", "replies.jsonl"].map((name) => join(study.folder, name));
  const warnings: string[] = [];
  const run = (options: RunOptions) => {
    warnings.length = 0;
    return study.run({
      env: {},
      onWarning: (message) => warnings.push(message.replaceAll(`${study.folder}/`, "")),
      ...options,
    });
  };
  const exported = async (options: RunOptions = {}) => ({
    ...(await run({ exportRequests: requests, ...options })),
    lines: readLines(requests),
  });
  const imported = (lines: object[] | string, options: RunOptions = {}) => {
    writeFileSync(replies, typeof lines === "string" ? lines : jsonLines(lines));
    return run({ importReplies: [replies], ...options });
  };
  return { server, study, requests, warnings, run, exported, imported };
}

const oneJudge = (server: { url: string }) => ({ judges: [modelAt(server, "compatible")] });

describe("--export-requests and --import-replies", () => {
  it("need no key or server, and write the bodies of a live run under the keys that it looks up", async () => {
    const { server, study, run, exported, imported } = await offline(oneJudge);
    const { lines, pending } = await exported();
    expect(pending).toEqual([expect.stringContaining("holds 3 requests for test-model")]);
    expect(lines[0]).toEqual({
      custom_id: expect.any(String),
      method: "POST",
      url: "/v1/chat/completions",
      body: expect.any(Object),
    });
    const answers = lines.map((line) => reply(line, recordIndexIn(line.body.messages[0].content) % 2 ? FAIL : PASS));
    const result = await imported(answers.reverse());
    expect([result.pending, result.spend, server.seen]).toEqual([[], { calls: 0, cost: expect.closeTo(0.06, 10) }, []]);
    expect((await run({ env })).spend.calls).toBe(0);

    expect((await run({ env, out: join(study.folder, "live") })).summary).toEqual(result.summary);
    expect(server.live).toEqual(expect.arrayContaining(lines.map(({ body }) => body)));
  });

  it("report each line that gives no reply, and a second import changes nothing", async () => {
    const { study, warnings, exported, imported } = await offline(oneJudge, 9);
    const { lines } = await exported();
    const failure = (index: number, status_code: number, error: unknown) => ({
      custom_id: lines[index].custom_id,
      response: { status_code, body: null },
      error,
    });
    const text = `${jsonLines([
      failure(0, 404, { object: "error", message: "The model `other` does not exist.", code: 404 }),
      reply(lines[0]),
      reply(lines[0], FAIL),
      reply({ custom_id: "request-1" }),
      failure(1, 400, { error: { message: "This model's maximum context length is 8000 tokens.", code: 400 } }),
      { custom_id: lines[2].custom_id, response: null, error: { code: "batch_expired", message: "Too late." } },
      failure(3, 500, "Out of memory"),
      { custom_id: lines[4].custom_id, response: completion(FAIL), error: null },
      ...[5, 6, 7].map((index) => failure(index, 400, "Odd")),
      lines[8],
    ]).trimEnd()}\n\n{"custom_id": "cut`;
    await imported(text);
    expect(warnings).toEqual([
      expect.stringMatching(/not batch output.*: 2 \(replies.jsonl:12, replies.jsonl:14\)/),
      expect.stringMatching(/does not ask.*: 1 \(replies.jsonl:4\)/),
      expect.stringMatching(/another line answers.*: 2 \(replies.jsonl:1, replies.jsonl:3\)/),
      expect.stringMatching(/stored as failures: 4 \(replies.jsonl:5: HTTP 400: This model's/),
      expect.stringMatching(/asked again: 2 \(replies.jsonl:6: Too late, replies.jsonl:7: HTTP 500: Out of memory\)/),
    ]);
    const state = async () => {
      const store = await openStore(join(study.out, "store.sqlite"), { readOnly: true });
      const replies = store.lastRow();
      store.close();
      return [replies, readFileSync(join(study.out, "summary.json"), "utf8")];
    };
    const first = await state();
    expect(
      study
        .verdicts()
        .map((row) => row.score ?? row.status)
        .sort(),
    ).toEqual([0, 1, "error", "error", "error", "too-long"]);
    await imported(text);
    expect(await state()).toEqual(first);
    expect((await exported()).lines).toEqual([lines[2], lines[3], lines[8]]);
  });

  it("take two rounds for a study with model generators, and say so", async () => {
    const { requests, exported, imported } = await offline((server) => ({
      generators: [modelAt(server, "compatible", { name: "agent", trials: 2 })],
      judges: [modelAt(server, "openai")],
    }));
    const first = await exported();
    expect([first.lines.length, first.pending[1]]).toEqual([6, expect.stringContaining("export again")]);
    const plans = first.lines.map((line) =>
      reply(line, JSON.stringify(correctCalls(recordIndexIn(line.body.messages[1].content)))),
    );
    await imported(plans, { exportRequests: requests });
    expect(readLines(requests)).toHaveLength(3);
    const { pending, spend } = await imported(readLines(requests).map((line) => reply(line)));
    expect([pending, spend.cost]).toEqual([[], expect.closeTo(0.03, 10)]);
    expect((await exported()).lines).toEqual([]);
  });

  it("say how to part several models, and which model the format cannot carry", async () => {
    const models = ["compatible:a", "compatible:b", "anthropic:c"];
    const { server, warnings, exported } = await offline((at) => ({
      judges: models.map((model) => modelAt(at, "compatible", { name: model.at(-1), model })),
    }));
    expect((await exported()).pending.join(" ")).toMatch(/3 requests for a, 3 requests for b.*--only NAME/);
    expect([warnings, server.seen]).toEqual([[expect.stringContaining("anthropic:c")], []]);
    expect((await exported({ only: "b" })).lines.map(({ body }) => body.model)).toEqual(["b", "b", "b"]);
  });

  it("export nothing that is in an open batch", async () => {
    const { study, run } = await batched("openai", { fate: () => "running" });
    await run({ wait: false, maxCalls: 3 });
    const exportRequests = join(study.folder, "requests.jsonl");
    expect((await run({ batch: false, exportRequests })).pending[0]).toContain("job0");
    expect(readLines(exportRequests)).toHaveLength(2);
  });

  it("refuse a file of requests, a missing file and flags that do not go together", async () => {
    const { requests, run, exported, imported } = await offline(oneJudge);
    await expect(run({ importReplies: [`${requests}.none`], exportRequests: requests })).rejects.toThrow(
      /no such file/,
    );
    expect(existsSync(requests)).toBe(false);
    await expect(imported((await exported()).lines)).rejects.toThrow(/not its requests/);
    await expect(exported({ importReplies: [requests] })).rejects.toThrow(/Name another file/);
    await expect(exported({ batch: true })).rejects.toThrow(/^--batch: /);
    await expect(run({ wait: false })).rejects.toThrow(/^--no-wait: /);
  });
});
