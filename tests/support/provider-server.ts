import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Protocol = "openai" | "anthropic" | "gemini";

export interface ServerRequest {
  protocol: Protocol;
  /** With its query string. */
  path: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into three providers' request bodies
  body: any;
  /** The body as it arrived. */
  text: string;
  /** The text of every message, the system's included, joined by newlines. */
  prompt: string;
}

export interface Completion {
  text?: string;
  reasoning?: string;
  calls?: { id?: string; name: string; arguments: object | string }[];
  /** `stop`, `length` and `content_filter` are put in the protocol's words. Any other reason is sent as it is. */
  finish?: string;
  /** Totals, as in our own `Usage`. By default a token is four characters; null sends no usage. */
  usage?: { input?: number; output?: number; cacheRead?: number; cacheWrite?: number; reasoning?: number } | null;
}

export type Answer =
  | string
  | Completion
  /** A body that is not a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** Sends the headers and the start of a body, then nothing. */
  | { stall: true }
  /** Sends the headers and the start of a body, then drops the connection. */
  | { cut: true };

/** A loopback server that speaks the OpenAI, Anthropic and Gemini protocols. It closes when the test ends. */
export async function providerServer(answer: (request: ServerRequest, index: number) => Answer | Promise<Answer>) {
  const requests: ServerRequest[] = [];
  const faults: unknown[] = [];
  const server = createServer(async (incoming, response) => {
    const text = await readText(incoming).catch(() => undefined);
    if (text === undefined) return;
    try {
      const path = incoming.url ?? "";
      const body = text ? JSON.parse(text) : {};
      const request = {
        protocol: protocolOf(path),
        path,
        headers: incoming.headers,
        body,
        text,
        prompt: promptOf(body),
      };
      respond(response, request, await answer(request, requests.push(request) - 1));
    } catch (fault) {
      faults.push(fault);
      response.writeHead(401).end(`The test's answer threw: ${fault}`);
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  onTestFinished(async () => {
    await close();
    if (faults.length > 0) throw faults[0];
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

function protocolOf(path: string): Protocol {
  if (path.includes(":generateContent")) return "gemini";
  return /\/messages(\?|$)/.test(path) ? "anthropic" : "openai";
}

function promptOf(body: Record<string, unknown>) {
  const texts = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (Array.isArray(value)) return value.flatMap(texts);
    if (typeof value !== "object" || value === null) return [];
    const { content, parts, text } = value as Record<string, unknown>;
    return texts([content, parts, text]);
  };
  return texts([body.system, body.systemInstruction, body.messages, body.contents]).join("\n");
}

function respond(response: ServerResponse, request: ServerRequest, given: Answer) {
  const answer = typeof given === "string" ? { text: given } : given;
  const json = { "content-type": "application/json" };
  if ("stall" in answer || "cut" in answer) {
    response.writeHead(200, json).write('{"id":', () => "cut" in answer && response.destroy());
  } else if ("status" in answer) {
    const { status, body = { error: { message: `Status ${status}` } }, headers } = answer;
    response.writeHead(status, { ...(typeof body === "string" ? { "content-type": "text/html" } : json), ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  } else {
    response.writeHead(200, json).end(JSON.stringify(BODIES[request.protocol](withDefaults(answer, request))));
  }
}

function withDefaults(
  { text = "", reasoning, calls = [], finish = "stop", usage }: Completion,
  request: ServerRequest,
) {
  const counts = { input: Math.ceil(request.prompt.length / 4), output: Math.ceil(text.length / 4) };
  return {
    model: request.body.model,
    text,
    reasoning,
    calls: calls.map((call, index) => ({ id: `call_${index}`, ...call })),
    finish,
    usage: usage === null ? undefined : { ...counts, ...usage },
  };
}

const asObject = (value: object | string) => (typeof value === "string" ? JSON.parse(value) : value);
const asText = (value: object | string) => (typeof value === "string" ? value : JSON.stringify(value));

const BODIES: Record<Protocol, (completion: ReturnType<typeof withDefaults>) => object> = {
  openai: ({ model, text, reasoning, calls, finish, usage }) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 0,
    model,
    choices: [
      {
        index: 0,
        finish_reason: finish === "stop" && calls.length > 0 ? "tool_calls" : finish,
        message: {
          role: "assistant",
          content: text === "" && calls.length > 0 ? null : text,
          reasoning_content: reasoning,
          tool_calls: calls.length
            ? calls.map(({ id, name, arguments: args }) => ({
                id,
                type: "function",
                function: { name, arguments: asText(args) },
              }))
            : undefined,
        },
      },
    ],
    usage: usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
      completion_tokens_details: { reasoning_tokens: usage.reasoning },
    },
  }),
  anthropic: ({ model, text, reasoning, calls, finish, usage }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: "signed" }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, arguments: args }) => ({ type: "tool_use", id, name, input: asObject(args) })),
    ],
    stop_reason:
      { stop: calls.length ? "tool_use" : "end_turn", length: "max_tokens", content_filter: "refusal" }[finish] ??
      finish,
    usage: usage && {
      input_tokens: usage.input - (usage.cacheRead ?? 0) - (usage.cacheWrite ?? 0),
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
      output_tokens: usage.output,
      output_tokens_details: { thinking_tokens: usage.reasoning },
    },
  }),
  gemini: ({ text, reasoning, calls, finish, usage }) => ({
    candidates: [
      {
        finishReason: { stop: "STOP", length: "MAX_TOKENS", content_filter: "SAFETY" }[finish] ?? finish,
        content: {
          role: "model",
          parts: [
            ...(reasoning ? [{ text: reasoning, thought: true }] : []),
            ...(text ? [{ text }] : []),
            ...calls.map(({ id, name, arguments: args }, index) => ({
              functionCall: { id, name, args: asObject(args) },
              thoughtSignature: reasoning && index === 0 ? "signed" : undefined,
            })),
          ],
        },
      },
    ],
    usageMetadata: usage && {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cacheRead,
      candidatesTokenCount: usage.output - (usage.reasoning ?? 0),
      thoughtsTokenCount: usage.reasoning,
    },
  }),
};
