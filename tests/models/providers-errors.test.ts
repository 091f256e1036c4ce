import { describe, expect, it, vi } from "vitest";
import { CallError } from "../../pipeline/models/endpoint.js";
import { providerServer } from "../support/provider-server.js";
import { HELLO, KEY, SDK_NAMES, served } from "./providers-support.js";

const failing = (status: number, error: object, headers = {}) => ({ status, body: { error }, headers });
const saying = (text: string) => expect.stringContaining(text);

describe.each(SDK_NAMES)("through the %s SDK", (name) => {
  it.each([
    ...[408, 409, 429, 500, 503, 529].map((status) => [status, "retry"] as const),
    ...[401, 402, 403, 404, 405].map((status) => [status, "pause"] as const),
  ])("status %i means %s, and the SDK does not try again by itself", async (status, action) => {
    const { server, send } = await served(name, { status });
    const error = await send().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CallError);
    expect(error).toMatchObject({ action, status, waitMs: undefined });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    [{ "retry-after": "120" }, 120_000],
    [{ "retry-after": "9", "retry-after-ms": "250" }, 250],
    [{ "retry-after": "Fri, 25 Dec 2026 10:00:30 GMT", date: "Fri, 25 Dec 2026 10:00:00 GMT" }, 30_000],
    [{ "retry-after": "soon" }, undefined],
  ])("the wait hint %j is %s ms", async (headers, waitMs) => {
    await expect((await served(name, { status: 429, headers })).send()).rejects.toMatchObject({ waitMs });
  });

  it.each([
    ["HTML", { status: 200, body: "<html><h1>Sign in</h1></html>" }, "Sign in"],
    ["half an object", { status: 200, body: '{"id":' }, "not a model's reply"],
    ["a dropped connection", { cut: true as const }, "(UND_ERR_SOCKET)."],
    ["an error", failing(200, { code: 502, message: "Upstream timed out" }), "HTTP 502: Upstream timed out"],
  ])("a 200 with %s is tried again", async (_, answer, words) => {
    await expect((await served(name, answer)).send()).rejects.toMatchObject({
      action: "retry",
      message: saying(words),
    });
  });

  it("an abort ends a stalled body", async () => {
    const { server, send } = await served(name, { stall: true });
    const controller = new AbortController();
    const outcome = send(HELLO, controller.signal).catch((thrown) => thrown);
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), { timeout: 60_000 });
    controller.abort();
    expect(await outcome).toMatchObject({ action: "retry", message: saying("in time") });
  });

  it("a server that is down is tried again, and named", async () => {
    const { server, send } = await served(name, "");
    await server.close();
    await expect(send()).rejects.toMatchObject({ action: "retry", message: saying(server.url) });
  });

  it("a redirect is not followed with the key", async () => {
    const elsewhere = await providerServer(() => "");
    const { send } = await served(name, { status: 307, headers: { location: elsewhere.url } });
    await expect(send()).rejects.toMatchObject({ action: "pause", status: 307 });
    expect(elsewhere.requests).toEqual([]);
  });

  it("a key that the server sends back is hidden", async () => {
    const { send } = await served(
      name,
      [401, 400].map((status) => failing(status, { message: `Got ${KEY}\n\u001b` })),
    );
    await expect(send()).rejects.toThrow("HTTP 401: Got [key]. Check the key");
    expect((await send()).detail).toBe("HTTP 400: Got [key]");
  });
});

