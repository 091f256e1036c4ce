import { tryParseExact } from "../../formats/exact-json.js";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Reply } from "../../records/reply.js";
import { hideKeys, SECRETS } from "../../records/secrets.js";
import type { ToolNames } from "../../store/batches.js";
import type { ChatRequest } from "../chat.js";
import { CallError, type Endpoint } from "../endpoint.js";
import type { TieredPrice } from "../prices.js";
import { outputCap, requestBody } from "../providers/body.js";
import { failureReader } from "../providers/failures.js";
import { objectOf } from "../providers/fields.js";
import type { Access, Provider, Target } from "../providers/provider.js";
import { withRealNames, withSafeNames } from "../providers/safe-names.js";
import { ExchangeFault } from "../providers/sdk-options.js";
import type { BatchApi, BatchClient, ItemResult, Outcome } from "./api.js";
import { batchFetch, linesOf } from "./transfer.js";

/** The share of the live price that every Batch API charges. */
const BATCH_RATE = 0.5;

export type BatchEndpoint = Pick<Endpoint<never>, "label" | "queue" | "identity" | "limits" | "price" | "batching">;

/** A `BatchClient` whose every failure is a `CallError`. */
export interface Account {
  call<Result>(work: (client: BatchClient) => Promise<Result>): Promise<Result>;
  results(result: string): AsyncIterable<ItemResult>;
}

/** Reads outcomes as live answers are read. A `CallError` stands for a request that got no reply. */
export type ReadOutcome<Request> = (
  outcome: Outcome,
  sent: { names: ToolNames; request?: Request },
) => Reply | CallError;

/** How a model is asked in bulk. */
export interface Batching<Request> {
  /** Whether its requests and replies fit OpenAI's batch files. */
  fitsFiles: boolean;
  /** Whether `extraBody` puts a key into every body. */
  sendsKeyInBody: boolean;
  api: BatchApi | undefined;
  write(request: Request): { body: JsonObject; names: ToolNames };
  reader(): ReadOutcome<Request>;
  account(api: BatchApi, options: { timeoutSeconds: number; signal?: AbortSignal }): Account;
}

/** What batches share with the model's live calls. */
interface LiveModel {
  accessOf(): Access;
  /** Every key that the server could repeat. */
  keys: string[];
  /** The settings as they are sent. */
  withKeys(): Target;
  read: Provider["read"];
}

export function batchingOf(provider: Provider, target: Target, live: LiveModel): Batching<ChatRequest> {
  const { batchApi } = provider;
  const newFailureReader = (): ReturnType<typeof failureReader> => failureReader(target, outputCap(provider, target));
  const { keys } = live;

  function reader(): ReadOutcome<ChatRequest> {
    const failures = newFailureReader();
    return (outcome, { names, request = { messages: [] } }) => {
      if ("unrun" in outcome) return new CallError(hideKeys(outcome.unrun, keys), { action: "retry" });
      const { status, body } = outcome;
      try {
        if (status >= 300 || objectOf(body).error) {
          throw new ExchangeFault({
            answer: { status, headers: {}, text: JSON.stringify(body ?? "") },
          });
        }
        const reply = live.read(body, request);
        failures.noteSuccess();
        return withRealNames(reply, names);
      } catch (error) {
        return orCallError(() => failures.replyOrThrow(error, { keys, aborted: false }));
      }
    };
  }

  /** What would belong to one live request, such as a 400, here belongs to the whole batch. */
  function explained(error: unknown): CallError {
    const reading = orCallError(() => newFailureReader().replyOrThrow(error, { keys, aborted: false }));
    return reading instanceof CallError
      ? reading
      : new CallError(`${reading.detail}`, { action: "pause", status: 400 });
  }

  function account(api: BatchApi, options: Parameters<typeof batchFetch>[0]): Account {
    const access = live.accessOf();
    let client: Promise<BatchClient> | undefined;
    const call: Account["call"] = (work) => {
      client ??= api.connect(target, access, batchFetch(options)).then((connected) => ({
        ...connected,
        state: async (job) => hideKeys(await connected.state(job), keys),
      }));
      return client.then(work).catch((error) => Promise.reject(explained(error)));
    };
    async function* results(result: string): AsyncIterable<ItemResult> {
      try {
        yield* resultsIn(await call((connected) => connected.download(result)), api);
      } catch (error) {
        throw explained(error);
      }
    }
    return { call, results };
  }

  return {
    fitsFiles: Boolean(provider.speaksChatCompletions),
    sendsKeyInBody: SECRETS in target,
    api: batchApi?.serves?.(target) === false ? undefined : batchApi,
    write(request): ReturnType<Batching<ChatRequest>["write"]> {
      const safe = withSafeNames(request, provider.toolName);
      return { body: requestBody(provider, live.withKeys(), safe.request), names: safe.names };
    },
    reader,
    account,
  };
}

/** A line that cannot be read may be a reply that was paid for, so it fails the download, once the rest are given. */
async function* resultsIn(response: Response, api: BatchApi): AsyncIterable<ItemResult> {
  let unreadable = 0;
  for await (const text of linesOf(response)) {
    const line = tryParseExact(text);
    const result = isJsonObject(line) ? api.result(line) : undefined;
    if (result) yield result;
    else if (text.trim()) unreadable++;
  }
  if (unreadable > 0)
    throw new CallError(`${unreadable} of its lines of results could not be read.`, { action: "retry" });
}

function orCallError(read: () => Reply): Reply | CallError {
  try {
    return read();
  } catch (error) {
    if (error instanceof CallError) return error;
    throw error;
  }
}

/** What a reply costs when it is not asked for live. A model with no Batch API has no discount. */
export async function batchPrice(
  endpoint: Pick<BatchEndpoint, "price" | "batching">,
): Promise<TieredPrice | undefined> {
  const price = await endpoint.price();
  return price && endpoint.batching?.api ? discounted(price) : price;
}

function discounted<Rates extends TieredPrice>(rates: Rates): Rates {
  const { input, output, cacheRead, cacheWrite, tiers } = rates;
  return {
    ...rates,
    input: input * BATCH_RATE,
    output: output * BATCH_RATE,
    cacheRead: cacheRead && cacheRead * BATCH_RATE,
    cacheWrite: cacheWrite && cacheWrite * BATCH_RATE,
    tiers: tiers?.map(discounted),
  };
}
