import { messageOf } from "../../records/errors.js";
import { asSentence } from "../../records/programs/program-output.js";
import type { Reply } from "../../records/reply.js";
import { hideKeys } from "../../records/secrets.js";
import { CallError } from "../endpoint.js";
import { networkCause } from "../unsent.js";
import { handlingOf, INVALID_CALL } from "./error-rules.js";
import type { Target } from "./provider.js";
import { ExchangeFault } from "./sdk-options.js";
import { readServerError } from "./server-error.js";

const LONGEST_MESSAGE = 500;
/** After this many unexplained 400s and not one reply, the fault is taken to lie with every request. */
const MOST_UNEXPLAINED = 3;

interface Attempt {
  /** Those that the server could repeat. */
  keys: string[];
  aborted: boolean;
}

export interface FailureReader {
  noteSuccess(): void;
  /** The reply for an error that belongs to one request. Any other is thrown as a `CallError`. */
  replyOrThrow(error: unknown, attempt: Attempt): Reply;
}

export function failureReader(target: Target, outputCap: number): FailureReader {
  let hasAnswered = false;
  let unexplained = 0;
  return {
    noteSuccess(): void {
      hasAnswered = true;
    },
    replyOrThrow(error: unknown, attempt: Attempt): Reply {
      const fault = faultWithin(error);
      if (!fault?.answer) throw unanswered(fault ?? error, target, attempt);
      const serverError = readServerError(fault.answer);
      const { status, waitMs } = serverError;
      const detail = `HTTP ${status}: ${printable(serverError.message, attempt.keys) || "no message"}`;
      const handling = handlingOf(serverError, target, outputCap);
      if ("action" in handling) {
        throw new CallError(withFix(detail, handling.fix), { action: handling.action, status, waitMs });
      }
      if (handling.unexplained && !hasAnswered && ++unexplained >= MOST_UNEXPLAINED) {
        const fix = "The server has refused every request so far. Check the model's settings.";
        throw new CallError(withFix(detail, fix), { action: "pause", status });
      }
      // A filter may have read the prompt, and an invalid call or an error inside a 200 comes after the work.
      const isFree = fault.answer.status >= 400 && handling.ending !== "refused" && !INVALID_CALL.test(detail);
      return { ending: handling.ending, detail, text: "", ...(isFree && { usage: { input: 0, output: 0 } }) };
    },
  };
}

function faultWithin(error: unknown): ExchangeFault | undefined {
  if (error instanceof ExchangeFault) return error;
  return error instanceof Error ? faultWithin(error.cause) : undefined;
}

function unanswered(error: unknown, { baseUrl }: Target, { keys, aborted }: Attempt): CallError {
  if (aborted) return new CallError(`${baseUrl} did not finish its answer in time.`, { action: "retry" });
  if (error instanceof CallError) return error;
  if (!(error instanceof ExchangeFault)) {
    return new CallError(withFix(`the SDK could not make the call: ${printable(messageOf(error), keys)}`), {
      action: "pause",
    });
  }
  if (error.networkError instanceof CallError) return error.networkError;
  const cause = printable(networkCause(error.networkError), keys);
  return new CallError(withFix(`the connection to ${baseUrl} failed: ${cause}`), { action: "retry" });
}

/** One short line with no key in it, even if the server sent the key back. */
function printable(text: string, keys: string[]): string {
  const line = hideKeys(text, keys)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}...` : line;
}

function withFix(problem: string, fix?: string): string {
  return `${asSentence(problem)}${fix ? ` ${fix}` : ""}`;
}

/** For a 200 whose JSON lacks what every reply of its protocol has. */
export function notAReply(missing: string): CallError {
  return new CallError(`the server's answer has no "${missing}", so it is not a model's reply. Check the base URL.`, {
    action: "retry",
    status: 200,
  });
}
