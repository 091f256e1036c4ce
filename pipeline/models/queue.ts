import type { Limits } from "./endpoint.js";

/** A start may catch up by this much after a late timer. The minute is stretched to match, so the rate still holds. */
const TIMER_SLACK_MS = 20;
const MINUTE_MS = 60_000 + TIMER_SLACK_MS;

/** Permission to send one attempt. It must be released. */
export interface Permit {
  /** How often concurrency had been cut when it was given, so that one burst of 429s makes one cut. */
  cuts: number;
}

interface Waiter {
  tokens: number;
  resolve(permit: Permit | undefined): void;
}

/** Decides when the next attempt may go to one server. */
export class Queue {
  /** The strictest of its endpoints' limits. */
  readonly limits: Required<Limits> = {
    concurrency: Infinity,
    requestsPerMinute: Infinity,
    tokensPerMinute: Infinity,
    timeoutSeconds: Infinity,
    retries: Infinity,
  };
  /** Why the server gets no more calls from this command. */
  cause: string | undefined;
  replies = 0;
  private readonly labels = new Set<string>();
  private readonly waiting: Waiter[] = [];
  private readonly sleepers = new Set<() => void>();
  private inFlight = 0;
  /** The concurrency that the server bears: halved by a 429, and raised by one for each round of replies. */
  private window = Infinity;
  private cuts = 0;
  private heldUntil = 0;
  private nextRequestAt = -Infinity;
  private nextTokensAt = -Infinity;
  private outage: Outage | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  get label(): string {
    return [...this.labels].join(", ");
  }

  join(label: string, limits: Limits): void {
    this.labels.add(label);
    for (const name of Object.keys(this.limits) as (keyof Limits)[]) {
      this.limits[name] = Math.min(this.limits[name], limits[name] ?? Infinity);
    }
    this.window = Math.min(this.window, this.limits.concurrency);
  }

  /** Waits for a turn, first come first served. Undefined means that the queue has closed. */
  acquire(tokens: number): Promise<Permit | undefined> {
    if (this.isClosed) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      this.waiting.push({ tokens, resolve });
      this.admit();
    });
  }

  release(): void {
    this.inFlight--;
    this.admit();
  }

  /** `extraTokens` is how far the reply's usage passed the estimate that its turn was given for. */
  noteReply(extraTokens: number): void {
    this.replies++;
    this.outage = undefined;
    this.window = Math.min(this.limits.concurrency, this.window + 1 / this.window);
    this.nextTokensAt += (extraTokens * MINUTE_MS) / this.limits.tokensPerMinute;
  }

  noteFailure(failure: FailedAttempt): void {
    this.outage ??= new Outage();
    this.outage.add(failure);
  }

  slowDown(permit: Permit): void {
    if (permit.cuts < this.cuts) return;
    this.cuts++;
    this.window = Math.max(1, this.window / 2);
  }

  /** Sends nothing for this long. Returns whether that begins a hold, and does not just lengthen one. */
  hold(waitMs: number): boolean {
    const now = performance.now();
    const isNew = this.heldUntil <= now;
    this.heldUntil = Math.max(this.heldUntil, now + waitMs);
    return isNew;
  }

  /** A wait that ends early when the queue closes. */
  sleep(waitMs: number): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, waitMs);
      this.sleepers.add(wake);
    });
  }

  /** Refuses every waiting attempt, and every later one. `cause` is given when the server is the reason. */
  close(cause?: string): void {
    this.cause ??= cause;
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const waiter of this.waiting.splice(0)) waiter.resolve(undefined);
    for (const wake of this.sleepers) wake();
  }

  private admit(): void {
    clearTimeout(this.timer);
    const evidence = this.outage?.evidence;
    if (evidence) {
      // A slow call that is still in flight may yet show that the server is up.
      if (this.inFlight > 0) return;
      this.close(`${this.label} seems to be down: ${evidence} Run the same command again when it is back.`);
    }
    for (let next = this.waiting[0]; next && this.inFlight + 1 <= this.window; next = this.waiting[0]) {
      const now = performance.now();
      const waitMs = Math.max(this.heldUntil, this.nextRequestAt, this.nextTokensAt) - now;
      if (waitMs > 0) {
        this.timer = setTimeout(() => this.admit(), Math.min(Math.ceil(waitMs), MINUTE_MS));
        return;
      }
      this.pace(now, next.tokens);
      this.inFlight++;
      this.waiting.shift();
      next.resolve({ cuts: this.cuts });
    }
  }

  /** Starts are spread evenly, because providers enforce a minute's limit over much shorter spans. */
  private pace(now: number, tokens: number): void {
    const earliest = now - TIMER_SLACK_MS;
    this.nextRequestAt = Math.max(this.nextRequestAt, earliest) + MINUTE_MS / this.limits.requestsPerMinute;
    this.nextTokensAt = Math.max(this.nextTokensAt, earliest) + (tokens * MINUTE_MS) / this.limits.tokensPerMinute;
  }
}

/** Requests that must fail before the server is blamed, and not the requests. */
const LEAST_FAILING_REQUESTS = 3;
const LEAST_ATTEMPTS = 12;
const PATIENCE_MS = 30_000;

interface FailedAttempt {
  key: string;
  /** Whether it used up the request's retries. */
  isLast: boolean;
  /** A server that says "slow down" is up, so time alone does not count against it. */
  isThrottled: boolean;
  message: string;
}

/** The failures since a server's last reply, and whether they show that it is down. */
class Outage {
  /** What was seen, once it is enough to give up on. */
  evidence: string | undefined;
  private readonly since = performance.now();
  private readonly failing = new Set<string>();
  private attempts = 0;
  private usedUp = 0;

  add({ key, isLast, isThrottled, message }: FailedAttempt): void {
    this.failing.add(key);
    this.attempts++;
    if (isLast) this.usedUp++;
    const hasLasted =
      !isThrottled && this.failing.size >= LEAST_FAILING_REQUESTS && performance.now() - this.since >= PATIENCE_MS;
    if (hasLasted || (this.usedUp >= LEAST_FAILING_REQUESTS && this.attempts >= LEAST_ATTEMPTS)) {
      this.evidence = `${this.attempts} attempts in a row failed, the last with: ${message}`;
    }
  }
}
