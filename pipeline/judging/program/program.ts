import type { Limits, Price } from "../../models/endpoint.js";
import { isJsonObject, type Json } from "../../records/json.js";
import type { Scale } from "../../records/scale.js";
import type { Masked } from "../../records/secrets.js";
import type { JudgeRequest } from "./contract.js";

/** Where a judge is. Paths are relative to `folder`, and `hash` covers the files that it names. Keys are masked. */
export type Address = Masked &
  (
    | { kind: "module"; file: string; folder: string; hash: string }
    | { kind: "exec"; words: string[]; folder: string; hash: string }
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
export type Outcome = { text: string } | { failure: string };

interface ExchangeOptions {
  /** Whether it must be the only request in flight, so that no other can be the cause of a failure. */
  isAlone: boolean;
  isWanted(): boolean;
}

/** The way to a judge. */
export interface Transport {
  /** Throws an `InputError` if no call could succeed. */
  check(): void;
  /** Undefined if the request was no longer wanted when its turn came. */
  exchange(request: JudgeRequest, options: ExchangeOptions): Promise<Outcome | undefined>;
  /** The end of what the judge printed besides its replies. */
  log(): string;
  close(): Promise<void>;
}

/** A reply that reports an error is a failure, whatever score stands beside it. */
export function outcomeOf(text: string, reply: Json | undefined): Outcome {
  const error = isJsonObject(reply) && reply.error;
  return error ? { failure: `gave an error: ${typeof error === "string" ? error : JSON.stringify(error)}` } : { text };
}

export function silenceFor(seconds: number): Outcome {
  return { failure: `gave no reply within ${seconds} s (timeoutSeconds)` };
}
