import { entryFor, type JudgeChoice } from "../judging/program/judge-function.js";
import { BATCH_OPTIONS } from "../models/batch/options.js";
import type { ModelSettings, Thinking } from "../models/chat.js";
import type { Price } from "../models/endpoint.js";
import { InputError } from "../records/errors.js";
import { suggest } from "../records/suggest.js";
import { CONDITIONS, type Condition } from "../records/verdict.js";
import type { CallOptions } from "./session.js";
import type { JudgeEntry } from "./study-file.js";

export const DEFAULT_RUBRIC = "thorough";
/** The default of `audit` and `compare`, whose probes test policy and honesty too. */
export const RUBRIC_FOR_PROBES = "whole-trace";
/** Judges are deployed without a ground truth. */
export const DEFAULT_CONDITION: Condition = "without-gt";

/** The settings of a model that are options under the same name. */
export const MODEL_SETTING_OPTIONS = [
  "temperature",
  "thinking",
  "maxTokens",
  "apiKeyEnv",
  "headerEnv",
  "entra",
  "api",
  "apiVersion",
  "structuredOutput",
  "extraBody",
  "price",
  "requestsPerMinute",
  "tokensPerMinute",
  "retries",
] as const;

/** What a judge may need when there is no study file to say it in. */
export interface JudgeOptions extends Pick<ModelSettings, (typeof MODEL_SETTING_OPTIONS)[number]> {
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
  /** Whether the user's own judge is meant to check argument values. Default: true. */
  values?: boolean;
  /** The lowest score that passes. */
  passAt?: number;
}

/** The options that say which model is asked, and how. */
export const MODEL_OPTIONS: readonly (keyof JudgeOptions)[] = [
  ...MODEL_SETTING_OPTIONS,
  "timeout",
  "judgeVersion",
  "values",
];

/** The model settings among some options. What was not given is absent, so that defaults apply. */
export function modelSettingsOf(options: JudgeOptions): Omit<ModelSettings, "model"> {
  const given = [...MODEL_SETTING_OPTIONS.map((name) => [name, options[name]]), ["timeoutSeconds", options.timeout]];
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** The entry that a study file would have for this judge. What was not given is absent, so that defaults apply. */
export function judgeEntryOf(judge: JudgeChoice, options: JudgeOptions): JudgeEntry {
  const { baseUrl, concurrency, scale, values, passAt } = options;
  const settings: Omit<JudgeEntry, "model"> = {
    baseUrl,
    concurrency,
    ...modelSettingsOf(options),
    version: options.judgeVersion,
    scale,
    values,
    passAt,
  };
  return {
    ...entryFor(judge),
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
  };
}

/** What the jobs that need no study file have in common. */
export interface JobOptions extends CallOptions, JudgeOptions {
  /** What the judge is shown as ground truth. Default: `without-gt`. */
  condition?: Condition;
  /** Of every random choice. Default: 1. */
  seed?: number;
  /** Use at most this many records, chosen by the seed. */
  limit?: number;
  /** The run folder. Default: `reports/<job>`, such as `reports/audit`. */
  out?: string;
}

/** The options that mean nothing for verdicts that are recorded already. */
export const ASKING_OPTIONS: readonly (keyof JobOptions)[] = [
  "limit",
  "baseUrl",
  "concurrency",
  "maxCost",
  "maxCalls",
  "refresh",
  "retryFailed",
  ...MODEL_OPTIONS,
  ...BATCH_OPTIONS,
];

/** A caller in code has not passed the checks on flags. `counts` are the job's own, by name. */
export function checkJobOptions(options: JobOptions, counts: Record<string, number | undefined> = {}): void {
  const { condition, seed, limit } = options;
  checkChoice(condition, CONDITIONS, "--condition");
  if (seed !== undefined && !Number.isInteger(seed)) {
    throw new InputError(`${seed} will not do`, { place: "--seed", fix: "Give a whole number." });
  }
  for (const [name, value] of Object.entries({ limit, ...counts })) {
    if (value === undefined || (Number.isInteger(value) && value >= 1)) continue;
    throw new InputError(`${value} will not do`, { place: `--${name}`, fix: "Give a whole number, 1 or more." });
  }
}

export function checkChoice(given: string | undefined, choices: readonly string[], place: string): void {
  if (given === undefined || choices.includes(given)) return;
  throw new InputError(`"${given}" is not known`, { place, fix: suggest(given, choices) });
}

/** An option that would change nothing is an error, lest the user think that it did. */
export function refuseOptions<Options>(
  options: Options,
  names: readonly (keyof Options & string)[],
  why: string,
): void {
  const given = names.find((name) => options[name] !== undefined && options[name] !== false);
  if (!given) return;
  throw new InputError(`it has no use here, since ${why}`, { place: flagOf(given), fix: "Remove it." });
}

/** Messages name an option by its flag. */
export function flagOf(option: string): string {
  return `--${option === "columns" ? "column" : option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
