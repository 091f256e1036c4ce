import type { Thinking } from "../models/chat.js";
import type { Price } from "../models/endpoint.js";
import type { JudgeEntry } from "./study-file.js";

/** What a judge may need when there is no study file to say it in. */
export interface JudgeOptions {
  /** The model's server. A `compatible:` model needs one. */
  baseUrl?: string;
  /** Calls at once, per judge. */
  concurrency?: number;
  /** Default: the provider's. */
  temperature?: number;
  /** On or off, an effort such as `high`, or a budget in tokens. */
  thinking?: Thinking;
  /** The longest reply, thinking included. */
  maxTokens?: number;
  /** The name of the environment variable that holds the key. */
  apiKeyEnv?: string;
  /** In US dollars per million tokens. */
  price?: Price;
  /** In seconds, for one call. */
  timeout?: number;
  /** Of the user's own judge. A new one makes its stored verdicts stale. */
  judgeVersion?: string;
  /** Of the user's own judge or of a verdict table, such as `1-10`. */
  scale?: string;
  /** The lowest score that passes. */
  passAt?: number;
}

/** The options that say which model is asked, and how. */
export const MODEL_OPTIONS = [
  "temperature",
  "thinking",
  "maxTokens",
  "apiKeyEnv",
  "price",
  "timeout",
  "judgeVersion",
] as const;

/** The entry that a study file would have for this judge. What was not given is absent, so that defaults apply. */
export function judgeEntryOf(spec: string, options: JudgeOptions): JudgeEntry {
  const { baseUrl, concurrency, temperature, thinking, maxTokens, apiKeyEnv, price, scale, passAt } = options;
  const settings: Omit<JudgeEntry, "model"> = {
    baseUrl,
    concurrency,
    temperature,
    thinking,
    maxTokens,
    apiKeyEnv,
    price,
    timeoutSeconds: options.timeout,
    version: options.judgeVersion,
    scale,
    passAt,
  };
  return { model: spec, ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) };
}
