import { messageOf } from "../records/errors.js";
import { asSentence } from "../records/programs/program-output.js";
import { CallError } from "./endpoint.js";
import { objectOf, textOf } from "./providers/fields.js";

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
export function unsentError(error: unknown, origin: string, isProxied: boolean): CallError {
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
export function badProxyError(): CallError {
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
