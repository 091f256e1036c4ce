import type { Anthropic, ClientOptions } from "@anthropic-ai/sdk";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Message } from "../../records/plan.js";
import type { Reply, Usage } from "../../records/reply.js";
import { anthropicBatches } from "../batch/anthropic-batches.js";
import type { Fetch } from "../batch/api.js";
import { markedParts, type TextPart } from "../cache-marks.js";
import type { ChatMessage, ChatRequest, Thinking } from "../chat.js";
import { alternatingTurns, mapSchemas, parametersOf, systemText } from "./body.js";
import {
  countOf,
  endingOf,
  type FinishReasons,
  inputUsage,
  joinTexts,
  notAReply,
  objectOf,
  objectsOf,
  textOf,
} from "./fields.js";
import { type Access, HOSTED, type Post, type Provider, type Target } from "./provider.js";
import { PLAIN_TOOL_NAME } from "./safe-names.js";
import { CLIENT_OPTIONS, cancelHeaders } from "./sdk-options.js";
import { inLayout, layoutOf } from "./turn-layout.js";

/** Fixed here, so that a newer SDK cannot change what a stored request meant. */
export const ANTHROPIC_VERSION = "2026-10-21";
const PATH = "/v1/messages";
const REFUSED_KEYWORD = /^(minimum|maximum|exclusiveM\w+|multipleOf|(min|max)(Length|Items)|uniqueItems)$/;

const REASONS: FinishReasons = {
  complete: ["end_turn", "stop_sequence", "tool_use"],
  truncated: ["max_tokens", "model_context_window_exceeded"],
  refused: ["refusal"],
};

export const anthropic: Provider = {
  ...HOSTED,
  name: "anthropic",
  address: {
    variable: "ANTHROPIC_BASE_URL",
    standard: "https://api.anthropic.com",
    tidy: (path) => path.replace(/\/v1(\/messages)?$/, ""),
  },
  keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  priceList: "anthropic",
  takesApiVersion: true,
  efforts: ["low", "medium", "high", "xhigh", "max"],
  leastBudget: 1024,
  toolName: PLAIN_TOOL_NAME,
  url: ({ baseUrl }) => baseUrl + PATH,
  batchApi: anthropicBatches(clientOptions),
  body,
  connect,
  read,
};

function clientOptions({ baseUrl, apiVersion = ANTHROPIC_VERSION }: Target, { key }: Access): ClientOptions {
  const defaultHeaders = {
    ...cancelHeaders("ANTHROPIC_CUSTOM_HEADERS"),
    Authorization: `Bearer ${key}`,
    // Where the key went before this version.
    "x-api-key": apiVersion < ANTHROPIC_VERSION ? key : null,
    "anthropic-version": apiVersion,
  };
  return { ...CLIENT_OPTIONS, baseURL: baseUrl, apiKey: key, defaultHeaders };
}

async function connect(target: Target, access: Access, fetch: Fetch): Promise<Post> {
  const { Anthropic } = await import("@anthropic-ai/sdk");
  const client = new Anthropic({ ...clientOptions(target, access), fetch });
  // `messages.create` would print a warning on every call to an older model.
  return (sent, signal) => client.post(PATH, { body: sent, signal });
}

function body(request: ChatRequest, target: Target): object {
  const { messages, tools, responseSchema } = request;
  const cut = markedParts(request);
  const markedBlocks = (message: Message): Anthropic.ContentBlockParam[] =>
    cut.get(message)?.map(markedBlock) ?? blocksOf(message);
  const system = messages.filter(({ role }) => role === "system");
  const { model, maxTokens, temperature, thinking } = target;
  const effort = typeof thinking === "string" ? thinking : undefined;
  const format = responseSchema && { type: "json_schema", schema: claudeSchema(responseSchema) };
  return {
    model,
    max_tokens: maxTokens,
    system: system.some((message) => cut.has(message)) ? system.flatMap(markedBlocks) : systemText(messages),
    messages: alternatingTurns(messages, markedBlocks).map(({ byModel, parts }) => ({
      role: byModel ? "assistant" : "user",
      content: parts,
    })),
    temperature,
    thinking: claudeThinking(thinking),
    output_config: effort || format ? { effort, format } : undefined,
    tools: tools?.map((tool) => ({ name: tool.name, description: tool.description, input_schema: parametersOf(tool) })),
  };
}

