import { describe, expect, it } from "vitest";
import { CACHE_MARKS } from "../../pipeline/models/cache-marks.js";
import type { ChatRequest, ModelSettings } from "../../pipeline/models/chat.js";
import { resolveToolModel } from "../../pipeline/models/resolve-model.js";
import { endpointOf, HELLO, secondTurn, served, WITH_TOOLS } from "./providers-support.js";

const ok = (body: object) => ({ status: 200, body });

describe("an assistant turn goes back as it came", () => {
  it("keeps Claude's thoughts between its calls", async () => {
    const content = [
      { type: "thinking", thinking: "First Oslo.", signature: "one" },
      { type: "text", text: "Looking." },
      { type: "tool_use", id: "toolu_1", name: "sky_look", input: { city: "Oslo" } },
      { type: "redacted_thinking", data: "two" },
      { type: "text", text: "And again." },
      { type: "tool_use", id: "toolu_2", name: "sky_look", input: { city: "Rome" } },
    ];
    const model = await served("anthropic", ok({ content, stop_reason: "tool_use" }));
    expect((await secondTurn(model)).messages[1]).toEqual({ role: "assistant", content });
  });

  it("keeps a signature that Gemini put on its text", async () => {
    const parts = [
      { text: "Looking.", thoughtSignature: "one" },
      { functionCall: { id: "a", name: "sky.look", args: { city: "Oslo" } } },
      { text: "Then Rome." },
      { functionCall: { id: "b", name: "sky.look", args: { city: "Rome" } }, thoughtSignature: "two" },
    ];
    const model = await served("gemini", ok({ candidates: [{ finishReason: "STOP", content: { parts } }] }));
    expect((await secondTurn(model)).contents[1]).toEqual({ role: "model", parts });
  });

  it.each([
    { id: "function-call-1", extra_content: { google: { thought_signature: "signed" } } },
    { id: `call_1__thought__${"c2ln+/".repeat(20)}=` },
  ])("keeps a signature on a compatible server's call: %#", async (signed) => {
    const call = { type: "function", function: { name: "sky_look", arguments: '{"city":"Oslo"}' } };
    const message = {
      role: "assistant",
      content: null,
      tool_calls: [
        { ...call, ...signed },
        { ...call, id: "b" },
      ],
    };
    const model = await served("compatible", ok({ choices: [{ finish_reason: "tool_calls", message }] }));
    const { messages } = await secondTurn(model);
    expect(messages[1]).toEqual(message);
    expect(messages[2].tool_call_id).toBe(signed.id);
  });
});

