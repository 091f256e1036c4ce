import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { batched, env, modelAt } from "../batch/batched.js";
import { batchServer } from "../support/batch-server.js";
import { readLines } from "../support/files.js";
import { type Answer, providerServer } from "../support/provider-server.js";
import { PASS, studyFolder } from "../support/studies.js";
import { endpointOf, HELLO, PROVIDER_NAMES, SDK_NAMES, served } from "./providers-support.js";

const MODES = [{ batch: false }, { batch: true, poll: 0.01 }];
const failing = (status: number, message: string) => ({ status, body: { error: { message } } });

describe("a tool call that is not valid", () => {
  async function agentRun(provider: string, answer: Answer, options = {}) {
    const server = await batchServer(() => answer);
    const study = studyFolder({
      records: { synth: { count: 6 } },
      difficulties: ["easy"],
      generators: [modelAt(server, provider, { name: "agent", mode: "agent", retries: 0 })],
      reference: "executed",
    });
    const { summary } = await study.run({ env, ...options });
    return { summary, statuses: readLines(join(study.out, "plans.jsonl")).map(({ status }) => status) };
  }
  const viaOpenRouter = { finish_reason: "error", native_finish_reason: "MALFORMED_FUNCTION_CALL", message: {} };

  it.each<[string, Answer, object?]>([
    ["gemini", { finish: "MALFORMED_FUNCTION_CALL" }, MODES[0]],
    ["gemini", { finish: "MALFORMED_FUNCTION_CALL" }, MODES[1]],
    ["gemini", { finish: "UNEXPECTED_TOOL_CALL" }],
    ["gemini", { finish: "TOO_MANY_TOOL_CALLS" }],
    ["openrouter", { status: 200, body: { choices: [viaOpenRouter] } }],
    ["compatible", { finish: "function_call_filter: MALFORMED_FUNCTION_CALL" }],
    ["compatible", failing(400, "Failed to call a function. Please adjust your prompt.")],
    ["compatible", failing(500, "Failed to parse tool call arguments as JSON")],
    ["ollama", failing(500, "error parsing tool call: raw='{'")],
  ])("from %s (%j) counts against the agent", async (provider, answer, options) => {
    const { summary, statuses } = await agentRun(provider, answer, options);
    expect(statuses).toEqual(Array(6).fill("unparseable"));
    expect(summary.execution?.generators[0]).toMatchObject({ attempts: 6, notExecuted: 0, passRate: { value: 0 } });
  });
});

describe("a 200 that is no reply", () => {
  const NO_REPLIES: [string, object][] = [
    ["gemini", { status: "ok" }],
    ["gemini", { usageMetadata: { promptTokenCount: 9 } }],
    ["gemini", { candidates: [] }],
    ["gemini", { candidates: [{}] }],
    ["openai", { choices: [] }],
    ["openai", { choices: [{}] }],
    ["openai", { choices: [{ finish_reason: "stop" }] }],
    ["anthropic", { content: [] }],
  ];

  it.each(NO_REPLIES)("from %s (%j) is asked again", async (provider, body) => {
    await expect((await served(provider, { status: 200, body })).send()).rejects.toMatchObject({ action: "retry" });
  });

  it.each(NO_REPLIES)("in a batch at %s (%j) is asked again", async (provider, body) => {
    const { run, scores } = await batched(provider, {
      records: 1,
      answer: (_, index) => (index === 0 ? { status: 200, body } : PASS),
    });
    await run();
    expect(scores()).toEqual([1]);
  });
});

describe("a reply with no finish reason", () => {
  it.each(PROVIDER_NAMES)("from %s is whole, unless it used up its output tokens", async (provider) => {
    const answers = [99, 100].map((output) => ({ text: PASS, finish: "", usage: { output } }));
    const { send } = await served(provider, answers, { maxTokens: 100 });
    expect([await send(), await send()]).toMatchObject([{ ending: "complete", text: PASS }, { ending: "truncated" }]);
  });

  it.each(SDK_NAMES)("in a batch at %s gives its verdict", async (provider) => {
    const { run, scores } = await batched(provider, { records: 1, answer: () => ({ text: PASS, finish: "" }) });
    await run();
    expect(scores()).toEqual([1]);
  });
});

describe("a reply from Ollama", () => {
  it.each([
    [3900, 600, "stop", { listed: 4096 }, "too-long"],
    [3900, 196, "stop", { listed: 4096 }, "complete"],
    [3900, 196, "length", { listed: 4096 }, "too-long"],
    [3900, 100, "length", { listed: 4096 }, "truncated"],
    [3900, 600, "stop", { listed: 32_768 }, "complete"],
    [8000, 600, "stop", { listed: 8192, variable: "32768" }, "too-long"],
    [3900, 600, "stop", {}, "too-long"],
    [3900, 600, "stop", { variable: "8192" }, "complete"],
    [3900, 600, "stop", { model: "m:120b-cloud" }, "complete"],
    [5000, 600, "stop", {}, "complete"],
    [8000, 600, "stop", { variable: "8192" }, "too-long"],
    [9000, 600, "stop", { variable: "8192" }, "complete"],
    [9000, 600, "length", { variable: "8192" }, "truncated"],
  ])("of %i and %i tokens that ends with %s, given %j, is %s", async (input, output, finish, given, ending) => {
    const { listed, variable, model = "m" } = given as { listed?: number; variable?: string; model?: string };
    const models = [
      { name: "other:latest", context_length: 1024 },
      { name: "m:latest", context_length: listed },
    ];
    const server = await providerServer(({ path }) => {
      if (path !== "/api/ps") return { text: PASS, finish, usage: { input, output } };
      return listed ? { status: 200, body: { models } } : { status: 404 };
    });
    const endpoint = endpointOf({ model: `ollama:${model}`, baseUrl: server.url }, { OLLAMA_CONTEXT_LENGTH: variable });
    expect(await endpoint.send(HELLO, new AbortController().signal)).toMatchObject({
      ending,
      usage: { input, output },
    });
  });
});
