import type { GoogleGenAI } from "@google/genai";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import { objectOf, textOf } from "../providers/fields.js";
import type { BatchService } from "../providers/provider.js";
import type { BatchClient, Fetch, ItemResult, JobState } from "./api.js";
import { required } from "./transfer.js";

/** The HTTP status of each of Google's RPC codes, which results carry. */
const STATUSES = [500, 500, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];
const RESOURCE_EXHAUSTED = 8;

/** Gemini's Batch API, by way of a file. A job's display name is our tag. */
export function geminiBatches(standardVersion: string): BatchService {
  return {
    // Gemini limits only the bytes. The count is ours, since a batch's keys are held in memory until it is sent.
    limits: { requests: 100_000, bytes: 2e9 },
    isTagged: true,
    line: (key, request) => ({ key, request }),
    result,
    async connect({ baseUrl, model, apiVersion = standardVersion }, { key = "" }, fetch): Promise<BatchClient> {
      const { GoogleGenAI } = await import("@google/genai");
      const clientWith = (through: Fetch): GoogleGenAI =>
        new GoogleGenAI({ apiKey: key, vertexai: false, httpOptions: { baseUrl, apiVersion, fetch: through } });
      const { files, batches } = clientWith(fetch);
      return {
        upload: async (file) => required((await files.upload({ file, config: { mimeType: "jsonl" } })).name, "name"),
        remove: (name) => files.delete({ name }),
        create: async ({ file = "", tag }) =>
          required((await batches.create({ model, src: file, config: { displayName: tag } })).name, "name"),
        async search({ tag }): Promise<string[]> {
          const jobs = await batches.list({ config: { pageSize: 100 } });
          for await (const { name, displayName } of jobs) if (name && displayName === tag) return [name];
          return [];
        },
        async state(name): Promise<JobState> {
          // The SDK drops a job's counts and its error, so the answer is read on its way in.
          let job: unknown;
          const reading: Fetch = async (url, init) => {
            job = await (await fetch(url, init)).json();
            return Response.json(job);
          };
          await clientWith(reading).batches.get({ name });
          return stateOf(objectOf(job));
        },
        // `files.download` ends the process when a connection is cut.
        download: (file) =>
          fetch(`${baseUrl}/download/${apiVersion}/${file}:download?alt=media`, { headers: { "x-goog-api-key": key } }),
      };
    },
  };
}

function stateOf({ metadata, response, error }: JsonObject): JobState {
  const { state, output, batchStats } = objectOf(metadata);
  const ending = /(SUCCEEDED|FAILED|CANCELLED|EXPIRED)$/.exec(required(state, "state"))?.[0].toLowerCase();
  const { successfulRequestCount = 0, failedRequestCount = 0 } = objectOf(batchStats);
  const file = objectOf(output).responsesFile ?? objectOf(response).responsesFile;
  const results = ending === "succeeded" ? [required(file, "responsesFile")] : [textOf(file) ?? []].flat();
  const { code, message } = objectOf(error);
  const refusal = { message: textOf(message) ?? "no reason was given", isQueueFull: code === RESOURCE_EXHAUSTED };
  return {
    hasEnded: ending !== undefined,
    done: Number(successfulRequestCount) + Number(failedRequestCount),
    results,
    ending,
    refusal: ending === "failed" ? refusal : undefined,
  };
}

function result(line: JsonObject): ItemResult | undefined {
  const key = textOf(line.key);
  const error = line.error ?? line.status;
  if (key && isJsonObject(line.response)) return { key, outcome: { status: 200, body: line.response } };
  if (!key || !isJsonObject(error)) return undefined;
  const code = Number(error.code);
  return { key, outcome: { status: code >= 400 ? code : (STATUSES[code] ?? 500), body: { error } } };
}