function markedBlock({ text, isMarked }: TextPart): Anthropic.TextBlockParam {
  return { type: "text", text, ...(isMarked && { cache_control: { type: "ephemeral" } }) };
}

/** A response schema without the bounds that Claude refuses. */
export function claudeSchema(whole: JsonObject): JsonObject {
  return mapSchemas(whole, (schema) =>
    Object.fromEntries(Object.entries(schema).filter(([keyword]) => !REFUSED_KEYWORD.test(keyword))),
  );
}

export function claudeThinking(thinking: Thinking | undefined): Anthropic.ThinkingConfigParam | undefined {
  if (thinking === undefined) return undefined;
  if (typeof thinking === "number") return { type: "enabled", budget_tokens: thinking };
  return thinking === false ? { type: "disabled" } : { type: "adaptive" };
}

function blocksOf({
  role,
  content,
  calls = [],
  callId = "",
  thinkingState,
}: ChatMessage): Anthropic.ContentBlockParam[] {
  if (role === "tool") return [{ type: "tool_result", tool_use_id: callId, content }];
  const uses = calls.map(({ id, name, arguments: input }) => ({ type: "tool_use" as const, id, name, input }));
  return (
    inLayout(thinkingState?.layout, uses) ?? [
      ...(objectsOf(thinkingState?.blocks) as (JsonObject & Anthropic.ThinkingBlockParam)[]),
      ...(content.trim() ? [{ type: "text" as const, text: content }] : []),
      ...uses,
    ]
  );
}

function read(response: unknown): Reply {
  const { content, stop_reason, stop_details, usage } = objectOf(response);
  if (!Array.isArray(content)) throw notAReply("content");
  const blocks = (wanted: string): JsonObject[] => objectsOf(content).filter(({ type }) => type === wanted);
  const calls = blocks("tool_use").map(({ id, name, input }) => ({
    id: textOf(id),
    name: textOf(name) ?? "",
    arguments: objectOf(input),
  }));
  const { ending, detail } = endingOf(stop_reason, REASONS);
  const category = textOf(objectOf(stop_details).category);
  return {
    ending,
    detail: category ? `${detail}: ${category}` : detail,
    text: joinTexts(blocks("text")),
    reasoning: joinTexts(blocks("thinking"), "thinking") || undefined,
    calls: calls.length > 0 ? calls : undefined,
    thinkingState: calls.length > 0 ? stateOf(objectsOf(content)) : undefined,
    usage: isJsonObject(usage) ? readUsage(usage) : undefined,
  };
}

/** Thoughts, then one text, then calls can be put together from the thoughts alone. Any other turn needs its layout. */
function stateOf(content: JsonObject[]): JsonObject | undefined {
  // Anthropic refuses to get a blank text back.
  const blocks = content.filter(({ type, text }) => type !== "text" || textOf(text)?.trim());
  if (!/^((redacted_)?thinking,)*(text,)?(tool_use,)*$/.test(blocks.map(({ type }) => `${type},`).join(""))) {
    return { layout: layoutOf(blocks, ({ type }) => (type === "tool_use" ? {} : undefined)) };
  }
  const thoughts = blocks.filter(({ type }) => type === "thinking" || type === "redacted_thinking");
  return thoughts.length > 0 ? { blocks: thoughts } : undefined;
}

function readUsage(counts: JsonObject): Usage {
  return {
    ...inputUsage(
      countOf(counts.input_tokens),
      countOf(counts.cache_read_input_tokens),
      countOf(counts.cache_creation_input_tokens),
    ),
    output: countOf(counts.output_tokens),
    reasoning: countOf(objectOf(counts.output_tokens_details).thinking_tokens),
  };
}