describe("an error that would hit every request", () => {
  const quota = { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] };

  it.each([
    ["openai", failing(429, { type: "insufficient_quota", message: "No" }), "Add credit"],
    ["openai", failing(200, { type: "insufficient_quota", message: "No" }), "Add credit"],
    ["openai", failing(429, { code: "project_spend_limit_exceeded", message: "No" }), "Add credit"],
    [
      "anthropic",
      failing(429, { message: "No", details: { error_code: "enforced_spend_limit_reached" } }),
      "Add credit",
    ],
    [
      "anthropic",
      failing(400, { message: "You have reached your specified workspace API usage limits" }),
      "Add credit",
    ],
    ["anthropic", failing(400, { message: "Your credit balance is too low" }), "Add credit"],
    ["gemini", failing(429, { message: "No", details: [quota, { retryDelay: "3s" }] }), "day's quota"],
    ["gemini", failing(400, { message: "No", details: [{ reason: "API_KEY_INVALID" }] }), "Check the key"],
    ["gemini", { finish: "PUP_LIMITED_DISABLED" }, "restricted"],
    ["openrouter", failing(400, { message: "a/b is not a valid model ID" }), "model's name"],
    ["ollama", failing(400, { message: "gemma does not support tools" }), "this kind of request"],
    ["openai", failing(400, { message: "Invalid", param: "response_format" }), "structuredOutput"],
    ["openai", failing(400, { message: "max_tokens is too large: 8192" }), "setting maxTokens"],
    ["compatible", failing(400, { message: "This model's maximum context length is 4096 tokens" }), "set maxTokens"],
  ])("pauses %s: %j", async (name, answer, fix) => {
    await expect((await served(name, answer)).send()).rejects.toMatchObject({ action: "pause", message: saying(fix) });
  });

  it.each([
    ["openai", { temperature: 0 }, { code: "unsupported_value", param: "temperature", message: "No" }, "temperature"],
    ["anthropic", { temperature: 0 }, { message: "temperature: Extra inputs are not permitted" }, "temperature"],
    ["azure", { thinking: false }, { code: "unsupported_value", param: "reasoning_effort", message: "No" }, "thinking"],
    ["gemini", { thinking: false }, { message: "Budget 0 is invalid" }, "thinking"],
    ["compatible", { extraBody: { top_k: 1 } }, { message: "Unknown field 'top_k'" }, "extraBody.top_k"],
  ])("names the setting that %s refused in %j", async (name, settings, error, setting) => {
    const { send } = await served(name, failing(400, error), settings);
    await expect(send()).rejects.toMatchObject({ action: "pause", message: saying(`the setting ${setting}.`) });
  });

  it("is inferred from three unexplained 400s, unless the model has ever answered", async () => {
    const broken = await served("compatible", { status: 400 });
    expect([await broken.send(), await broken.send()]).toMatchObject([{ ending: "error" }, { ending: "error" }]);
    await expect(broken.send()).rejects.toMatchObject({ action: "pause" });
    const working = await served("compatible", ["Hi", { status: 400 }]);
    await working.send();
    for (let count = 0; count < 4; count++) expect((await working.send()).ending).toBe("error");
  });
});

describe("a passing error", () => {
  it.each([
    ["gemini", failing(429, { message: "Check billing details", details: [{ retryDelay: "34.07s" }] }), 34_070],
    ["openrouter", failing(402, { message: "In flight" }, { "retry-after": "2" }), 2000],
    ["openrouter", { status: 200, body: { choices: [{ error: { code: 502, message: "Lost" } }] } }, undefined],
    ["openai", { status: 200, body: { status: "ok" } }, undefined],
    ["anthropic", { status: 200, body: { choices: [] } }, undefined],
  ])("is tried again on %s: %j", async (name, answer, waitMs) => {
    await expect((await served(name, answer)).send()).rejects.toMatchObject({ action: "retry", waitMs });
  });
});

describe("an error of one request", () => {
  it.each([
    ["openai", failing(400, { code: "context_length_exceeded", message: "Long" }), "too-long"],
    ["anthropic", failing(400, { message: "prompt is too long: 300000 tokens" }), "too-long"],
    ["anthropic", failing(413, { type: "request_too_large", message: "Big" }), "too-long"],
    ["gemini", failing(400, { message: "The input token count (9) exceeds the maximum" }), "too-long"],
    ["openrouter", failing(200, { code: 400, message: "maximum context length is 32768 tokens" }), "too-long"],
    ["compatible", failing(400, { type: "exceed_context_size_error", message: "Long" }), "too-long"],
    [
      "compatible",
      { status: 400, body: { message: "max_tokens is large: maximum context length is 8192" } },
      "too-long",
    ],
    ["azure", failing(400, { code: "content_filter", message: "Filtered" }), "refused"],
    ["openrouter", failing(403, { message: "a/b requires moderation. Your input was flagged" }), "refused"],
    ["openai", failing(400, { message: "Invalid schema for function 'f': 'temperature' has no items" }), "error"],
  ])("is a reply on %s: %j", async (name, answer, ending) => {
    const { send } = await served(name, answer, { temperature: 0 });
    const usage = answer.status === 200 || ending === "refused" ? undefined : { input: 0, output: 0 };
    expect(await send()).toEqual({ ending, text: "", detail: saying("HTTP 4"), usage });
  });
});
