import { BATCH_OPTIONS } from "../models/batch/options.js";
import { InputError } from "../records/errors.js";
import { suggest } from "../records/suggest.js";
import { CONDITIONS, type Condition } from "../records/verdict.js";
import { type JudgeOptions, MODEL_OPTIONS } from "./judge-options.js";
import type { CallOptions } from "./session.js";

export const DEFAULT_RUBRIC = "thorough";
/** Judges are deployed without a ground truth. */
export const DEFAULT_CONDITION: Condition = "without-gt";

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
