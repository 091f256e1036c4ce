import type { Json, JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import { isBareText, readMessages, readRequest, readResponse } from "./messages.js";
import { isFinishForCall, showsCall } from "./signs.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Conversation, ModelCall, Span, ToolRun, Turn } from "./trace.js";
import { callOf, expectingCall, textOf } from "./turns.js";

/** The flat keys of a span, by the conventions of GenAI, OpenInference, OpenLLMetry, Google's ADK and the AI SDK. */
export type Attributes = JsonObject;

const TOOL_NAME = ["gen_ai.tool.name", "tool.name", "ai.toolCall.name"];
const CALL_ID = ["gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"];
const ARGUMENTS = [
  "gen_ai.tool.call.arguments",
  "ai.toolCall.args",
  "gcp.vertex.agent.tool_call_args",
  "input.value",
  "tool_arguments",
  "traceloop.entity.input",
];
const RESULT = [
  "gen_ai.tool.call.result",
  "ai.toolCall.result",
  "gcp.vertex.agent.tool_response",
  "output.value",
  "tool_response",
  "traceloop.entity.output",
];
const MODEL = ["gen_ai.request.model", "llm.model_name", "gen_ai.response.model", "ai.model.id"];

const OPERATION = ["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind", "langsmith.span.kind"];
const AGENT_KEY = /^(llm|gen_ai|ai|tool|openinference|traceloop|gcp\.vertex\.agent|input|output)\./;

interface SpanFacts {
  name?: string;
  /** Its status message, if it failed. */
  error?: string;
  /** How many attributes the tracer dropped, as it does beyond its limit. */
  dropped?: number;
}

type SpanContent = Pick<Span, "modelCall" | "toolRun" | "query" | "gap" | "step" | "calledTools">;

/** What a span says of a tool, a model or an agent. */
export function readAttributes(attributes: Attributes, facts: SpanFacts, note: Note): SpanContent {
  const { dropped = 0 } = facts;
  if (dropped === 0 || !Object.keys(attributes).some((key) => AGENT_KEY.test(key)))
    return contentOf(attributes, facts, note);
  return {
    ...contentOf(withoutCutCalls(attributes), facts, note),
    gap: `a span is cut off: the tracer dropped ${dropped} of its attributes`,
  };
}

function contentOf(attributes: Attributes, facts: SpanFacts, note: Note): SpanContent {
  // ADK adds a span for all the calls of a turn together, beside their own.
  if (attributes["gen_ai.tool.name"] === "(merged tools)") return { calledTools: [""] };
  // The GenAI conventions name a tool's span so, and it may have no attribute that says it again.
  const isNamedAsTool = facts.name?.startsWith("execute_tool ") && first(attributes, OPERATION) === undefined;
  if (isNamedAsTool || isToolSpan(attributes)) return { toolRun: toolRunIn(attributes, facts, note) };
  const kind = textOf(first(attributes, OPERATION));
  const modelCall = modelCallIn(attributes, kind === "LLM", note);
  if (modelCall.input.length + modelCall.output.length > 0) return { modelCall };
  return {
    ...(kind === "AGENT" || kind === "CHAIN" ? { query: queryIn(attributes["input.value"]) } : {}),
    ...otherSpan(facts.name, first(attributes, RESULT), note),
  };
}

/** A span that states no kind is a tool's if it names one. */
export function isToolSpan(attributes: Attributes): boolean {
  const kind = textOf(first(attributes, OPERATION));
  if (kind === undefined) return first(attributes, TOOL_NAME) !== undefined;
  return /^(execute_)?tool$/i.test(kind) || "ai.toolCall.name" in attributes;
}

/** What a span that is neither a model's nor a tool's may still show of a call. */
export function otherSpan(name: string | undefined, output: Json | undefined, note: Note): SpanContent {
  const holdsCall = showsCall(unpack(output, note));
  return {
    ...(name !== undefined && { step: { name, output: output ?? null } }),
    ...(holdsCall && { calledTools: [""] }),
  };
}

/** A response, marked if the span's finish reason is a call that it does not hold. */
export function withFinishReason(output: Turn[], attributes: Attributes): Turn[] {
  const isCalling = Object.entries(attributes).some(([key, value]) => isFinishForCall(key, value));
  return isCalling ? expectingCall(output) : output;
}

/** A flattened call whose arguments were dropped would be read as a call with none. */
function withoutCutCalls(attributes: Attributes): Attributes {
  const callOfKey = (key: string): string | undefined => /^.*\.tool_calls\.\d+\./.exec(key)?.[0];
  const whole = new Set(Object.keys(attributes).flatMap((key) => (key.endsWith(".arguments") ? callOfKey(key) : [])));
  return Object.fromEntries(Object.entries(attributes).filter(([key]) => !callOfKey(key) || whole.has(callOfKey(key))));
}

/** An agent's input is anything that its author chose, so it is taken as text. */
export function queryIn(input: Json | undefined): string | undefined {
  return typeof input === "object" && input !== null ? JSON.stringify(input) : textOf(input);
}

export function toolRunIn(attributes: Attributes, { name, error }: SpanFacts, note: Note): ToolRun {
  const toolName = first(attributes, [...TOOL_NAME, "traceloop.entity.name"]) ?? name?.replace(/^execute_tool /, "");
  const input = first(attributes, ARGUMENTS);
  return {
    call: callOf({ id: first(attributes, CALL_ID), name: toolName, input }, note),
    lacksArguments: input === undefined,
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

export function modelCallIn(attributes: Attributes, isModel: boolean, note: Note): ModelCall {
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
    output: withFinishReason(readResponse(output, note).turns, attributes),
    isBareText: isBareText(input, note),
    tools: [...toolsIn(attributes, note), ...request.tools],
    model: textOf(first(attributes, MODEL)) ?? request.model,
  };
}

function unflattenMessage(flat: Attributes): Json {
  const message = withoutPrefix(flat, /^message\./);
  const parts = listAt(message, "contents").map((part) => withoutPrefix(part, /^message_content\./));
  const calls = listAt(message, "tool_calls").map((call) => withoutPrefix(call, /^(tool_call\.)?(function\.)?/));
  const older = {
    name: message.function_call_name ?? message["function_call.name"] ?? null,
    arguments: message.function_call_arguments_json ?? message["function_call.arguments"] ?? null,
  };
  if (calls.length === 0 && older.name !== null) calls.push(older);
  const rest = Object.entries(message).filter(([key]) => !/^(contents|tool_calls)\./.test(key));
  return {
    ...Object.fromEntries(rest),
    content: message.content ?? (parts.length > 0 ? parts : null),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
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
