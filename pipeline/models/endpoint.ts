import type { JsonObject } from "../records/json.js";
import type { Reply } from "../records/reply.js";
import type { ToolNames } from "../store/batches.js";
import type { Account, BatchApi, ItemOutcome } from "./batch/api.js";

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** The limits on calls to one server. */
export interface Limits {
  concurrency: number;
  requestsPerMinute?: number;
  tokensPerMinute?: number;
  /** For one attempt, the body included. */
  timeoutSeconds: number;
  /** Further attempts after the first. */
  retries: number;
}

export interface TokenEstimate {
  /** A likely count, for estimates and rate limits. */
  input: number;
  /** Counts that the call cannot pass, for the cost cap. */
  inputAtMost: number;
  outputAtMost: number;
}

export interface Unmasked {
  identity: string;
  name: string;
}

/** Something that answers requests, and whose replies are worth keeping: a model, or a user's own judge. */
export interface Endpoint<Request> {
  /** Set for work on this machine that is no call: it passes no queue, cap or batch, and is counted nowhere. */
  isFree?: boolean;
  /** For messages, such as `openai:gpt-5.4`. */
  label: string;
  /** Everything besides the request that can change a reply. It goes into the reply's key, so it holds no secret. */
  identity: string;
  /** Where keys are masked: the identity and the draw's name with them, as version 0.1.0 made its replies' keys. */
  unmasked?(name: string): Unmasked;
  /** Set where the identity cannot show a change, so that replies serve only the command that asked for them. */
  mayChangeUnseen?: boolean;
  /** Endpoints with the same queue share its limits, and pause together. */
  queue: string;
  limits: Limits;
  price(): Promise<Price | undefined>;
  tokens(request: Request): TokenEstimate;
  /** Throws an `InputError` if no call could succeed, as when a key is missing. It makes no call. */
  check(): void;
  /** One attempt. An error that belongs to this request alone is a reply; any other is thrown as a `CallError`. */
  send(request: Request, signal: AbortSignal): Promise<Reply>;
  /** The request as the server would get it, without keys. */
  preview(request: Request): unknown;
  /** Absent for what can only be asked live, such as a user's own judge. */
  batching?: Batching<Request>;
  /** Ends whatever it started, such as a process. */
  close?(): Promise<void>;
}

/** How a model is asked in bulk, through a Batch API or through files. */
export interface Batching<Request> {
  /** Whether its requests and replies fit OpenAI's batch files. */
  fitsFiles: boolean;
  /** Whether `extraBody` puts a key into every body. */
  sendsKeyInBody: boolean;
  api: (BatchApi & { open(timeoutSeconds: number, signal?: AbortSignal): Account }) | undefined;
  write(request: Request): { body: JsonObject; names: ToolNames };
  /** Reads outcomes as live answers are read. A `CallError` stands for a request that got no reply. */
  reader(): (outcome: ItemOutcome, sent: { names: ToolNames; request?: Request }) => Reply | CallError;
}

export type BatchEndpoint = Pick<Endpoint<never>, "label" | "queue" | "identity" | "limits" | "price" | "batching">;

interface CallErrorOptions {
  /** `retry` tries again. `pause` stops the endpoint's queue, and leaves its work pending. */
  action: "retry" | "pause";
  /** The server's own hint. */
  waitMs?: number;
  /** The HTTP status, if the server answered with one. */
  status?: number;
  /** Whether the request never left, as no connection was made. */
  isUnsent?: boolean;
}

/** An attempt that gave no reply. The message is shown to the user, and holds no key. */
export class CallError extends Error {
  override readonly name: string = "CallError";
  readonly action: CallErrorOptions["action"];
  readonly waitMs: number | undefined;
  readonly status: number | undefined;
  readonly isUnsent: boolean;

  constructor(message: string, { action, waitMs, status, isUnsent = false }: CallErrorOptions) {
    super(message);
    this.action = action;
    this.waitMs = waitMs;
    this.status = status;
    this.isUnsent = isUnsent;
  }
}
