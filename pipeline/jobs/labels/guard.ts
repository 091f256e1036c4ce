import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { tryParseJson } from "../../records/json.js";

const LARGEST_BODY = 256 * 1024;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export const SAFE_HEADERS: Record<string, string> = {
  "content-security-policy": POLICY,
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  // The path holds the secret. Under "no-referrer", some browsers would leave out the Origin too.
  "referrer-policy": "strict-origin",
  "cache-control": "no-store",
};

/** A request that is turned away, with its HTTP status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/**
 * Any site that the annotator has open can send requests to loopback. The Host check stops one that points its own name
 * here, and the Origin check stops the rest. The port is not checked against ours, so that an SSH tunnel works.
 */
export function requireOwnPage({ headers: { host = "", origin }, method }: IncomingMessage): void {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) throw new Refusal(403, "This page is served to loopback only.");
  const isOwn = origin === undefined ? method === "GET" : origin === `http://${host}`;
  if (!isOwn) throw new Refusal(403, "Requests from other origins are refused.");
}

/** Every account on the machine can reach loopback, so each path starts with the secret. Gives the rest of it. */
export function pathAfterSecret({ url = "" }: IncomingMessage, secret: string): string {
  const prefix = Buffer.from(`/${secret}/`);
  const given = Buffer.from(url).subarray(0, prefix.length);
  if (given.length === prefix.length && timingSafeEqual(given, prefix)) return url.slice(prefix.length - 1);
  throw new Refusal(403, "Open the whole address that “voirdire label” printed, up to its last slash.");
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) {
    throw new Refusal(415, "Only JSON is taken.");
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= LARGEST_BODY) chunks.push(chunk);
  }
  if (size > LARGEST_BODY) throw new Refusal(413, "The label is too long.");
  const body = tryParseJson(Buffer.concat(chunks).toString("utf8"));
  if (body === undefined) throw new Refusal(400, "The body is not JSON.");
  return body;
}
