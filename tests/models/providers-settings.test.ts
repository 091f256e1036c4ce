import { calcPrice } from "@pydantic/genai-prices";
import { describe, expect, it } from "vitest";
import type { ModelSettings } from "../../pipeline/models/chat.js";
import { modelEndpoint } from "../../pipeline/models/model-endpoint.js";
import { costOf } from "../../pipeline/models/prices.js";
import { resolveModel } from "../../pipeline/models/resolve-model.js";
import { InputError } from "../../pipeline/records/errors.js";
import { endpointOf, HELLO } from "./providers-support.js";

const resolve = (settings: ModelSettings, env = {}) => resolveModel(settings, { env, place: "judges[0]" });

describe("a model spec", () => {
  it.each([
    ["openai:m", {}, "https://api.openai.com/v1", 8192],
    ["openai:m", { OPENAI_BASE_URL: "http://127.0.0.1:1/v1/" }, "http://127.0.0.1:1/v1", 8192],
    ["openai:m", { OPENAI_BASE_URL: "" }, "https://api.openai.com/v1", 8192],
    ["azure:d", { AZURE_OPENAI_ENDPOINT: "https://r.example/openai/v1/" }, "https://r.example", 8192],
    ["anthropic:m", { ANTHROPIC_BASE_URL: "https://g.example/v1" }, "https://g.example", 8192],
    ["gemini:m", {}, "https://generativelanguage.googleapis.com", 8192],
    ["openrouter:a/b:free", {}, "https://openrouter.ai/api/v1", 8192],
    ["ollama:qwen3:32b", {}, "http://localhost:11434/v1", 4096],
    ["ollama:m", { OLLAMA_HOST: "0.0.0.0" }, "http://127.0.0.1:11434/v1", 4096],
    ["ollama:m", { OLLAMA_HOST: ":8080" }, "http://127.0.0.1:8080/v1", 4096],
    ["ollama:m", { OLLAMA_HOST: "https://box.example" }, "https://box.example/v1", 4096],
  ])("%s with %j resolves to %s, and keeps its identity with no environment", (model, env, baseUrl, maxTokens) => {
    const resolved = resolve({ model }, env);
    expect(resolved).toEqual({ model, baseUrl, maxTokens });
    const later = modelEndpoint(JSON.parse(JSON.stringify(resolved)), { env: {}, place: "" });
    expect(later.identity).toBe(endpointOf({ model }, env).identity);
    expect(later.label).toBe(model);
  });

  it.each<[ModelSettings, string]>([
    [{ model: "antropic:m" }, 'Did you mean "anthropic"?'],
    [{ model: "gpt-5.4" }, "Write PROVIDER:gpt-5.4"],
    [{ model: "openai/gpt-5.4" }, 'Did you mean "openai:gpt-5.4"?'],
    [{ model: "judge.py" }, "exec:python3 judge.py"],
    [{ model: "judge.ts" }, "module:judge.ts"],
    [{ model: "openai:" }, "names no model"],
    [{ model: "openai" }, "names no model"],
    [{ model: "compatible:m" }, "needs a base URL"],
    [{ model: "azure:d" }, "AZURE_OPENAI_ENDPOINT"],
    [{ model: "compatible:m", baseUrl: "localhost:8000" }, "not an http or https address"],
    [{ model: "openai:m", thinking: 2000 }, "no thinking budget"],
    [{ model: "gemini:m", thinking: "xhigh" }, "minimal, low, medium, high"],
    [{ model: "anthropic:m", thinking: 500 }, "at least 1024"],
    [{ model: "anthropic:m", thinking: 8192 }, "below maxTokens"],
    [{ model: "openai:m", maxTokens: 0 }, "maxTokens is 0"],
    [{ model: "openai:m", apiVersion: "1" }, "no apiVersion"],
    [{ model: "openai:m", extraBody: { stream: true } }, "Remove stream"],
    [{ model: "ollama:m", extraBody: { max_tokens: -1 } }, "removes the limit"],
    [{ model: "gemini:m", extraBody: { generationConfig: null } }, "removes the limit"],
  ])("%j is refused with its place and a fix", (settings, words) => {
    expect(() => resolve(settings)).toThrow(InputError);
    expect(() => resolve(settings)).toThrow(/^judges\[0\]: /);
    expect(() => resolve(settings)).toThrow(words);
  });

  it.each([
    { baseUrl: "https://me:SECRET@g.example/v1" },
    { baseUrl: "https://g.example/v1?key=SECRET" },
    { baseUrl: "me:SECRET@g.example" },
    { apiKeyEnv: "sk-proj-SECRET" },
    { apiKeyEnv: "AIzaSy_SECRET" },
    { apiKeyEnv: "gsk_SECRET0123456789abcdefghij" },
  ])("refuses the secret in %j without repeating it", (settings) => {
    const attempt = () => resolve({ model: "openai:m", ...settings });
    expect(attempt).toThrow(InputError);
    expect(attempt).not.toThrow("SECRET");
  });
});

