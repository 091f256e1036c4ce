import { describe, expect, it } from "vitest";
import { PROVIDER_NAMES, SDK_NAMES, served } from "./providers-support.js";

describe("a reply", () => {
  it.each(PROVIDER_NAMES)(
    "from %s keeps thoughts apart, and counts cache and reasoning in its totals",
    async (name) => {
      const usage = { input: 100, cacheRead: 60, output: 30, reasoning: 20 };
      const { send } = await served(name, { text: "Yes", reasoning: "No?", usage });
      expect(await send()).toEqual({
        ending: "complete",
        detail: expect.any(String),
        text: "Yes",
        reasoning: "No?",
        usage,
      });
    },
  );

  it.each(SDK_NAMES)("from %s has no usage when none was sent", async (name) => {
    expect((await (await served(name, { text: "Yes", usage: null })).send()).usage).toBeUndefined();
  });

  it("counts reasoning that a server puts in the total alone", async () => {
    const body = {
      choices: [{ finish_reason: "length" }],
      usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 },
    };
    expect((await (await served("compatible", { status: 200, body })).send()).usage).toEqual({
      input: 10,
      output: 105,
    });
  });

  it.each([
    ["openai", "length", "truncated"],
    ["openai", "content_filter", "refused"],
    ["openai", "abort", "error"],
    ["anthropic", "max_tokens", "truncated"],
    ["anthropic", "model_context_window_exceeded", "truncated"],
    ["anthropic", "refusal", "refused"],
    ["anthropic", "schema_enforcement_failed", "error"],
    ["anthropic", "pause_turn", "error"],
    ["gemini", "MAX_TOKENS", "truncated"],
    ["gemini", "CONTINUATION", "truncated"],
    ["gemini", "SAFETY", "refused"],
    ["gemini", "RECITATION", "refused"],
    ["gemini", "MALFORMED_RESPONSE", "error"],
  ])("from %s that ends with '%s' is %s, after one request", async (name, finish, ending) => {
    const { server, send } = await served(name, { text: '{"s":1', finish });
    expect(await send()).toMatchObject({ ending, detail: finish, text: '{"s":1' });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    ["openai", { choices: [{ finish_reason: "stop", message: { content: null } }] }, "complete"],
    ["openai", { choices: [{ finish_reason: "stop", message: { refusal: "I cannot" } }] }, "refused"],
    ["anthropic", { content: [], stop_reason: "end_turn" }, "complete"],
    ["gemini", { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }, "refused"],
    ["gemini", { candidates: [{ finishReason: "MAX_TOKENS" }] }, "truncated"],
  ])("from %s with the body %j has no text, and is %s", async (name, body, ending) => {
    expect(await (await served(name, { status: 200, body })).send()).toMatchObject({ ending, text: "" });
  });

  it.each([
    [4096, 20_000, "too-long"],
    [4095, 20_000, "too-long"],
    [2050, 20_000, "too-long"],
    [4096, 15_000, "complete"],
    [4200, 20_000, "complete"],
    [12, 20_000, "complete"],
  ])("from Ollama that counts %i tokens in %i characters is %s", async (input, characters, ending) => {
    const { send } = await served("ollama", { text: "Yes", usage: { input, output: 0 } });
    const content = `${"word ".repeat(characters / 5)}${" ".repeat(50_000)}`;
    expect((await send({ messages: [{ role: "user", content }] })).ending).toBe(ending);
  });
});
