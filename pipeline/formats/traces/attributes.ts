import type { Json, JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import { readMessages, readRequest, readResponse } from "./messages.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Conversation, ModelCall, Span, ToolRun } from "./trace.js";
import { callOf, textOf } from "./turns.js";

/** The flat keys of a span, by the conventions of GenAI, OpenInference, OpenLLMetry, Google's ADK and the AI SDK. */
export type Attributes = JsonObject;

const TOOL_NAME = ["gen_ai.tool.name", "tool.name", "ai.toolCall.name"];
const CALL_ID = ["gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"];
const ARGUMENTS = ["gen_ai.tool.call.arguments", "ai.toolCall.args", "gcp.vertex.agent.tool_call_args", "input.value"];
const RESULT = ["gen_ai.tool.call.result", "ai.toolCall.result", "gcp.vertex.agent.tool_response", "output.value"];
const MODEL = ["gen_ai.request.model", "llm.model_name", "gen_ai.response.model", "ai.model.id"];

/** What a span says of a tool, a model or an agent. `error` is its status message, if it failed. */
export function readAttributes(
  attributes: Attributes,
  { name, error }: { name?: string; error?: string },
  note: Note,
): Pick<Span, "modelCall" | "toolRun" | "query"> {
  const kind = textOf(first(attributes, ["openinference.span.kind", "gen_ai.operation.name"]));
  if (kind === "TOOL" || kind === "execute_tool" || "ai.toolCall.name" in attributes) {
    // ADK adds a span for all the calls of a turn together, beside their own.
    return attributes["gen_ai.tool.name"] === "(merged tools)"
      ? {}
      : { toolRun: toolRunIn(attributes, { name, error }, note) };
  }
  const modelCall = modelCallIn(attributes, kind === "LLM", note);
  if (modelCall.input.length + modelCall.output.length > 0) return { modelCall };
  return kind === "AGENT" || kind === "CHAIN" ? { query: queryIn(attributes["input.value"]) } : {};
}

/** An agent's input is anything that its author chose, so it is taken as text. */
export function queryIn(input: Json | undefined): string | undefined {
  return typeof input === "object" && input !== null ? JSON.stringify(input) : textOf(input);
}

export function toolRunIn(
  attributes: Attributes,
  { name, error }: { name?: string; error?: string },
  note: Note,
): ToolRun {
  const toolName = first(attributes, TOOL_NAME) ?? name?.replace(/^execute_tool /, "");
  return {
    call: callOf({ id: first(attributes, CALL_ID), name: toolName, input: first(attributes, ARGUMENTS) }, note),
    output: error || first(attributes, RESULT),
    failed: error !== undefined,
  };
}

export function toolsIn(attributes: Attributes, note: Note): Conversation["tools"] {
  return [
    first(attributes, ["gen_ai.tool.definitions", "ai.prompt.tools"]),
    listAt(attributes, "llm.tools").map((tool) => tool["tool.json_schema"] ?? null),
    listAt(attributes, "llm.request.functions"),
  ].flatMap((tools) => readToolSchemas(tools, note));
}

function modelCallIn(attributes: Attributes, isModel: boolean, note: Note): ModelCall {
  const flattened = (...prefixes: string[]): Json[] | undefined =>
    prefixes.map((prefix) => listAt(attributes, prefix).map(unflattenMessage)).find((list) => list.length > 0);
  const input =
    first(attributes, ["gen_ai.input.messages", "ai.prompt.messages"]) ??
    flattened("llm.input_messages", "gen_ai.prompt") ??
    first(attributes, ["gcp.vertex.agent.llm_request", "gen_ai.prompt", ...(isModel ? ["input.value"] : [])]);
  const output =
    attributes["gen_ai.output.messages"] ??
    flattened("llm.output_messages", "gen_ai.completion") ??
    first(attributes, ["gcp.vertex.agent.llm_response", "gen_ai.completion", ...(isModel ? ["output.value"] : [])]) ??
    [attributes["ai.response.text"] ?? [], unpack(attributes["ai.response.toolCalls"], note) ?? []].flat();
  const request = readRequest(input, note);
  return {
    input: [...readMessages(attributes["gen_ai.system_instructions"], "system", note), ...request.turns],
    output: readResponse(output, note).turns,
    tools: [...toolsIn(attributes, note), ...request.tools],
    model: textOf(first(attributes, MODEL)) ?? request.model,
  };
}

function unflattenMessage(flat: Attributes): Json {
  const message = withoutPrefix(flat, /^message\./);
  const parts = listAt(message, "contents").map((part) => withoutPrefix(part, /^message_content\./));
  const calls = listAt(message, "tool_calls").map((call) => withoutPrefix(call, /^(tool_call\.)?(function\.)?/));
  return { ...message, content: message.content ?? (parts.length > 0 ? parts : null), tool_calls: calls };
}

/** `a.0.x` and `a.1.x` give two objects with the key `x`. */
function listAt(attributes: Attributes, prefix: string): Attributes[] {
  const items = new Map<number, [string, Json][]>();
  for (const [key, value] of Object.entries(attributes)) {
    const [, index, rest] = (key.startsWith(`${prefix}.`) && /^(\d+)\.(.+)$/.exec(key.slice(prefix.length + 1))) || [];
    if (rest !== undefined) items.set(Number(index), [...(items.get(Number(index)) ?? []), [rest, value]]);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, entries]) => Object.fromEntries(entries));
}

function withoutPrefix(attributes: Attributes, prefix: RegExp): Attributes {
  return Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key.replace(prefix, ""), value]));
}

function first(attributes: Attributes, keys: string[]): Json | undefined {
  return keys.map((key) => attributes[key]).find((value) => value !== undefined && value !== null);
}
