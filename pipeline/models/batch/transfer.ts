import { Readable } from "node:stream";
import type { ReadableStream as WebStream } from "node:stream/web";
import { CallError } from "../endpoint.js";
import { httpStream } from "../http.js";
import { textOf } from "../providers/fields.js";
import { ExchangeFault } from "../providers/sdk-options.js";
import type { Fetch } from "./api.js";

/**
 * The SDKs' fetch for batches. Bodies stream both ways, so the timeout is on silence and not on the whole exchange.
 * The signal aborts only GET requests: after an aborted creation we would not know whether there is a job.
 */
export function batchFetch(timeoutSeconds: number, signal?: AbortSignal): Fetch {
  return async (url, { method = "GET", headers: sentHeaders, body: sent } = {}) => {
    const length = sent instanceof Blob && { "content-length": String(sent.size) };
    try {
      const { statusCode, headers, body } = await httpStream(String(url), {
        method,
        headers: { ...Object.fromEntries(new Headers(sentHeaders)), ...length },
        body: streamOf(sent),
        signal: method === "GET" ? signal : undefined,
        headersTimeout: Math.ceil(timeoutSeconds * 1000),
        bodyTimeout: Math.ceil(timeoutSeconds * 1000),
      });
      if (statusCode >= 300)
        throw new ExchangeFault({ answer: { status: statusCode, headers, text: await body.text() } });
      const named = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
      return new Response(withFaults(body), { headers: named });
    } catch (error) {
      throw error instanceof ExchangeFault ? error : new ExchangeFault({ networkError: error });
    }
  };
}

function streamOf(body: RequestInit["body"]): string | Readable | undefined {
  if (typeof body === "string" || !body) return body ?? undefined;
  return Readable.fromWeb((body instanceof Blob ? body.stream() : body) as WebStream);
}

async function* withFaults(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  try {
    yield* body;
  } catch (networkError) {
    throw new ExchangeFault({ networkError });
  }
}

/** Splits at line feeds alone, as JSON text may hold the other characters that some readers take for line ends. */
export async function* linesOf({ body }: Response): AsyncIterable<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const bytes of body ?? []) {
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield unfinished;
}

/** A field that every such answer has. Without it, the answer came from something else, such as a sign-in page. */
export function required(value: unknown, field: string): string {
  const text = textOf(value);
  if (text) return text;
  throw new CallError(`the server's answer has no "${field}". Check the base URL.`, { action: "retry", status: 200 });
}
