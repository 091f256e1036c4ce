import { setImmediate } from "node:timers/promises";
import type { buildConnector, Dispatcher, Pool } from "undici";
import { badProxyError, unsentError } from "./unsent.js";

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

export interface HttpAnswer {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

/** As long as undici gives any other connection. */
const TUNNEL_TIMEOUT_MS = 10_000;

let routes: Promise<{ direct: Dispatcher; proxied: () => Dispatcher }> | undefined;
let turnEnding: Promise<void> | undefined;

/**
 * One exchange, read to the end of its body. Only the signal limits its time, and no redirect is followed.
 * Node's own fetch would give up after 300 seconds and ignore HTTPS_PROXY.
 * It throws a `CallError` if the request never left, and the network's own error for any later failure.
 */
export async function httpExchange(address: string, request: HttpRequest): Promise<HttpAnswer> {
  const { statusCode, headers, body } = await httpStream(address, request);
  const text = await body.text();
  await endOfTurn();
  return { status: statusCode, headers, text };
}

/**
 * Answers that arrive in one turn of the event loop go on together. Each later step then runs for all of them in a row,
 * while its code is in the processor's cache, which is much cheaper than taking each through every step alone.
 */
function endOfTurn(): Promise<void> {
  turnEnding ??= setImmediate().then(() => {
    turnEnding = undefined;
  });
  return turnEnding;
}

/** The same, with a body that is yet to be read. */
export async function httpStream(
  address: string,
  request: Omit<Dispatcher.RequestOptions, "origin" | "path">,
): Promise<Dispatcher.ResponseData> {
  routes ??= openRoutes();
  const { direct, proxied } = await routes;
  const { origin, hostname, pathname, search } = new URL(address);
  const route = isLoopback(hostname) ? direct : proxied();
  return route.request({ ...request, origin, path: pathname + search });
}

async function openRoutes(): NonNullable<typeof routes> {
  const { Agent, buildConnector, EnvHttpProxyAgent, Pool } = await import("undici");
  // A request is written only once there is a connection, so whatever fails here has cost nothing.
  const factory = (origin: string | URL, options: Pool.Options): Dispatcher => {
    const tunnel = typeof options.connect === "function" ? options.connect : undefined;
    const open = tunnel ?? buildConnector({});
    const connect: buildConnector.connector = (target, done) =>
      open(target, (error, socket) =>
        error ? done(unsentError(error, new URL(origin).origin, tunnel !== undefined), null) : done(null, socket),
      );
    return new Pool(origin, { ...options, connect });
  };
  const clientFactory = (proxy: URL, options: object): Dispatcher =>
    new Pool(proxy, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
  const patient = { headersTimeout: 0, bodyTimeout: 0, factory };
  let proxy: Dispatcher | undefined;
  // Built on first use, so that a malformed proxy variable cannot stop a local model.
  const proxied = (): Dispatcher => {
    try {
      proxy ??= new EnvHttpProxyAgent({ ...patient, clientFactory });
    } catch {
      throw badProxyError();
    }
    return proxy;
  };
  return { direct: new Agent(patient), proxied };
}

function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** How long the server asks us to wait, in milliseconds. `Retry-After` holds seconds or an HTTP date. */
export function waitHint(headers: HttpAnswer["headers"]): number | undefined {
  const isNumber = /^\d+(\.\d+)?$/;
  const milliseconds = String(headers["retry-after-ms"]);
  if (isNumber.test(milliseconds)) return Number(milliseconds);
  const after = String(headers["retry-after"]);
  if (isNumber.test(after)) return Number(after) * 1000;
  // Measured on the server's own clock where it gives one, as ours may differ.
  const wait = Date.parse(after) - (Date.parse(String(headers.date)) || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
