import { isJsonObject, type JsonObject } from "../../records/json.js";
import { withMarkedIntegers } from "../../records/long-integers.js";
import type { ChatRequest } from "../chat.js";
import { countOf, objectOf } from "./fields.js";
import type { Provider, Target } from "./provider.js";

/** The JSON that the server gets, once `withBareIntegers` has been over its text. */
export function requestBody(provider: Provider, target: Target, request: ChatRequest): JsonObject {
  const tools = request.tools?.length ? request.tools : undefined;
  const responseSchema = target.structuredOutput === false ? undefined : request.responseSchema;
  const messages = request.messages.map((message) =>
    message.calls ? { ...message, calls: withMarkedIntegers(message.calls, tools) } : message,
  );
  return merge(objectOf(provider.body({ ...request, messages, tools, responseSchema }, target)), target.extraBody);
}

/** A JSON merge patch (RFC 7396): objects merge, null removes, and anything else replaces. */
function merge(body: JsonObject, patch: JsonObject = {}): JsonObject {
  const merged = new Map(Object.entries(body).filter(([, value]) => value !== undefined));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isJsonObject(value) ? merge(objectOf(merged.get(key)), value) : value);
  }
  return Object.fromEntries(merged);
}

/** The most output tokens that one call can be billed for. It is read from the body, which `extraBody` may change. */
export function outputCap(provider: Provider, target: Target): number {
  const body = requestBody(provider, target, { messages: [] });
  const config = objectOf(body.generationConfig);
  const caps = [body.max_tokens, body.max_completion_tokens, config.maxOutputTokens].filter((cap) => cap !== undefined);
  if (caps.length === 0) return Infinity;
  return Math.max(...caps.map((cap) => countOf(cap) || Infinity)) * (countOf(body.n ?? config.candidateCount) || 1);
}
