import type { Reply } from "../../records/reply.js";
import type { ChatRequest } from "../chat.js";
import { CHAT_COMPLETIONS, chatBody, effortOf, readCompletion } from "./chat-completions.js";
import { LOCAL, type Provider } from "./provider.js";

const PORT = 11434;
/** No context is this small, so a lower count has another cause, such as a cache. */
const SMALLEST_CONTEXT = 1000;
/** Characters per token: more than is usual for prose and JSON, and more than they ever reach. */
const UNUSUAL_DENSITY = 4.4;
const IMPOSSIBLE_DENSITY = 7;

export const ollama: Provider = {
  ...LOCAL,
  ...CHAT_COMPLETIONS,
  name: "ollama",
  address: {
    variable: "OLLAMA_HOST",
    standard: `http://localhost:${PORT}/v1`,
    fromVariable: urlOfHost,
    tidy: (path) => path.replace(/(\/v1|\/api)?$/, "/v1"),
  },
  keyVariables: [],
  limits: { ...LOCAL.limits, concurrency: 2 },
  efforts: ["none", "low", "medium", "high", "max"],
  body: (request, target) => ({
    ...chatBody(request, target),
    max_tokens: target.maxTokens,
    reasoning_effort: effortOf(target.thinking),
  }),
  read(response, request): Reply {
    const reply = readCompletion(response);
    const { usage } = reply;
    if (!wasCut(request, usage?.input ?? 0)) return reply;
    const detail =
      `Ollama cut the prompt to ${usage?.input} tokens. ` +
      "Restart it with a larger OLLAMA_CONTEXT_LENGTH, and run again with --retry-failed.";
    return { ending: "too-long", detail, text: "", usage };
  },
};

/** OLLAMA_HOST is also where the server listens, so it may be as little as `0.0.0.0` or `:8080`. */
function urlOfHost(value: string): string {
  const host = value.replace(/^(https?:\/\/)?(0\.0\.0\.0|(?=:\d))/, "$1127.0.0.1");
  if (host.includes("://")) return host;
  return `http://${/:\d+(\/|$)/.test(host) ? host : host.replace(/\/|$/, `:${PORT}$&`)}`;
}

/** Ollama cuts a long prompt and reports no error. The only trace is a token count too low for the text. */
function wasCut({ messages }: ChatRequest, inputTokens: number): boolean {
  if (inputTokens < SMALLEST_CONTEXT) return false;
  // A run of spaces or dashes can be a single token.
  const characters = messages.reduce((sum, { content }) => sum + content.replace(/(.)\1{2,}/gs, "$1").length, 0);
  const fillsContext = [inputTokens, inputTokens + 1].some((count) => Number.isInteger(Math.log2(count)));
  return characters / inputTokens > (fillsContext ? UNUSUAL_DENSITY : IMPOSSIBLE_DENSITY);
}
