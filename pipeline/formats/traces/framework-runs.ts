import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import { readAttributes } from "./attributes.js";
import type { Span } from "./trace.js";
import { objectOf, objectsIn, textOf } from "./turns.js";

/** A run of LangSmith or a span of MLflow. Both keep what a function took and gave, often as LangChain's objects. */
export interface FrameworkRun {
  kind: "model" | "tool" | "other";
  name?: string;
  input: Json;
  output: Json;
  error?: string;
  model?: Json;
  tools?: Json;
  callId?: Json;
}

const MESSAGE_CLASS = /^(system|human|ai|tool|function)Message(Chunk)?$/i;

export function readFrameworkRun(run: FrameworkRun, note: Note): Omit<Span, "start" | "end"> {
  const { kind, name, error } = run;
  if (kind === "tool") {
    const result = objectOf(plainMessage(run.output));
    const isMessage = "tool_call_id" in result;
    // A LangChain tool may be handed the whole call, and then gives a whole message.
    const call = objectOf(run.input).type === "tool_call" ? objectOf(run.input) : {};
    const attributes = {
      "openinference.span.kind": "TOOL",
      "tool_call.id": run.callId ?? result.tool_call_id ?? call.id ?? null,
      "input.value": call.args ?? run.input,
      "output.value": isMessage ? (result.content ?? null) : run.output,
    };
    return readAttributes(attributes, { name, error: isMessage && result.status === "error" ? "" : error }, note);
  }
  if (kind === "model") {
    const attributes = {
      "openinference.span.kind": "LLM",
      "llm.model_name": run.model ?? null,
      "gen_ai.tool.definitions": run.tools ?? null,
      "input.value": requestOf(run.input),
      "output.value": responseOf(run.output),
    };
    return readAttributes(attributes, { name, error }, note);
  }
  const attributes = { "openinference.span.kind": "CHAIN", "input.value": run.input, "output.value": run.output };
  // A graph's state lists the calls that were made, and an export may lack the runs that made them.
  const calledTools = messagesIn(objectOf(run.output).messages)
    .flatMap((message) => objectsIn(objectOf(message).tool_calls))
    .map((call) => textOf(call.name ?? objectOf(call.function).name) ?? "");
  return { ...readAttributes(attributes, { name, error }, note), ...(calledTools.length > 0 && { calledTools }) };
}

function requestOf(input: Json): Json {
  if (!isJsonObject(input)) return messagesIn(input);
  const messages = input.messages ?? input.prompts;
  return messages === undefined ? input : { ...input, messages: messagesIn(messages) };
}

function responseOf(output: Json): Json {
  const { generations } = objectOf(output);
  if (generations === undefined) return plainMessage(output);
  const [{ message, text = null, generation_info = null } = {}] = objectsIn([generations].flat(2));
  return [{ ...(message ? objectOf(plainMessage(message)) : { role: "assistant", content: text }), generation_info }];
}

/** LangChain gives a model a batch of conversations, and records a run for each. */
function messagesIn(batch: Json | undefined): Json[] {
  return [batch ?? []].flat(2).map(plainMessage);
}

/** LangChain writes a message as its fields, or as its class with the fields under `kwargs` or `data`. */
function plainMessage(message: Json): Json {
  if (!isJsonObject(message)) return message;
  const isSerialized = "lc" in message && Array.isArray(message.id);
  const isWrapped = "type" in message && "content" in objectOf(message.data);
  const fields: JsonObject = isSerialized ? objectOf(message.kwargs) : isWrapped ? objectOf(message.data) : message;
  const className = textOf(isSerialized ? (message.id as Json[]).at(-1) : message.type) ?? "";
  const type = MESSAGE_CLASS.exec(className)?.[1]?.toLowerCase() ?? fields.type ?? message.type;
  return type === undefined ? fields : { ...fields, type };
}
