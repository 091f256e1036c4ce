import type { JudgeOptions, MODEL_SETTING_OPTIONS } from "../../engine/job-options.js";
import { CONDITIONS, type Condition } from "../../records/verdict.js";
import { BATCHES, CALLS } from "./calls.js";
import type { FlagTable } from "./flag.js";
import {
  headerVariables,
  jsonObject,
  number,
  oneOf,
  perMinute,
  price,
  seconds,
  text,
  thinking,
  wholeNumber,
} from "./readers.js";

export type ModelFlags = Pick<JudgeOptions, (typeof MODEL_SETTING_OPTIONS)[number] | "timeout">;

export const JUDGE: FlagTable<
  Pick<JudgeOptions, "passAt" | "scale" | "judgeVersion" | "values"> & {
    judge: string;
    rubric: string;
    condition: Condition;
  }
> = {
  judge: {
    value: "SPEC",
    help: "A model such as openai:gpt-5.4, your own judge (module:FILE, 'exec:COMMAND' or a URL), rules:schema, rules:shortcuts or simulated:NAME",
    read: text,
  },
  rubric: {
    value: "FILE|NAME",
    help: "Your prompt file, or a built-in rubric: whole-trace, thorough, structured, structured-cautious, freeform or per-metric",
    read: text,
  },
  condition: {
    value: "NAME",
    help: "The ground truth that a judge sees: without-gt (default), with-gt, corrupted-gt or echo-gt",
    read: oneOf(CONDITIONS),
  },
  passAt: {
    value: "SCORE",
    help: "The lowest score that passes",
    read: number("a score on the judge's scale", () => true),
  },
  scale: {
    value: "SCALE",
    help: "The scale of a table's scores or your own judge's: pass/fail, levels (0,1,2), whole numbers (1-10) or a range (0..1)",
    read: text,
  },
  judgeVersion: {
    value: "TEXT",
    help: "Your own judge's version; a new one makes its stored verdicts stale",
    read: text,
  },
  values: { help: "Your own judge is meant to check argument values (default); --no-values says that it is not" },
};

export const MODEL_SETTINGS: FlagTable<ModelFlags> = {
  apiKeyEnv: {
    value: "VARIABLE",
    help: "The environment variable that holds the key (default: the provider's, such as OPENAI_API_KEY)",
    read: text,
  },
  headerEnv: {
    value: "HEADER=VARIABLE",
    help: "Send a header whose value is in an environment variable; repeatable",
    read: headerVariables,
  },
  entra: { help: "Sign in to Azure with Microsoft Entra, in place of a key" },
  api: { value: "NAME", help: "OpenAI's protocol: chat (default) or responses", read: oneOf(["chat", "responses"]) },
  apiVersion: { value: "VERSION", help: "The version of Azure's, Anthropic's or Gemini's API", read: text },
  temperature: {
    value: "T",
    help: "The sampling temperature (default: the provider's)",
    read: number("a number, 0 or more", (value) => value >= 0),
  },
  thinking: { value: "LEVEL", help: "on, off, an effort such as high, or a budget in tokens", read: thinking },
  maxTokens: { value: "N", help: "The longest reply, thinking included", read: wholeNumber(1) },
  structuredOutput: { help: "Send the reply's schema (default); --no-structured-output sends none" },
  extraBody: { value: "JSON", help: "An object to merge into each request; null removes a field", read: jsonObject },
  price: {
    value: "IN,OUT",
    help: "US dollars per million tokens, such as 2.5,10, then any for cache reads and writes (default: the list price)",
    read: price,
  },
  timeout: { value: "SECONDS", help: "How long to wait for one reply", read: seconds },
  retries: { value: "N", help: "Attempts at a call after the first", read: wholeNumber(0) },
  requestsPerMinute: { value: "N", help: "Make at most this many calls a minute", read: perMinute },
  tokensPerMinute: { value: "N", help: "Use at most this many tokens a minute", read: perMinute },
};

/** The last groups of flags in every command that asks a judge and has no study file. */
export const ASKING: {
  "Model settings": typeof MODEL_SETTINGS;
  "Calls and cost": typeof CALLS;
  Batches: typeof BATCHES;
} = {
  "Model settings": MODEL_SETTINGS,
  "Calls and cost": CALLS,
  Batches: BATCHES,
};
