import { InputError } from "../../records/errors.js";
import type { Json } from "../../records/json.js";
import { quote } from "../../records/schema-errors.js";
import { asNumber, isMissing } from "../tables/cells.js";

/** The names under which people record whether a run went well, the surest first. */
export const OUTCOME_NAMES: string[] = ["outcome", "success", "successful", "reward", "passed", "correct"];

const SUCCESS = /^(success(ful)?|succeeded|correct)$/i;
const FAILURE = /^(failure|unsuccessful|incorrect)$/i;

/** From 0 to 1. Undefined for a value that is no success, failure or reward in that range. */
export function asRecordedOutcome(value: Json | undefined): number | undefined {
  if (typeof value === "object" || value === undefined) return undefined;
  const text = String(value).trim();
  const number = SUCCESS.test(text) ? 1 : FAILURE.test(text) ? 0 : asNumber(text);
  return number !== undefined && number >= 0 && number <= 1 ? number : undefined;
}

/** The recorded outcome from 0 to 1, or undefined for an empty value. Any other value is an error. */
export function readRecordedOutcome(value: Json | undefined): number | undefined {
  if (value === undefined || value === null) return undefined;
  const outcome = asRecordedOutcome(value);
  if (outcome !== undefined || (typeof value === "string" && isMissing(value.trim() || undefined))) return outcome;
  throw new InputError(`the outcome ${quote(value)} is not a success, a failure or a number from 0 to 1`, {
    fix: "Write true or false, or give the key another name.",
  });
}

/** The outcome on which several scores agree, if they do. */
export function agreedOutcome(outcomes: (number | undefined)[]): number | undefined {
  return new Set(outcomes).size === 1 ? outcomes[0] : undefined;
}

export function readTrial(value: Json | undefined): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== "object" && /^\d{1,9}(\.0+)?$/.test(String(value))) return Number(value);
  throw new InputError(`the trial ${quote(value)} is not a whole number`, { fix: "Count trials from 0." });
}
