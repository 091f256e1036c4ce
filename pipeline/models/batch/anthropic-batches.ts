import { openAsBlob } from "node:fs";
import type { Anthropic, ClientOptions } from "@anthropic-ai/sdk";
import type { JsonObject } from "../../records/json.js";
import { objectOf, textOf } from "../providers/fields.js";
import type { Access, BatchService, Target } from "../providers/provider.js";
import type { BatchClient, ItemResult } from "./api.js";
import { required } from "./transfer.js";

const PATH = "/v1/messages/batches";
const [OPENING, CLOSING] = ['{"requests":[', "]}"];
/** How far from our own record a job's time of creation may lie: clocks differ, and a large body takes a while. */
const SEARCH_WINDOW_MS = 2 * 3_600_000;

/** A result names the type of its error, where a live call would have had this status. */
const STATUSES = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
  ["rate_limit_error", 429],
  ["overloaded_error", 529],
]);

/** Anthropic's Message Batches. A job carries nothing of ours but the ids in its results. */
export function anthropicBatches(optionsOf: (target: Target, access: Access) => ClientOptions): BatchService {
  return {
    limits: { requests: 100_000, bytes: 256e6 - OPENING.length - CLOSING.length },
    isTagged: false,
    separator: ",",
    line: (key, params) => ({ custom_id: key, params }),
    result,
    async connect(target, access, fetch): Promise<BatchClient> {
      const { Anthropic } = await import("@anthropic-ai/sdk");
      const client = new Anthropic({ ...optionsOf(target, access), fetch });
      return {
        // `batches.create` would want all the requests in memory, twice.
        async create(_batch, path): Promise<string> {
          const requests = await openAsBlob(path);
          const body = new Blob([OPENING, requests.slice(0, requests.size - 1), CLOSING]);
          const headers = { "content-type": "application/json" };
          return required((await client.post<Anthropic.Messages.MessageBatch>(PATH, { body, headers })).id, "id");
        },
        async search({ requests, sentAt }): Promise<string[]> {
          const alike: { id: string; gap: number }[] = [];
          for await (const { id, created_at, request_counts } of client.messages.batches.list({ limit: 100 })) {
            const gap = Math.abs(Date.parse(created_at) - sentAt);
            if (gap <= SEARCH_WINDOW_MS && sizeOf(request_counts) === requests) alike.push({ id, gap });
          }
          return alike.sort((a, b) => a.gap - b.gap).map(({ id }) => id);
        },
        async state(job): ReturnType<BatchClient["state"]> {
          const { processing_status, request_counts, cancel_initiated_at } =
            await client.messages.batches.retrieve(job);
          const hasEnded = required(processing_status, "processing_status") === "ended";
          return {
            hasEnded,
            done: sizeOf(request_counts) - request_counts.processing,
            results: [job],
            ending: cancel_initiated_at ? "cancelled" : undefined,
          };
        },
        // `batches.results` would send the key to whatever address the job names.
        download: (job) => client.get(`${PATH}/${encodeURIComponent(job)}/results`).asResponse(),
      };
    },
  };
}

function sizeOf(counts: Anthropic.Messages.MessageBatchRequestCounts): number {
  return counts.processing + counts.succeeded + counts.errored + counts.canceled + counts.expired;
}

function result(line: JsonObject): ItemResult | undefined {
  const { type, message, error } = objectOf(line.result);
  const key = textOf(line.custom_id);
  if (!key || !textOf(type)) return undefined;
  if (type === "succeeded") return { key, outcome: { status: 200, body: message } };
  if (type !== "errored") return { key, outcome: { unrun: `the request was ${type}` } };
  const status = STATUSES.get(String(objectOf(objectOf(error).error).type)) ?? 500;
  return { key, outcome: { status, body: error } };
}
