import { createReadStream } from "node:fs";
import type { ClientOptions, OpenAI } from "openai";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import { CallError } from "../endpoint.js";
import { pathOf } from "../providers/chat-completions.js";
import { countOf, objectOf, textOf } from "../providers/fields.js";
import type { Access, BatchService, Target } from "../providers/provider.js";
import type { BatchClient, ItemResult, JobState } from "./api.js";
import { required } from "./transfer.js";

const ENDINGS = ["completed", "failed", "expired", "cancelled"];

/** OpenAI's Batch API, which Azure serves too. A job is known by the file that was uploaded for it alone. */
export function openAiBatches(
  requests: number,
  optionsOf: (target: Target, access: Access) => ClientOptions,
): BatchService {
  return {
    limits: { requests, bytes: 200e6 },
    isTagged: true,
    line: requestLine,
    result: readResultLine,
    async connect(target, access, fetch): Promise<BatchClient> {
      const { OpenAI, toStreamingFile } = await import("openai");
      const client = new OpenAI({ ...optionsOf(target, access), fetch });
      return {
        async upload(path): Promise<string> {
          const file = toStreamingFile(createReadStream(path), "voirdire.jsonl");
          const { id, status } = await client.files.create({ purpose: "batch", file });
          // Azure checks a file before it can be used.
          if (["pending", "running"].includes(status)) await client.files.waitForProcessing(id);
          return required(id, "id");
        },
        remove: (file) => client.files.delete(file),
        async create({ file = "", tag }): Promise<string> {
          const job = { input_file_id: file, metadata: { tag } };
          const { id } = await client.batches.create({
            ...job,
            endpoint: `/v1${pathOf(target)}`,
            completion_window: "24h",
          });
          return required(id, "id");
        },
        async search({ file }): Promise<string[]> {
          const first = await client.batches.list({ limit: 100 });
          for await (const { id, input_file_id } of first) if (input_file_id === file) return [id];
          return [];
        },
        state: async (job) => stateOf(await client.batches.retrieve(job)),
        download: (file) => client.files.content(file),
      };
    },
  };
}

function stateOf({ status, request_counts, output_file_id, error_file_id, errors }: OpenAI.Batch): JobState {
  const { completed = 0, failed = 0 } = request_counts ?? {};
  const hasEnded = ENDINGS.includes(required(status, "status"));
  if (hasEnded && completed > 0 && !output_file_id) {
    throw new CallError("the job has ended, but its replies have no file yet.", { action: "retry", status: 200 });
  }
  const results = [output_file_id, error_file_id].flatMap((file) => file || []);
  const { code, message = "no reason was given" } = errors?.data?.[0] ?? {};
  const refusal = status === "failed" ? { message, isQueueFull: code === "token_limit_exceeded" } : undefined;
  return { hasEnded, done: completed + failed, results, ending: status, refusal };
}

export function requestLine(key: string, body: JsonObject): object {
  return { custom_id: key, method: "POST", url: "input" in body ? "/v1/responses" : "/v1/chat/completions", body };
}

/** A line of output from OpenAI, Azure or vLLM's `run-batch`. */
export function readResultLine({ custom_id, response, error }: JsonObject): ItemResult | undefined {
  const key = textOf(custom_id);
  if (!key || !(isJsonObject(response) || error)) return undefined;
  const { status_code, body, choices } = objectOf(response);
  // vLLM's first runner gave the completion itself as the response.
  if (choices) return { key, outcome: { status: 200, body: response } };
  const status = countOf(status_code);
  // vLLM gives a status with no body, and its error beside the response: as text, or with or without a wrapper.
  const failure = objectOf(error).error ? error : { error };
  const { code, message } = objectOf(error);
  if (status === undefined && /^batch_/.test(String(code))) {
    return { key, outcome: { unrun: textOf(message) ?? String(code) } };
  }
  return { key, outcome: { status: status ?? 200, body: error ? failure : body } };
}
