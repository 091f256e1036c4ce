import { tryParseExact } from "../../formats/exact-json.js";
import { isJsonObject } from "../../records/json.js";
import { withBareIntegers } from "../../records/long-integers.js";
import type { Fetch } from "../batch/api.js";
import { type HttpAnswer, httpExchange } from "../http.js";
import type { Access, Post } from "./provider.js";

/** An exchange that gave no reply: the server's answer if there was one, or else the network's error. */
export class ExchangeFault extends Error {
  readonly answer: HttpAnswer | undefined;
  readonly networkError: unknown;

  // The SDKs drop an error whose message or cause mentions a timeout, so neither says anything.
  constructor({ answer, networkError }: { answer?: HttpAnswer; networkError?: unknown }) {
    super("The server gave no reply");
    this.answer = answer;
    this.networkError = networkError;
  }
}

/**
 * The fetch of every SDK. It passes on only a whole JSON object with no error in it, and throws the rest:
 * each SDK loses a different part of a failure, such as its headers or the error inside a 200.
 * An SDK would also round an integer above 2^53, on its way in or out.
 */
export async function sdkFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const answer = await httpExchange(String(url), {
    method: init.method ?? "GET",
    headers: Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers)),
    body: typeof init.body === "string" ? withBareIntegers(init.body) : undefined,
    signal: init.signal ?? undefined,
  }).catch((networkError) => {
    throw new ExchangeFault({ networkError });
  });
  const body = tryParseExact(answer.text);
  if (answer.status >= 300 || !isJsonObject(body) || body.error) throw new ExchangeFault({ answer });
  // The SDKs only ask for the JSON, which is parsed already. A real body would take it through a web stream.
  const response = new Response(null, { headers: { "content-type": "application/json" } });
  return Object.assign(response, { json: async () => body, text: async () => answer.text });
}

/** Posts a body as it is, with the key as a bearer token if there is one. */
export function postJson(url: string, { key }: Access, fetch: Fetch): Post {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  return async (body, signal) =>
    (await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

/** For the OpenAI and Anthropic clients. Their caller owns retries and time, and their debug logs would hold prompts. */
export const CLIENT_OPTIONS: { maxRetries: number; timeout: number; logLevel: "off" } = {
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: "off",
};

/** Those two SDKs add the headers in a variable to any request, to any host. A null header cancels one. */
export function cancelHeaders(variable: string): Record<string, null> {
  const lines = (process.env[variable] ?? "").split("\n").filter((line) => line.includes(":"));
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf(":")).trim(), null]));
}
