import type { ChatRequest, ModelSettings } from "../../pipeline/models/chat.js";
import { modelEndpoint } from "../../pipeline/models/model-endpoint.js";
import { resolveModel } from "../../pipeline/models/resolve-model.js";
import { type Answer, providerServer } from "../support/provider-server.js";

export const KEY = "sk-test-0123456789";
export const PROVIDER_NAMES = ["openai", "azure", "anthropic", "gemini", "ollama", "openrouter", "compatible"];
/** One for each SDK. */
export const SDK_NAMES = ["openai", "anthropic", "gemini"];
export const HELLO: ChatRequest = { messages: [{ role: "user", content: "Hello" }] };

const KEYS = {
  OPENAI_API_KEY: KEY,
  AZURE_OPENAI_API_KEY: KEY,
  ANTHROPIC_API_KEY: KEY,
  GEMINI_API_KEY: KEY,
  OPENROUTER_API_KEY: KEY,
};

const BASE_PATHS: Record<string, string> = {
  azure: "",
  anthropic: "",
  gemini: "",
  bedrock: "",
  vertex: "/v1/projects/p/locations/global",
};

export function endpointOf(settings: ModelSettings, env: NodeJS.ProcessEnv = {}) {
  return modelEndpoint(resolveModel(settings, { env, place: "judges[0]" }), { env, place: "judges[0]" });
}

/** The model `m` of a provider, at a loopback server that gives these answers in turn and then repeats the last. */
export async function served(provider: string, answers: Answer | Answer[], settings: Partial<ModelSettings> = {}) {
  const list = [answers].flat();
  const server = await providerServer((_, index) => list[Math.min(index, list.length - 1)]);
  const baseUrl = server.url + (BASE_PATHS[provider] ?? "/v1");
  const endpoint = endpointOf({ model: `${provider}:m`, baseUrl, ...settings }, { ...process.env, ...KEYS });
  const send = (request = HELLO, signal = new AbortController().signal) => endpoint.send(request, signal);
  const bodySent = async (request = HELLO) => {
    await send(request);
    return server.requests.at(-1)?.body;
  };
  return { server, endpoint, send, bodySent };
}

export const WITH_TOOLS: ChatRequest = {
  ...HELLO,
  tools: [
    {
      name: "sky.look",
      description: "The sky.",
      parameters: { type: "object", properties: { city: { type: "string" } } },
    },
  ],
};

/** Answers the calls of a model's first reply, as an agent would, and gives the body of the request that follows. */
export async function secondTurn({ send, bodySent }: Awaited<ReturnType<typeof served>>) {
  const { text, thinkingState, calls: made = [] } = await send(WITH_TOOLS);
  const calls = made.map(({ id = "", name, arguments: values }) => ({
    id,
    name,
    arguments: typeof values === "string" ? JSON.parse(values) : values,
  }));
  const results = calls.map(({ id }) => ({ role: "tool" as const, content: "clear", callId: id }));
  const turn = { role: "assistant" as const, content: text, calls, thinkingState };
  return bodySent({ ...WITH_TOOLS, messages: [...HELLO.messages, turn, ...results] });
}
