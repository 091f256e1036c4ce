// biome-ignore-all lint/suspicious/noExplicitAny: it reads and writes three providers' bodies
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Protocol, providerServer } from "./provider-server.js";

export interface Job {
  id: string;
  protocol: Protocol;
  items: { key: string; body: any }[];
  /** Of the requests as they arrived. */
  bytes: number;
  text: string;
  createdAt: number;
  /** OpenAI's input file, or Gemini's display name. */
  mark?: string;
  fate?: Fate;
  files?: { replies: string; errors: string };
}

/** `expiresAfter` counts the requests that were run in time. */
export type Fate = "running" | "done" | { expiresAfter: number; isCancelled?: true } | { refused: string };

export interface Script {
  /** Asked at each look at a job that has not ended. */
  fate?(job: Job, index: number): Fate;
  /** Runs around a creation. A status answers with that error, and "cut" drops the connection. */
  onCreate?(moment: "before" | "after"): number | "cut" | undefined | Promise<"cut">;
  /** The same, for any other request. A download is cut half way. */
  onRequest?(path: string): number | "cut" | undefined;
  /** Changes the text of a file of results. */
  rewrite?(results: string): string;
}

const LIVE_PATHS = { openai: "/v1/chat/completions", anthropic: "/v1/messages", gemini: "/m:generateContent" };
const ANTHROPIC_ERRORS = { 400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error" };
const RPC_CODES = { 400: 3, 401: 16, 429: 8 };
const lines = (values: object[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const parseLines = (text: string) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

/**
 * A loopback server with the Batch APIs of OpenAI, Azure, Anthropic and Gemini. Each request in a job gets what `answer`
 * gives a live one. Results come out of order, and lists have one job to a page.
 */
export async function batchServer(answer: Parameters<typeof providerServer>[0], script: Script = {}) {
  const model = await providerServer(answer);
  const jobs: Job[] = [];
  const files = new Map<string, string>();
  let uploads = 0;
  const seen: { path: string; headers: IncomingMessage["headers"] }[] = [];
  const live: any[] = [];
  const faults: unknown[] = [];

  async function run(protocol: Protocol, body: unknown) {
    const response = await fetch(model.url + LIVE_PATHS[protocol], { method: "POST", body: JSON.stringify(body) });
    return { status: response.status, body: (await response.json()) as any };
  }

  async function advance(job: Job) {
    if (job.files) return job;
    const fate = script.fate?.(job, jobs.indexOf(job)) ?? "done";
    if (fate === "running") return job;
    const expiresAfter = fate === "done" ? Infinity : (fate as any).expiresAfter;
    const results: { isReply: boolean; line: object }[] = [];
    for (const [index, { key, body }] of expiresAfter === undefined ? [] : job.items.entries()) {
      const result = index < expiresAfter ? await run(job.protocol, body) : undefined;
      const isReply = result?.status === 200 || job.protocol !== "openai";
      results[index % 2 ? "unshift" : "push"]({ isReply, line: RESULT_LINES[job.protocol](key, result) });
    }
    const file = (isReply: boolean) => lines(results.filter((one) => one.isReply === isReply).map(({ line }) => line));
    return Object.assign(job, { fate, files: { replies: file(true), errors: file(false) } });
  }

  function add(protocol: Protocol, text: string, items: Job["items"], mark?: string) {
    if (new Set(items.map(({ key }) => key)).size < items.length) throw new Error("A batch repeats an id");
    const job = {
      id: `job${jobs.length}`,
      protocol,
      items,
      mark,
      text,
      bytes: Buffer.byteLength(text),
      createdAt: Date.now(),
    };
    jobs.push(job);
    return job;
  }

  function create(path: string, text: string) {
    const body = JSON.parse(text);
    if (path.includes("/messages/")) {
      return add(
        "anthropic",
        text,
        body.requests.map((one: any) => ({ key: one.custom_id, body: one.params })),
      );
    }
    const file = files.get(body.input_file_id ?? body.batch.inputConfig.fileName) as string;
    const items = parseLines(file).map((one) => ({ key: one.custom_id ?? one.key, body: one.body ?? one.request }));
    return add(body.batch ? "gemini" : "openai", file, items, body.input_file_id ?? body.batch.displayName);
  }

  function list(protocol: Protocol, query: URLSearchParams) {
    const after = query.get("after") ?? query.get("after_id") ?? query.get("pageToken");
    const all = jobs.filter((job) => job.protocol === protocol).reverse();
    const [job, next] = all.slice(all.findIndex(({ id }) => id === after) + 1);
    const data = job ? [SHAPES[protocol](job)] : [];
    if (protocol === "gemini") return { operations: data, nextPageToken: next && job.id };
    return { data, has_more: Boolean(next), first_id: job?.id, last_id: job?.id };
  }

  async function upload(incoming: IncomingMessage, sent: Buffer, response: ServerResponse) {
    const command = incoming.headers["x-goog-upload-command"];
    const id = `files/in${uploads++}`;
    if (command === "start") {
      files.set(id, "");
      return response.setHeader("x-goog-upload-url", `${url}/upload/${id}`) && {};
    }
    if (command) {
      const name = String(incoming.url).replace("/upload/", "").replace(/\/$/, "");
      files.set(name, files.get(name) + sent.toString());
      return (
        response.setHeader("x-goog-upload-status", command.includes("finalize") ? "final" : "active") && {
          file: { name },
        }
      );
    }
    const form = await new Response(sent, { headers: incoming.headers as any }).formData();
    if (form.get("purpose") !== "batch") throw new Error("A file was uploaded for another purpose");
    files.set(id, await (form.get("file") as File).text());
    return { id, status: "processed" };
  }

  async function respond(incoming: IncomingMessage, sent: Buffer, response: ServerResponse): Promise<unknown> {
    const { pathname: path, searchParams } = new URL(String(incoming.url), url);
    seen.push({ path, headers: incoming.headers });
    if (incoming.method === "POST" && /(\/batches|:batchGenerateContent)$/.test(path)) {
      const before = await script.onCreate?.("before");
      if (before) return before;
      const job = create(path, sent.toString());
      return (await script.onCreate?.("after")) ?? SHAPES[job.protocol](job);
    }
    const job = jobs.find(({ id }) => id === /job\d+/.exec(path)?.[0]);
    const isDownload = /(content|results|:download)$/.test(path);
    const text = isDownload && job?.files?.[path.includes("errors") ? "errors" : "replies"];
    const fault = script.onRequest?.(path);
    if (fault === "cut" && text) await new Promise((done) => response.write(text.slice(0, text.length * 0.7), done));
    if (fault) return fault;
    if (incoming.method === "DELETE") return files.delete(`files/${/in\d+$/.exec(path)?.[0]}`) ? {} : 404;
    if (job)
      return isDownload
        ? Buffer.from(script.rewrite?.(text || "") ?? (text || ""))
        : SHAPES[job.protocol](await advance(job));
    if (/\/upload\/|\/files$/.test(path)) return upload(incoming, sent, response);
    const protocol = path.includes("/messages") ? "anthropic" : path.startsWith("/v1beta") ? "gemini" : "openai";
    if (path.endsWith("/batches")) return list(protocol, searchParams);
    if (incoming.method === "GET") return 404;
    live.push(JSON.parse(sent.toString()));
    const { status, body } = await run(protocol, live.at(-1));
    response.statusCode = status;
    return body;
  }

  const server = createServer(async (incoming, response) => {
    const sent = await buffer(incoming).catch(() => undefined);
    if (!sent) return;
    response.setHeader("content-type", "application/json");
    const result = await respond(incoming, sent, response).catch((fault) => faults.push(fault) && 401);
    if (result === "cut") response.destroy();
    else if (typeof result === "number") response.writeHead(result).end(`{"error":{"message":"Status ${result}"}}`);
    else response.end(Buffer.isBuffer(result) ? result : JSON.stringify(result));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (faults.length > 0) throw faults[0];
  });
  return { url, jobs, files, live, seen, script, add, sizes: () => jobs.map(({ items }) => items.length) };
}

const RESULT_LINES: Record<Protocol, (key: string, result?: { status: number; body: any }) => object> = {
  openai: (custom_id, result) =>
    result
      ? { custom_id, response: { status_code: result.status, body: result.body }, error: null }
      : { custom_id, response: null, error: { code: "batch_expired", message: "The window closed first." } },
  anthropic(custom_id, result) {
    if (!result) return { custom_id, result: { type: "expired" } };
    if (result.status === 200) return { custom_id, result: { type: "succeeded", message: result.body } };
    const error = { ...result.body.error, type: ANTHROPIC_ERRORS[result.status] ?? "api_error" };
    return { custom_id, result: { type: "errored", error: { type: "error", error } } };
  },
  gemini: (key, result) =>
    result?.status === 200
      ? { key, response: result.body }
      : { key, error: { message: result?.body.error.message, code: RPC_CODES[result?.status ?? 0] ?? 13 } },
};

const countOf = (text = "") => parseLines(text).length;

const SHAPES: Record<Protocol, (job: Job) => object> = {
  openai({ id, mark, items, files, fate }: any) {
    const ending = fate === "done" ? "completed" : fate?.refused ? "failed" : "expired";
    return {
      id,
      input_file_id: mark,
      status: fate?.isCancelled ? "cancelled" : fate ? ending : "in_progress",
      output_file_id: files?.replies ? `${id}-replies` : null,
      error_file_id: files?.errors ? `${id}-errors` : null,
      errors: fate?.refused ? { data: [{ code: fate.refused, message: `Refused: ${fate.refused}` }] } : null,
      request_counts: { total: items.length, completed: countOf(files?.replies), failed: countOf(files?.errors) },
    };
  },
  anthropic: ({ id, items, files, createdAt, fate }: any) => ({
    cancel_initiated_at: fate?.isCancelled ? new Date().toISOString() : null,
    id,
    created_at: new Date(createdAt).toISOString(),
    processing_status: files ? "ended" : "in_progress",
    request_counts: {
      processing: files ? 0 : items.length,
      succeeded: files ? items.length : 0,
      errored: 0,
      canceled: 0,
      expired: 0,
    },
  }),
  gemini({ id, mark, fate }: any) {
    const ending = fate === "done" ? "SUCCEEDED" : fate?.refused ? "FAILED" : "EXPIRED";
    return {
      name: `batches/${id}`,
      metadata: {
        displayName: mark,
        state: `BATCH_STATE_${fate?.isCancelled ? "CANCELLED" : fate ? ending : "RUNNING"}`,
        // An expired job gives no results at all.
        output: fate === "done" ? { responsesFile: `files/${id}-replies` } : undefined,
      },
      error: fate?.refused && { code: 3, message: `Refused: ${fate.refused}` },
    };
  },
};
