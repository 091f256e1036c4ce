import { createHash } from "node:crypto";
import type { ClientOptions } from "openai";
import { openAiBatches } from "../batch/openai-batches.js";
import { CACHE_MARKS, markedParts } from "../cache-marks.js";
import type { ChatRequest } from "../chat.js";
import { CHAT_COMPLETIONS, chatBody, connectChat, effortOf, isolatedOptions } from "./chat-completions.js";
import { type Access, HOSTED, type Provider, type Target } from "./provider.js";

const STANDARD_URL = "https://api.openai.com/v1";

export const openai: Provider = {
  ...HOSTED,
  ...CHAT_COMPLETIONS,
  name: "openai",
  address: { variable: "OPENAI_BASE_URL", standard: STANDARD_URL },
  keyVariables: ["OPENAI_API_KEY"],
  priceList: "openai",
  batchApi: openAiBatches(50_000, clientOptions),
  body: (request, target) => withCacheMarks(openAiBody(request, target), request),
  connect: (target, access) => connectChat(clientOptions(target, access)),
};

export function openAiBody(request: ChatRequest, target: Target): ReturnType<typeof chatBody> {
  const settings: object = { max_completion_tokens: target.maxTokens, reasoning_effort: effortOf(target.thinking) };
  return { ...chatBody(request, target), ...settings };
}

function clientOptions({ baseUrl }: Target, { key, env }: Access): ClientOptions {
  const account = { organization: env.OPENAI_ORG_ID || null, project: env.OPENAI_PROJECT_ID || null };
  return { ...isolatedOptions(baseUrl, key), ...(baseUrl === STANDARD_URL && account) };
}

/** Tells OpenAI which part of the prompt other requests share. */
function withCacheMarks(body: ReturnType<typeof chatBody>, request: ChatRequest): object {
  if (!request[CACHE_MARKS]) return body;
  const keyed = { ...body, prompt_cache_key: cacheKeyOf(request) };
  if (!takesBreakpoints(body.model)) return keyed;
  const cut = markedParts(request);
  const messages = request.messages.map((message, index) => {
    const content = cut.get(message)?.map(({ text, isMarked }) => ({
      type: "text",
      text,
      ...(isMarked && { prompt_cache_breakpoint: { mode: "explicit" } }),
    }));
    return { ...body.messages[index], ...(content && { content }) };
  });
  // Otherwise OpenAI adds a breakpoint of its own, and bills a write of text that is never sent again.
  return { ...keyed, messages, prompt_cache_options: { mode: "explicit" } };
}

/** Requests with the same key are routed to the same cache. */
function cacheKeyOf({ messages, [CACHE_MARKS]: marks }: ChatRequest): string | undefined {
  const last = marks?.at(-1);
  if (!last) return undefined;
  const hash = createHash("sha256");
  for (const [index, { content }] of messages.slice(0, last.message + 1).entries()) {
    hash.update(index === last.message ? content.slice(0, last.length) : content);
  }
  return hash.digest("hex").slice(0, 32);
}

/** From GPT-5.6 on, a cache write costs extra and breakpoints are taken. */
function takesBreakpoints(model: string): boolean {
  const [, major = 0, minor = 0] = /^(?:ft:)?gpt-(\d)(?:\.(\d+))?(?!\d)/.exec(model) ?? [];
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6);
}
