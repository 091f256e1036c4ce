// Calls the user's functions, one at a time.
import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { parentPort } from "node:worker_threads";
import type { Json } from "../../records/json.js";
import { defaultExport, type Exports, loadModule } from "../../records/programs/load-module.js";
import type { ToolContext } from "./contract.js";
import { CALLING, type ToolRequest, type VerifyRequest, type WorldReply, type WorldRequest } from "./messages.js";

type UserFunction = (...args: unknown[]) => unknown;

const modules = new Map<string, Exports>();

async function serve(request: WorldRequest): Promise<WorldReply> {
  const { module } = request;
  const file = basename(module);
  let loaded: Exports;
  try {
    loaded = modules.get(module) ?? (await loadModule(module));
    modules.set(module, loaded);
  } catch (error) {
    return { failure: `cannot be loaded from ${file}: ${describe(error, file)}`, isFatal: true };
  }
  const isTool = "name" in request;
  const own = isTool ? exportNamed(loaded, request.name) : (exportNamed(loaded, "verify") ?? defaultExport(loaded));
  if (typeof own !== "function") {
    return { failure: `is missing: ${file} exports no function ${isTool ? "of that name" : "by default"}` };
  }
  parentPort?.postMessage(CALLING);
  try {
    return await (isTool ? callTool(own as UserFunction, request) : callVerifier(own as UserFunction, request));
  } catch (error) {
    return { failure: `threw ${describe(error, file)}` };
  }
}

/** A name such as `orders.get` can only be a key of the default export. */
function exportNamed(loaded: Exports, name: string): unknown {
  const holder = [loaded, Object(defaultExport(loaded))].find((each) => Object.hasOwn(each, name));
  const found = holder?.[name];
  return typeof found === "function" ? found.bind(holder) : undefined;
}

async function callTool(tool: UserFunction, request: ToolRequest): Promise<WorldReply> {
  // Noted as well as thrown, so that it stands even if the tool catches it.
  const refusals: unknown[] = [];
  const context: ToolContext = {
    state: JSON.parse(request.state),
    refuse(message): never {
      refusals.push(message);
      throw new Error(`a refusal: ${message}`);
    },
  };
  let value: unknown;
  try {
    value = await tool(request.arguments, context);
  } catch (error) {
    if (refusals.length === 0) throw error;
  }
  if (refusals.length > 0) {
    const [refusal] = refusals;
    return typeof refusal === "string" && refusal.trim() ? { refusal } : { failure: "refused without a message" };
  }
  const fault = whyNotJson(context.state, "state");
  if (fault) return { failure: `left a state that is not JSON: ${fault}` };
  const state = JSON.stringify(context.state);
  return { ...returned(value), ...(state !== request.state && { state }) };
}

async function callVerifier(verifier: UserFunction, request: VerifyRequest): Promise<WorldReply> {
  const { state, initialState, calls, answer, goal } = request;
  const states = { state: JSON.parse(state), initialState: JSON.parse(initialState) };
  return returned(await verifier({ ...states, calls, answer, goal }));
}

function returned(value: unknown): WorldReply {
  if (value === undefined) return { failure: "returned nothing" };
  const fault = whyNotJson(value, "result");
  if (fault) return { failure: `returned what is not JSON: ${fault}` };
  return { value: JSON.parse(JSON.stringify(value)) as Json };
}

/** With the line of the module at which it happened, but no folder, since the reason is stored and shared. */
function describe(error: unknown, file: string): string {
  if (!(error instanceof Error)) return inspect(error);
  const line = /^:\d+/.exec(error.stack?.split(file)[1] ?? "")?.[0];
  return `${error.name}: ${error.message}${line ? ` (${file}${line})` : ""}`;
}

parentPort?.on("message", async (request: WorldRequest) => {
  const reply = await serve(request);
  // A rejection that the function left unhandled ends the thread here, and not during the next request.
  await setImmediate();
  parentPort?.postMessage(reply);
});

const DEEPEST = 200;

/** The first part of a value that `JSON.stringify` would change or lose, other than a key that is undefined. */
function whyNotJson(value: unknown, name: string): string | undefined {
  const path: string[] = [];
  const visit = (inner: unknown): string | undefined => {
    if (inner === null || typeof inner === "string" || typeof inner === "boolean" || Number.isFinite(inner)) {
      return undefined;
    }
    if (path.length > DEEPEST) return `${name} holds itself, or is nested over ${DEEPEST} levels deep`;
    const isList = Array.isArray(inner);
    if (!isList && !isPlainObject(inner)) return `${[name, ...path].join(".")} is ${kindOf(inner)}`;
    for (const [key, part] of isList ? inner.entries() : Object.entries(inner)) {
      if (part === undefined && !isList) continue;
      path.push(String(key));
      const fault = visit(part);
      if (fault) return fault;
      path.pop();
    }
    return undefined;
  };
  return visit(value);
}

function isPlainObject(value: unknown): value is object {
  return typeof value === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function kindOf(value: unknown): string {
  if (typeof value === "number" || value === undefined) return String(value);
  return typeof value === "object" ? `an instance of ${value?.constructor?.name}` : `a ${typeof value}`;
}