describe("an endpoint", () => {
  it("has an identity that never changes, since stored replies are found by it", () => {
    expect(endpointOf({ model: "openai:gpt-5.4" }).identity).toBe(
      '{"baseUrl":"https://api.openai.com/v1","maxTokens":8192,"model":"gpt-5.4","provider":"openai"}',
    );
    const settings = { temperature: 0, thinking: false, structuredOutput: false, extraBody: { b: 1, a: 2 } };
    expect(endpointOf({ model: "anthropic:m", apiVersion: "2023-06-01", maxTokens: 9, ...settings }).identity).toBe(
      '{"apiVersion":"2023-06-01","baseUrl":"https://api.anthropic.com","extraBody":{"a":2,"b":1},"maxTokens":9,' +
        '"model":"m","provider":"anthropic","structuredOutput":false,"temperature":0,"thinking":false}',
    );
  });

  it("keeps its identity when only limits, the price or the key variable change", () => {
    const settings = { concurrency: 3, retries: 0, price: { input: 1, output: 1 }, apiKeyEnv: "OTHER" };
    const changed = endpointOf({ model: "openai:m", ...settings, structuredOutput: true, extraBody: {} });
    expect(changed.identity).toBe(endpointOf({ model: "openai:m" }).identity);
    expect(changed.limits).toEqual({ concurrency: 3, retries: 0, timeoutSeconds: 600 });
  });

  it("shares a queue only with the same model at the same address under the same key", () => {
    const queue = (settings = {}) => endpointOf({ model: "openai:m", ...settings }).queue;
    expect(queue({ temperature: 1 })).toBe(queue());
    const others = [{ model: "openai:n" }, { apiKeyEnv: "OTHER" }, { baseUrl: "https://g.example" }];
    expect(new Set([queue(), ...others.map(queue)]).size).toBe(4);
  });

  it("names the key variable that is missing or malformed", () => {
    expect(endpointOf({ model: "openai:m" }, { OPENAI_API_KEY: " " }).check).toThrow("OPENAI_API_KEY is not set");
    expect(endpointOf({ model: "ollama:m", apiKeyEnv: "constructor" }).check).toThrow("constructor is not set");
    expect(endpointOf({ model: "gemini:m" }, { GEMINI_API_KEY: "a\nb" }).check).toThrow("holds a line break");
    expect(endpointOf({ model: "gemini:m" }, { GEMINI_API_KEY: "ab\n" }).check).not.toThrow();
    expect(endpointOf({ model: "ollama:m" }).check).not.toThrow();
  });

  it("bounds the tokens of a call, even when extraBody asks for more", () => {
    const chinese = { messages: [{ role: "user" as const, content: "龘".repeat(1000) }] };
    expect(endpointOf({ model: "openai:m" }).tokens(chinese).inputAtMost).toBeGreaterThan(3000);
    const extraBody = { max_tokens: null, max_completion_tokens: 9000, n: 2 };
    expect(endpointOf({ model: "ollama:m", extraBody }).tokens(HELLO).outputAtMost).toBe(18_000);
  });
});

describe("a cost", () => {
  it("bills cached tokens at their own rates", () => {
    const usage = { input: 1000, cacheRead: 600, cacheWrite: 100, output: 50, reasoning: 20 };
    expect(costOf(usage, { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 })).toBeCloseTo(0.002205, 12);
    expect(costOf(usage, { input: 3, output: 15 })).toBeCloseTo(0.00375, 12);
  });

  it("is unknown, not zero, without a price or a count", () => {
    expect(costOf({ input: 1, output: 1 }, undefined)).toBeUndefined();
    expect(costOf({ input: 1 }, { input: 1, output: 1 })).toBeUndefined();
    expect(costOf(undefined, { input: 1, output: 1 })).toBeUndefined();
  });

  it.each([
    ["openai", "openai", "gpt-5.4"],
    ["anthropic", "anthropic", "claude-sonnet-4-5"],
    ["gemini", "google", "gemini-2.5-pro"],
    ["azure", "azure", "gpt-4o"],
    ["openrouter", "openrouter", "openai/gpt-5.4"],
  ])("on %s equals the price library's own sum, on both sides of a tier", async (name, providerId, model) => {
    const price = await endpointOf({ model: `${name}:${model}`, baseUrl: "https://g.example" }).price();
    for (const input of [1000, 200_000, 200_001, 272_000, 272_001]) {
      const counts = { input_tokens: input, cache_read_tokens: 400, output_tokens: 70 };
      const expected = calcPrice(counts, model, { providerId })?.total_price ?? Number.NaN;
      expect(costOf({ input, cacheRead: 400, output: 70 }, price)).toBeCloseTo(expected, 10);
    }
  });

  it.each(["compatible:gpt-4o", "ollama:gpt-4o", "openai:no-such-model", "azure:my-judge"])(
    "has no price for %s until one is given",
    async (model) => {
      const settings = { model, baseUrl: "https://g.example" };
      expect(await endpointOf(settings).price()).toBeUndefined();
      expect(await endpointOf({ ...settings, price: { input: 0, output: 0 } }).price()).toEqual({
        input: 0,
        output: 0,
      });
    },
  );
});
