import { tryParseExact } from "../../formats/exact-json.js";
import { isJsonObject } from "../../records/json.js";
import { hideKeys, holdsMask } from "../../records/secrets.js";
import type { ChatRequest } from "../chat.js";
import type { Credentials } from "../credentials.js";
import { type BatchEndpoint, type Batching, CallError } from "../endpoint.js";
import type { TieredPrice } from "../prices.js";
import type { FailureReader } from "../providers/failures.js";
import { objectOf } from "../providers/fields.js";
import type { BatchService, Provider, Target } from "../providers/provider.js";
import { withRealNames } from "../providers/safe-names.js";
import { ExchangeFault } from "../providers/sdk-options.js";
import type { Account, BatchApi, BatchClient, ItemResult } from "./api.js";
import { batchFetch, linesOf } from "./transfer.js";

/** What batches share with the model's live calls. */
interface LiveModel {
  credentials: Credentials;
  withKeys(): Target;
  write: Batching<ChatRequest>["write"];
  read: Provider["read"];
  newFailureReader(): FailureReader;
}

export function batchingOf(provider: Provider, target: Target, live: LiveModel): Batching<ChatRequest> {
  const { batchApi } = provider;
  const { credentials, newFailureReader } = live;
  const keys = credentials.secrets;

  /** What would belong to one live request, such as a 400, here belongs to the whole batch. */
  function rethrow(error: unknown): never {
    const reading = newFailureReader().read(error);
    throw reading instanceof CallError ? reading : new CallError(`${reading.detail}`, { action: "pause", status: 400 });
  }

  function openAccount(api: BatchService, timeoutSeconds: number, signal?: AbortSignal): Account {
    const access = credentials.access();
    let client: Promise<BatchClient> | undefined;
    const call: Account["call"] = (work) => {
      client ??= api
        .connect(live.withKeys(), access, credentials.around(batchFetch(timeoutSeconds, signal)))
        .then((connected) => ({
          ...connected,
          state: async (job) => hideKeys(await connected.state(job), keys),
        }));
      return client.then(work).catch(rethrow);
    };
    async function* results(result: string): AsyncIterable<ItemResult> {
      try {
        yield* resultsIn(await call((connected) => connected.download(result)), api);
      } catch (error) {
        rethrow(error);
      }
    }
    return { call, results };
  }

  const isServed = batchApi && batchApi.serves?.(target) !== false;
  return {
    fitsFiles: Boolean(provider.speaksChatCompletions),
    sendsKeyInBody: holdsMask(target.extraBody),
    api: isServed ? { ...batchApi, open: (...options) => openAccount(batchApi, ...options) } : undefined,
    write: live.write,
    reader(): ReturnType<Batching<ChatRequest>["reader"]> {
      const failures = newFailureReader();
      return (outcome, { names, request = { messages: [] } }) => {
        if ("unrun" in outcome) return new CallError(hideKeys(outcome.unrun, keys), { action: "retry" });
        const { status, body } = outcome;
        if (status >= 300 || objectOf(body).error) {
          return failures.read(
            new ExchangeFault({ answer: { status, headers: {}, text: JSON.stringify(body ?? "") } }),
          );
        }
        try {
          const reply = live.read(body, request);
          failures.hasAnswered = true;
          return withRealNames(reply, names);
        } catch (error) {
          return failures.read(error);
        }
      };
    },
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

/** The share of the live price that every Batch API charges. */
const BATCH_RATE = 0.5;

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
