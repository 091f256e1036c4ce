import { setImmediate } from "node:timers/promises";
import type { buildConnector, Dispatcher, Pool } from "undici";
import { messageOf } from "../records/errors.js";
import { asSentence } from "../records/programs/program-output.js";
import { CallError } from "./endpoint.js";
import { objectOf, textOf } from "./providers/fields.js";

interface HttpRequest {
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

const UNTRUSTED_CERTIFICATE = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED|INVALID_CA/;
const PROXY_REFUSAL = /^Proxy response \((\d+)\)/;

/** The network's error in one line, with the system's code. */
export function networkCause(error: unknown): string {
  // A host with several addresses fails with an AggregateError, whose own message is empty.
  if (error instanceof AggregateError) return networkCause(error.errors[0]);
  const [message, code] = [messageOf(error).replace(/\s+/g, " ").trim(), textOf(objectOf(error).code)];
  return code && !message.includes(code) ? `${message} (${code})` : message;
}

/** The error for a request that never left, because no connection to `origin` was made. It says what to mend. */
function unsentError(error: unknown, origin: string, isProxied: boolean): CallError {
  const cause = asSentence(networkCause(error));
  const unsent = (message: string, action: CallError["action"]): CallError =>
    new CallError(message, { action, isUnsent: true });
  const code = textOf(objectOf(error).code) ?? "";
  if (UNTRUSTED_CERTIFICATE.test(code) || code.includes("CERT")) {
    const fix = UNTRUSTED_CERTIFICATE.test(code)
      ? "If you trust whoever signed it, set NODE_EXTRA_CA_CERTS to a PEM file that holds their certificate."
      : "Check the address and this machine's clock, or have the certificate renewed.";
    const owner = isProxied ? `${origin}, or of ${proxyOf(origin)},` : origin;
    return unsent(`nothing was sent, as the certificate of ${owner} is not trusted: ${cause} ${fix}`, "pause");
  }
  if (!isProxied) return unsent(`the connection to ${origin} failed: ${cause}`, "retry");

  const status = Number(PROXY_REFUSAL.exec(cause)?.[1]);
  const why = status ? `it answered HTTP ${status}.` : cause;
  const mend = status === 407 ? "Put its user and password in that variable" : "Mend that variable";
  return unsent(
    `nothing was sent, as ${proxyOf(origin)} gave no connection to ${origin}: ${why} ${mend}, or add ${new URL(origin).hostname} to NO_PROXY.`,
    status < 500 && status !== 429 ? "pause" : "retry",
  );
}

/** The error for a proxy variable that holds no address. Its value may hold a password, so it is not shown. */
function badProxyError(): CallError {
  const set = proxyVariables("https:").join(" or ");
  return new CallError(`nothing was sent, as ${set} is no proxy's address. Write it as http://HOST:PORT.`, {
    action: "pause",
    isUnsent: true,
  });
}

/** The proxy's host and its variable, without the user and password. */
function proxyOf(origin: string): string {
  const [variable = ""] = proxyVariables(origin);
  return `the proxy ${new URL(process.env[variable] as string).host} in ${variable}`;
}

/** Those that are set, in the order in which they are tried. */
function proxyVariables(origin: string): string[] {
  const secure = origin.startsWith("https:") ? ["https_proxy", "HTTPS_PROXY"] : [];
  return [...secure, "http_proxy", "HTTP_PROXY"].filter((name) => process.env[name]);
}