describe("the Responses API", () => {
  const api = "responses";
  const said = (text: string, phase?: string) => ({
    type: "message",
    id: "msg_1",
    role: "assistant",
    status: "completed",
    phase,
    content: [{ type: "output_text", text, annotations: [] }],
  });
  const call = { type: "function_call", id: "fc_1", call_id: "call_1", name: "sky_look", arguments: '{"city":"Oslo"}' };
  const done = (...output: object[]) => ok({ status: "completed", error: null, incomplete_details: null, output });

  it("holds a conversation with tools, and has nothing stored", async () => {
    const output = [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "x" },
      said("Wait.", "commentary"),
      call,
    ];
    const model = await served("openai", done(...output), { api, thinking: "high", maxTokens: 500 });
    expect(await secondTurn(model)).toEqual({
      model: "m",
      input: [...HELLO.messages, ...output, { type: "function_call_output", call_id: "call_1", output: "clear" }],
      tools: [{ type: "function", ...WITH_TOOLS.tools?.[0], name: "sky_look", strict: false }],
      max_output_tokens: 500,
      reasoning: { effort: "high" },
      store: false,
      include: ["reasoning.encrypted_content"],
    });
    expect(model.server.requests[0]?.path).toBe("/v1/responses");
    expect(model.endpoint.tokens(HELLO).outputAtMost).toBe(500);
  });

  it("sends back no id of an item that the server did not keep", async () => {
    const model = await served("openai", done({ type: "reasoning", id: "rs_1", summary: [] }, call), { api });
    expect((await secondTurn(model)).input[1]).toEqual({ ...call, id: undefined });
  });

  it("reads the final answer apart from what came before it, and the usage", async () => {
    const thought = { type: "reasoning", summary: [{ type: "summary_text", text: "Hm." }] };
    const output = [thought, said("Score: 1?", "commentary"), said("Score: 5", "final_answer")];
    const details = { input_tokens_details: { cached_tokens: 60 }, output_tokens_details: { reasoning_tokens: 7 } };
    const usage = { input_tokens: 100, output_tokens: 20, ...details };
    const { send } = await served("azure", ok({ status: "completed", output, usage }), { api });
    expect(await send()).toMatchObject({
      ending: "complete",
      text: "Score: 5",
      reasoning: "Hm.\n\nScore: 1?",
      usage: { input: 100, cacheRead: 60, output: 20, reasoning: 7 },
    });
  });

  it.each([
    ["truncated", { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } }],
    ["refused", { status: "incomplete", incomplete_details: { reason: "content_filter" } }],
    ["refused", { status: "completed", output: [{ type: "message", content: [{ type: "refusal", refusal: "No." }] }] }],
    ["refused", { status: "failed", error: { code: "invalid_prompt", message: "No." } }],
    ["error", { status: "incomplete" }],
    ["error", { status: "queued" }],
  ])("ends as %s: %j", async (ending, body) => {
    const { send } = await served("compatible", ok({ output: [], ...body }), { api });
    expect(await send()).toMatchObject({ ending });
  });

  it("sends a schema and cache marks in its own terms", () => {
    const responseSchema = { type: "object", properties: {}, additionalProperties: false };
    const request: ChatRequest = {
      ...HELLO,
      responseSchema,
      [CACHE_MARKS]: [{ after: "instructions", message: 0, length: 2 }],
    };
    const content = [
      { type: "input_text", text: "He", prompt_cache_breakpoint: { mode: "explicit" } },
      { type: "input_text", text: "llo" },
    ];
    expect(endpointOf({ model: "openai:gpt-5.6-sol", api }).preview(request)).toMatchObject({
      url: "https://api.openai.com/v1/responses",
      body: {
        input: [{ role: "user", content }],
        text: { format: { type: "json_schema", strict: true, schema: responseSchema } },
      },
    });
  });

  it.each<[ModelSettings, string | undefined]>([
    [{ model: "openai:gpt-5.6-terra" }, api],
    [{ model: "openai:gpt-6-sol" }, api],
    [{ model: "openai:gpt-5.4", thinking: true }, api],
    [{ model: "azure:gpt-5.6-sol", baseUrl: "https://r.openai.azure.com" }, api],
    [{ model: "openai:gpt-5.4" }, undefined],
    [{ model: "openai:gpt-5.6-terra", thinking: false }, undefined],
    [{ model: "openai:gpt-5.6-terra", extraBody: { reasoning_effort: "none" } }, undefined],
    [{ model: "openai:gpt-5.6-terra", baseUrl: "https://gateway.example/v1" }, undefined],
    [{ model: "openai:gpt-5.6-terra", api: "chat" }, "chat"],
  ])("is chosen for tools only where chat could not have answered: %j", (settings, chosen) => {
    expect(resolveToolModel(settings, { env: {}, place: "generators[0]" }).api).toBe(chosen);
  });

  it("is named when a server refuses tools in chat", async () => {
    const message = "Tools with reasoning_effort do not work here, so use /v1/responses.";
    const { send } = await served("openai", { status: 400, body: { error: { message } } }, { thinking: true });
    await expect(send(WITH_TOOLS)).rejects.toMatchObject({
      action: "pause",
      message: expect.stringContaining("--api responses"),
    });
  });

  it("goes into a batch under its own path", () => {
    const { batching } = endpointOf({ model: "openai:m", api });
    const body = batching?.write(HELLO).body ?? {};
    expect(batching?.api?.line("key", body)).toEqual({ custom_id: "key", method: "POST", url: "/v1/responses", body });
  });

  it("has replies of its own, while those of chat stay where they were", () => {
    const [plain, chat, responses] = ([undefined, "chat", api] as const).map(
      (given) => endpointOf({ model: "openai:m", api: given }).identity,
    );
    expect(chat).toBe(plain);
    expect(responses).not.toBe(plain);
  });
});
