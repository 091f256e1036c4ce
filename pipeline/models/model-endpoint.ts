import { tryParseExact } from "../formats/exact-json.js";
import { canonicalJson, type JsonObject } from "../records/json.js";
import { withBareIntegers } from "../records/long-integers.js";
import type { Reply } from "../records/reply.js";
import { hideKeys, SECRETS, unmaskKeys, withKeysBack } from "../records/secrets.js";
import type { ToolNames } from "../store/batches.js";
import { batchingOf } from "./batch/batching.js";
import type { ChatRequest, ModelSettings } from "./chat.js";
import { Credentials } from "./credentials.js";
import { CallError, type Endpoint, type Limits, type Price, type TokenEstimate, type Unmasked } from "./endpoint.js";
import { listPrice } from "./prices.js";
import { outputCap, requestBody } from "./providers/body.js";
import { FailureReader } from "./providers/failures.js";
import { withCheckedEnding } from "./providers/fields.js";
import type { Post, Provider, Target } from "./providers/provider.js";
import { withRealNames, withSafeNames } from "./providers/safe-names.js";
import { sdkFetch } from "./providers/sdk-options.js";
import { type ModelOptions, readModel } from "./resolve-model.js";

const CHARACTERS_PER_TOKEN = 4;
/** What a provider adds unseen: its chat template, and its own instructions for tools and schemas. */
const HIDDEN_TOKENS = { plain: 256, withSchemas: 1280 };

/** A model as an endpoint. No key is needed until `check`, and no SDK is loaded until `send`. */
export function modelEndpoint(settings: ModelSettings, options: ModelOptions): Endpoint<ChatRequest> {
  const { provider, target } = readModel(settings, options);
  const outputAtMost = outputCap(provider, target);
  let price: Promise<Price | undefined> | undefined;
  let connection: Promise<Post> | undefined;

  const credentials = new Credentials(provider, target, options);
  const masked = target[SECRETS];
  const withKeys = (): Target => ({
    ...target,
    baseUrl: unmaskKeys(target.baseUrl, masked, options.place),
    extraBody: unmaskKeys(target.extraBody, masked, options.place),
  });
  const keys = credentials.secrets;
  const newFailureReader = (): FailureReader => new FailureReader(target, outputAtMost, keys);
  const failures = newFailureReader();
  const read = (response: unknown, request: ChatRequest): Reply =>
    hideKeys(withCheckedEnding(provider.read(response, request), outputAtMost), keys);

  function write(request: ChatRequest): { body: JsonObject; names: ToolNames } {
    const safe = withSafeNames(request, provider.toolName);
    return { body: requestBody(provider, withKeys(), safe.request), names: safe.names };
  }

  async function send(request: ChatRequest, signal: AbortSignal): Promise<Reply> {
    connection ??= provider.connect(withKeys(), credentials.access(), credentials.around(sdkFetch));
    const post = await connection;
    const { body, names } = write(request);
    try {
      const reply = read(await post(body, signal), request);
      failures.hasAnswered = true;
      return withRealNames(reply, names);
    } catch (error) {
      const reading = failures.read(error, signal.aborted);
      if (reading instanceof CallError) throw reading;
      return reading;
    }
  }

  return {
    label: `${provider.name}:${target.model}`,
    identity: identityOf(provider, target),
    unmasked: masked && ((name): Unmasked => ({ identity: identityOf(provider, withKeysBack(target, masked)), name })),
    queue: [provider.name, target.baseUrl, target.model, target.apiKeyEnv].filter(Boolean).join(" "),
    limits: limitsOf(provider, target),
    price(): Promise<Price | undefined> {
      const { priceList } = provider;
      price ??= target.price || !priceList ? Promise.resolve(target.price) : listPrice(priceList, target.model);
      return price;
    },
    tokens: (request) => estimateTokens(request, target, outputAtMost),
    check(): void {
      credentials.access();
      withKeys();
    },
    send,
    batching: batchingOf(provider, target, { credentials, withKeys, write, read, newFailureReader }),
    preview(request): object {
      const body = requestBody(provider, target, withSafeNames(request, provider.toolName).request);
      return { url: provider.url(target), body: tryParseExact(withBareIntegers(JSON.stringify(body))) };
    },
  };
}

/** Stored replies are found by this text. To change it is to make every user pay for them again. */
function identityOf(provider: Provider, target: Target): string {
  const { baseUrl, model, apiVersion, maxTokens, temperature, thinking, structuredOutput, extraBody = {} } = target;
  return canonicalJson({
    provider: provider.name,
    baseUrl,
    model,
    api: target.api === "responses" ? target.api : undefined,
    // A header can choose the model behind a gateway. Its value may be a key, so its variable stands for it.
    headerEnv: Object.keys(target.headerEnv ?? {}).length > 0 ? target.headerEnv : undefined,
    apiVersion,
    maxTokens,
    temperature,
    thinking,
    structuredOutput: structuredOutput === false ? false : undefined,
    extraBody: Object.keys(extraBody).length > 0 ? extraBody : undefined,
  });
}

function limitsOf({ limits }: Provider, target: Target): Limits {
  const { concurrency = limits.concurrency, timeoutSeconds = limits.timeoutSeconds, retries = limits.retries } = target;
  const { requestsPerMinute, tokensPerMinute } = target;
  return { concurrency, timeoutSeconds, retries, requestsPerMinute, tokensPerMinute };
}

function estimateTokens(request: ChatRequest, { extraBody }: Target, outputAtMost: number): TokenEstimate {
  const bytes = Buffer.byteLength(JSON.stringify(request));
  const hidden = request.tools || request.responseSchema ? HIDDEN_TOKENS.withSchemas : HIDDEN_TOKENS.plain;
  // No token is shorter than a byte.
  const inputAtMost = bytes + hidden + (extraBody ? Buffer.byteLength(JSON.stringify(extraBody)) : 0);
  return { input: Math.ceil(bytes / CHARACTERS_PER_TOKEN), inputAtMost, outputAtMost };
}

/** A model as a study holds it. */
export interface ServedModel {
  settings: ModelSettings;
  /** The base URL under which its replies are stored, where that is not the one that its calls go to. */
  storedUnder?: string;
}

export function servedEndpoint({ settings, storedUnder }: ServedModel, options: ModelOptions): Endpoint<ChatRequest> {
  const endpoint = modelEndpoint(settings, options);
  if (storedUnder === undefined) return endpoint;
  const { identity, unmasked } = modelEndpoint({ ...settings, baseUrl: storedUnder }, options);
  return { ...endpoint, identity, unmasked };
}
