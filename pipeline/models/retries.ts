import type { Warn } from "../records/errors.js";
import { asSentence } from "../records/programs/program-output.js";
import type { Reply } from "../records/reply.js";
import { seededRandom } from "../stats/random.js";
import { CallError, type Endpoint } from "./endpoint.js";
import type { Permit, Queue } from "./queue.js";

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8_000;
const JITTER = 0.25;
const LONG_HINT_MS = 10_000;
const ABSURD_HINT_MS = 15 * 60_000;
const THROTTLED = new Set([429, 529]);
/** The share of a retry that a 429 uses up while other requests get through: it is the price of finding the limit. */
const THROTTLED_WEIGHT = 0.25;

interface RetriesOptions {
  key: string;
  queue: Queue;
  /** Whether the request used up its retries in an earlier command. */
  hasFailedBefore(): boolean;
  warn: Warn;
}

/** Follows one request's failed attempts: it tells the queue what each means, and says whether to try again. */
export class Retries {
  isUsedUp = false;
  /** The last error, as the end of a sentence. */
  message = "";
  private readonly repliesAtStart: number;
  private repliesAtLastFailure: number;
  private failures = 0;
  private used = 0;

  constructor(private readonly options: RetriesOptions) {
    this.repliesAtStart = options.queue.replies;
    this.repliesAtLastFailure = options.queue.replies;
  }

  noteFailure(error: CallError, permit: Permit): void {
    const { key, queue, hasFailedBefore } = this.options;
    const message = asSentence(error.message);
    this.message = message;
    if (error.action === "pause") {
      queue.close(`${queue.label} is paused: ${message} When that is mended, run the same command again.`);
      return;
    }
    const isThrottled = THROTTLED.has(error.status ?? 0);
    if (isThrottled) queue.slowDown(permit);
    if (error.waitMs) this.obey(error.waitMs);

    this.failures++;
    this.used += isThrottled && queue.replies > this.repliesAtLastFailure ? THROTTLED_WEIGHT : 1;
    this.repliesAtLastFailure = queue.replies;
    this.isUsedUp = this.used > queue.limits.retries;

    // A request that fails while others succeed, or that failed in an earlier command, says nothing of the server.
    // Otherwise a few bad requests at the head of the work would stop every rerun at the same place.
    if (error.isUnsent || (queue.replies === this.repliesAtStart && !hasFailedBefore())) {
      queue.noteFailure({ key, isLast: this.isUsedUp, isThrottled, message });
    }
  }

  backoffMs(): number {
    const full = Math.min(FIRST_BACKOFF_MS * 2 ** (this.failures - 1), LONGEST_BACKOFF_MS);
    return full * (1 - JITTER * seededRandom("backoff", this.options.key, this.failures)());
  }

  private obey(waitMs: number): void {
    const { queue, warn } = this.options;
    const wait = waitMs < 120_000 ? `${Math.ceil(waitMs / 1000)} s` : `${Math.ceil(waitMs / 60_000)} min`;
    const request = `${queue.label} asks us to wait ${wait}: ${this.message}`;
    if (waitMs > ABSURD_HINT_MS) queue.close(`${request} Run the same command again after that.`);
    else if (queue.hold(waitMs) && waitMs >= LONG_HINT_MS) warn(request);
  }
}

/** `setTimeout` fires at once on anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const GATEWAY_TIMEOUTS = new Set([408, 504, 524]);

/** Sends a request once. It ends on time even if the endpoint ignores its signal. Other errors are thrown. */
export async function attempt<Request>(
  endpoint: Endpoint<Request>,
  request: Request,
  timeoutSeconds: number,
): Promise<Reply | CallError> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Reply>((resolve, reject) => {
      const giveUp = (): void => {
        const error = new CallError(`no reply within ${timeoutSeconds} s (timeoutSeconds)`, { action: "retry" });
        reject(error);
        controller.abort(error);
      };
      timer = setTimeout(giveUp, Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS));
      endpoint.send(request, controller.signal).then(resolve, reject);
    });
  } catch (error) {
    if (error instanceof CallError) return error;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether the model may have done the work all the same: the call timed out, or its reply was cut or garbled. */
export function mayHaveBeenBilled(error: CallError): boolean {
  if (error.status === undefined) return error.action === "retry" && !error.isUnsent;
  return error.status < 300 || GATEWAY_TIMEOUTS.has(error.status);
}
