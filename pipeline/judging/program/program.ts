import type { Limits, Price } from "../../models/endpoint.js";
import { isJsonObject, type Json } from "../../records/json.js";
import type { Metric } from "../../records/metrics.js";
import type { Scale } from "../../records/scale.js";
import type { Masked } from "../../records/secrets.js";
import type { ChatMessage } from "../chat-messages.js";
import type { JudgeView } from "../judge.js";

/** What the user's own judge is given. The id says nothing about the plan, and is new for every call. */
export interface JudgeRequest extends JudgeView {
  id: string;
  /** The whole trace, as OpenAI chat messages. */
  messages: ChatMessage[];
}

/** What it gives back. Scores run from 0 to 1 unless the judge's `scale` says otherwise. */
export type JudgeReply = ({ scores: Partial<Record<Metric, number>> } | { score: number } | { pass: boolean }) & {
  reason?: string;
  /** The chance that the verdict is right, from 0 to 1. */
  confidence?: number;
};

/** A judge in your own code. To give no verdict, it throws. */
export type JudgeFunction = (request: JudgeRequest) => JudgeReply | Promise<JudgeReply>;

/** The key of a judge's function. JSON has no such keys, so a run is stored without it. */
export const FUNCTION: unique symbol = Symbol("judge function");

/** Where a judge is. Paths are relative to `folder`, and `hash` covers its files or its source. Keys are masked. */
export type Address = Masked &
  (
    | { kind: "module"; file: string; folder: string; hash: string }
    | { kind: "exec"; words: string[]; folder: string; hash: string }
    | { kind: "function"; name: string; hash: string; [FUNCTION]?: JudgeFunction }
    | { kind: "http"; url: string; apiKeyEnv?: string }
  );

/** The user's own judge, resolved. It holds no secret, and is enough to find the judge's stored replies. */
export interface Program {
  address: Address;
  version?: string;
  scale: Scale;
  isScaleStated: boolean;
  values: boolean;
  limits: Limits;
  price?: Price;
  maxTokens: number;
}

/** What a judge wrote, or why it gave no answer, as the end of a sentence that begins "The judge". */
export type ExchangeResult = { text: string } | { failure: string };

export interface TransportOptions {
  env: NodeJS.ProcessEnv;
  place: string;
  timeoutSeconds: number;
}

interface ExchangeOptions {
  /** Whether it must be the only request in flight, so that no other can be the cause of a failure. */
  isAlone: boolean;
  isWanted(): boolean;
}

/** Carries requests to a judge: to its function, over a pipe to its process, or over HTTP. */
export interface Transport {
  /** Throws an `InputError` if no call could succeed. */
  check(): void;
  /** Undefined if the request was no longer wanted when its turn came. */
  exchange(request: JudgeRequest, options: ExchangeOptions): Promise<ExchangeResult | undefined>;
  /** The end of what the judge printed besides its replies. */
  log(): string;
  close(): Promise<void>;
}

/** Lets requests be in flight together, apart from those that must be alone. */
export function inTurns(send: (request: JudgeRequest) => Promise<ExchangeResult>): Transport["exchange"] {
  const inFlight = new Set<Promise<unknown>>();
  let lastAlone: Promise<unknown> = Promise.resolve();
  return (request, { isAlone, isWanted }) => {
    const turn = Promise.allSettled(isAlone ? inFlight : [lastAlone]);
    const exchange = turn.then(() => (isWanted() ? send(request) : undefined));
    inFlight.add(exchange);
    if (isAlone) lastAlone = exchange;
    return exchange.finally(() => inFlight.delete(exchange));
  };
}

/** A reply that reports an error is a failure, whatever score stands beside it. */
export function resultOf(text: string, reply: Json | undefined): ExchangeResult {
  const error = isJsonObject(reply) && reply.error;
  return error ? { failure: `gave an error: ${typeof error === "string" ? error : JSON.stringify(error)}` } : { text };
}

export function timedOut(seconds: number): ExchangeResult {
  return { failure: `gave no reply within ${seconds} s (timeoutSeconds)` };
}
