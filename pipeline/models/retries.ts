import type { Warn } from "../records/errors.js";
import { asSentence } from "../records/programs/program-output.js";
import { seededRandom } from "../stats/random.js";
import type { CallError } from "./endpoint.js";
import type { Queue, Slot } from "./queue.js";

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
  private readonly options: RetriesOptions;
  private readonly repliesAtStart: number;
  private repliesAtLastFailure: number;
  private failures = 0;
  private used = 0;

  constructor(options: RetriesOptions) {
    this.options = options;
    this.repliesAtStart = options.queue.replies;
    this.repliesAtLastFailure = options.queue.replies;
  }

  noteFailure(error: CallError, slot: Slot): void {
    const { key, queue, hasFailedBefore } = this.options;
    const message = asSentence(error.message);
    this.message = message;
    if (error.action === "pause") {
      queue.close(`${queue.label} is paused: ${message} When that is mended, run the same command again.`);
      return;
    }
    const isThrottled = THROTTLED.has(error.status ?? 0);
    if (isThrottled) queue.slowDown(slot);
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
