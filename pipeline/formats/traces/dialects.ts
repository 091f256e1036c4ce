import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { Turn } from "./trace.js";
import { callTurn, merged, objectOf, objectsIn, outputIn, resultTurn, textOf } from "./turns.js";

/** How one API writes a conversation down. Tracing tools mix them freely, so each is asked about every part. */
export interface Dialect {
  /** The call or the result in a part of a message. Undefined if the part is not one of this dialect's. */
  readPart(part: JsonObject, note: Note): Turn[] | undefined;
  readRequest?(body: JsonObject): { system?: Json; messages?: Json };
  /** The messages of a response body, if it is one of this dialect's. */
  readResponse?(body: JsonObject, note: Note): Json[] | undefined;
}

function firstChoice<Choice>(choices: Choice[], note: Note): Choice[] {
  if (choices.length > 1) note("Responses with several choices, of which the first is read");
  return choices.slice(0, 1);
}

/** Chat Completions, and the entries of `tool_calls` as LangChain and Inspect respell them. */
const openAiChat: Dialect = {
  readPart(part, note): Turn[] | undefined {
    const body = [part.function, part.custom].find(isJsonObject);
    if (body) return [callTurn({ id: part.id, name: body.name, input: body.arguments ?? body.input }, note)];
    if (typeof part.function !== "string") return undefined;
    return [callTurn({ id: part.id, name: part.function, input: part.arguments }, note)];
  },
  readRequest: ({ messages }) => ({ messages }),
  readResponse({ choices, message }, note): Json[] | undefined {
    if (Array.isArray(choices)) return firstChoice(objectsIn(choices), note).map((choice) => choice.message ?? null);
    // A lone choice, which is also the shape of Ollama's response.
    return isJsonObject(message) && "role" in message ? [message] : undefined;
  },
};

/** A response is a message, so it needs no reader of its own. */
const anthropic: Dialect = {
  readPart(block, note): Turn[] | undefined {
    const type = textOf(block.type) ?? "";
    if (type.endsWith("tool_use")) {
      return [callTurn({ id: block.id, name: block.name, input: block.input ?? block.arguments }, note)];
    }
    if (!type.endsWith("tool_result")) return undefined;
    return [resultTurn({ id: block.tool_use_id, output: outputIn(block), failed: block.is_error === true })];
  },
  readRequest: ({ system, messages }) => ({ system, messages }),
};

/** The tool with which Gemini runs code of its own. */
const CODE_TOOL = "code_execution";

/** The REST API writes camel case, and the Python library snake case. */
const gemini: Dialect = {
  readPart(part, note): Turn[] | undefined {
    const call = part.functionCall ?? part.function_call;
    if (isJsonObject(call)) return [callTurn({ id: call.id, name: call.name, input: call.args }, note)];
    const code = part.executableCode ?? part.executable_code;
    if (isJsonObject(code)) return [callTurn({ name: CODE_TOOL, input: code }, note)];
    const ran = part.codeExecutionResult ?? part.code_execution_result;
    if (isJsonObject(ran)) return [resultTurn({ name: CODE_TOOL, output: ran })];
    const result = part.functionResponse ?? part.function_response;
    if (!isJsonObject(result)) return undefined;
    const { error } = objectOf(result.response);
    return [
      resultTurn({ id: result.id, name: result.name, output: error || outputIn(result), failed: Boolean(error) }),
    ];
  },
  readRequest(body): { system?: Json; messages?: Json } {
    const { systemInstruction, system_instruction } = merged(objectOf(body.config), body);
    return { system: systemInstruction ?? system_instruction, messages: body.contents };
  },
  readResponse({ candidates, content }, note): Json[] | undefined {
    if (Array.isArray(candidates)) return firstChoice(objectsIn(candidates), note).map(({ content = null }) => content);
    return isJsonObject(content) && "parts" in content ? [content] : undefined;
  },
};

const openAiResponses: Dialect = {
  readPart(item, note): Turn[] | undefined {
    const type = textOf(item.type) ?? "";
    const id = item.call_id ?? item.id;
    if (type.endsWith("_call_output")) return [resultTurn({ id, output: outputIn(item) })];
    if (!type.endsWith("_call") || type === "tool_call") return undefined;
    // A tool that the provider runs, such as `web_search_call`, is named by its type and holds its own result.
    const input = item.arguments ?? item.input ?? item.action ?? item.queries ?? item.code;
    const call = callTurn({ id, name: item.name ?? type.replace(/_call$/, ""), input }, note);
    const output = item.error ?? item.output ?? item.results ?? item.outputs ?? null;
    return output === null ? [call] : [call, resultTurn({ id, output, failed: Boolean(item.error) })];
  },
  readRequest: ({ instructions, input }) => ({ system: instructions, messages: input }),
  readResponse: ({ output }) => (Array.isArray(output) ? output : undefined),
};

/** The message parts of OpenTelemetry's GenAI conventions. */
const genAi: Dialect = {
  readPart(part, note): Turn[] | undefined {
    const { type, id, name } = part;
    if (type === "tool_call") return [callTurn({ id, name, input: part.arguments ?? part.args ?? part.input }, note)];
    return type === "tool_call_response" ? [resultTurn({ id, name, output: outputIn(part) })] : undefined;
  },
};

/** Vercel's AI SDK, as it shows in spans. */
const aiSdk: Dialect = {
  readPart(part, note): Turn[] | undefined {
    const { toolCallId: id, toolName: name } = part;
    if (id === undefined || name === undefined) return undefined;
    if (part.type === "tool-error") return [resultTurn({ id, name, output: part.error, failed: true })];
    const { type, value = outputIn(part) } = objectOf(part.output);
    const result = resultTurn({ id, name, output: value, failed: textOf(type)?.startsWith("error") });
    if (part.type === "tool-result") return [result];
    const call = callTurn({ id, name, input: part.input ?? part.args }, note);
    return "output" in part || "result" in part ? [call, result] : [call];
  },
  readRequest: ({ system, prompt }) => ({ system, messages: prompt }),
};

/** Amazon Bedrock's Converse API. */
const bedrock: Dialect = {
  readPart({ toolUse: call, toolResult: result }, note): Turn[] | undefined {
    if (isJsonObject(call)) return [callTurn({ id: call.toolUseId, name: call.name, input: call.input }, note)];
    if (!isJsonObject(result)) return undefined;
    const blocks = objectsIn(result.content).map((block) => block.json ?? block.text ?? block);
    const output = blocks.length === 0 ? outputIn(result) : blocks.length === 1 ? blocks[0] : blocks;
    return [resultTurn({ id: result.toolUseId, output, failed: result.status === "error" })];
  },
  readResponse({ output }): Json[] | undefined {
    const { message } = objectOf(output);
    return isJsonObject(message) ? [message] : undefined;
  },
};

/** Of two dialects that read a part, the earlier is used. */
export const DIALECTS: Dialect[] = [openAiChat, anthropic, gemini, openAiResponses, genAi, aiSdk, bedrock];
