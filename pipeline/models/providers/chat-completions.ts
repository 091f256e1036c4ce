import type { ClientOptions, OpenAI } from "openai";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import { withBareIntegers } from "../../records/long-integers.js";
import type { NativeCall, Reply, Usage } from "../../records/reply.js";
import type { ChatMessage, ChatRequest, Thinking } from "../chat.js";
import { isStrict, parametersOf } from "./body.js";
import { INVALID_CALL } from "./error-rules.js";
import { countOf, endingOf, type FinishReasons, joinTexts, notAReply, objectOf, objectsOf, textOf } from "./fields.js";
import type { Post, Provider, Target } from "./provider.js";
import { PLAIN_CALL_ID, PLAIN_TOOL_NAME } from "./safe-names.js";
import { CLIENT_OPTIONS, cancelHeaders, ExchangeFault } from "./sdk-options.js";

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

const REASONS: FinishReasons = {
  complete: ["stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence"],
  truncated: ["length", "model_length"],
  refused: ["content_filter"],
};

/** Servers name it differently, and each gets back the fields that it sent. */
const THINKING_FIELDS = ["reasoning", "reasoning_content", "reasoning_details", "thinking_blocks", "extra_content"];
/** Where Gemini's signature comes on a call: from Google, from LiteLLM and from other gateways. */
const SIGNATURE_FIELDS = ["extra_content", "provider_specific_fields", "thought_signature"];

/** What the providers that speak OpenAI's chat protocol have in common. */
export const CHAT_COMPLETIONS: Pick<
  Provider,
  "efforts" | "toolName" | "speaksChatCompletions" | "url" | "connect" | "read"
> = {
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  toolName: PLAIN_TOOL_NAME,
  speaksChatCompletions: true,
  url: (target) => target.baseUrl + pathOf(target),
  connect: (target, { key }, fetch) => connectOpenAi({ ...isolatedOptions(target.baseUrl, key), fetch }, target),
  read: readCompletion,
};

/** Client options that leave the SDK nothing to take from the environment. */
export function isolatedOptions(
  baseURL: string,
  key: string | undefined,
): Omit<ClientOptions, "provider"> & { apiKey: string } {
  return {
    ...CLIENT_OPTIONS,
    baseURL,
    // The SDK insists on a key. The null header keeps this one from being sent.
    apiKey: key ?? "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: { ...cancelHeaders("OPENAI_CUSTOM_HEADERS"), Authorization: key ? `Bearer ${key}` : null },
  };
}

export function pathOf({ api }: Pick<Target, "api">): "/responses" | "/chat/completions" {
  return api === "responses" ? "/responses" : "/chat/completions";
}

export async function connectOpenAi(options: ClientOptions, target: Target): Promise<Post> {
  const { OpenAI } = await import("openai");
  return postWith(new OpenAI(options), target);
}

export function postWith(client: OpenAI, target: Target): Post {
  return (body, signal) => client.post(pathOf(target), { body, signal });
}

/** All of the body but the output cap and thinking, which each provider spells in its own way. */
export function chatBody(
  { messages, tools, responseSchema, responseFormat }: ChatRequest,
  { model, temperature }: Target,
): Body {
  return {
    model,
    messages: messages.map(chatMessage),
    temperature,
    tools: tools?.map((tool) => ({
      type: "function",
      function: { name: tool.name, description: tool.description, parameters: parametersOf(tool) },
    })),
    response_format:
      (responseFormat as Body["response_format"]) ??
      (responseSchema && {
        type: "json_schema",
        json_schema: { name: "reply", strict: isStrict(responseSchema), schema: responseSchema },
      }),
  };
}

export function effortOf(thinking: Thinking | undefined): Thinking | undefined {
  if (typeof thinking !== "boolean") return thinking;
  return thinking ? "medium" : "none";
}

function chatMessage(message: ChatMessage): OpenAI.ChatCompletionMessageParam {
  const { role, content, calls, callId = "", thinkingState } = message;
  if (role === "tool") return { role, content, tool_call_id: callId };
  if (role !== "assistant" || !calls?.length) return { role, content };
  const { signatures, ...thoughts } = thinkingState ?? {};
  return {
    ...thoughts,
    role,
    content: content || null,
    tool_calls: calls.map(({ id, name, arguments: values }, index) => ({
      ...objectsOf(signatures)[index],
      id,
      type: "function",
      function: { name, arguments: withBareIntegers(JSON.stringify(values)) },
    })),
  };
}

export function readCompletion(response: unknown): Reply {
  const { choices, usage: counts } = objectOf(response);
  const usage = isJsonObject(counts) ? readUsage(counts) : undefined;
  const [choice] = objectsOf(choices);
  if (!choice) throw notAReply("choices");
  // OpenRouter passes on the finish reason of the model's own provider.
  const nativeReason = textOf(choice.native_finish_reason) ?? "";
  if (INVALID_CALL.test(nativeReason)) return { ending: "error", detail: nativeReason, text: "", usage };
  // OpenRouter reports here a failure that came after generation began.
  if (choice.error) throw new ExchangeFault({ answer: { status: 200, headers: {}, text: JSON.stringify(choice) } });
  const message = objectOf(choice.message);
  if (!choice.message && choice.finish_reason === "stop") throw notAReply("message");
  const refusal = textOf(message.refusal);
  const calls = objectsOf(message.tool_calls).map(readCall);
  return {
    ...(refusal ? { ending: "refused", detail: refusal } : endingOf(choice.finish_reason, REASONS)),
    text: textOf(message.content) ?? joinTexts(objectsOf(message.content).filter(({ type }) => type === "text")),
    reasoning: textOf(message.reasoning) ?? textOf(message.reasoning_content),
    calls: calls.length > 0 ? calls : undefined,
    thinkingState: calls.length > 0 ? stateOf(message) : undefined,
    usage,
  };
}

/** What must go back with a message's calls. Any state, even an empty one, keeps their ids as they came. */
function stateOf(message: JsonObject): JsonObject | undefined {
  const calls = objectsOf(message.tool_calls);
  const signatures = calls.map((call) => fieldsOf(call, SIGNATURE_FIELDS));
  const isSigned = signatures.some((fields) => Object.keys(fields).length > 0);
  const state = { ...fieldsOf(message, THINKING_FIELDS), ...(isSigned && { signatures }) };
  const hasOwnIds = calls.some(({ id }) => textOf(id) && !PLAIN_CALL_ID.test(String(id)));
  return hasOwnIds || Object.keys(state).length > 0 ? state : undefined;
}

function fieldsOf(object: JsonObject, names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([name, value]) => value && names.includes(name)));
}

function readCall(call: JsonObject): NativeCall {
  const { name, arguments: values } = objectOf(call.function);
  return { id: textOf(call.id), name: textOf(name) ?? "", arguments: textOf(values) ?? objectOf(values) };
}

function readUsage(counts: JsonObject): Usage {
  const cache = objectOf(counts.prompt_tokens_details);
  const [input, output, total] = [counts.prompt_tokens, counts.completion_tokens, counts.total_tokens].map(countOf);
  return {
    input,
    cacheRead: countOf(cache.cached_tokens),
    cacheWrite: countOf(cache.cache_write_tokens),
    // Some servers count reasoning in the total alone, and bill for it all the same.
    output: input === undefined || output === undefined ? output : Math.max(output, (total ?? 0) - input),
    reasoning: countOf(objectOf(counts.completion_tokens_details).reasoning_tokens),
  };
}
