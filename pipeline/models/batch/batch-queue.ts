import { withBareIntegers } from "../../records/long-integers.js";
import { count } from "../../records/phrases.js";
import { asSentence } from "../../records/programs/program-output.js";
import type { Batch } from "../../store/batches.js";
import type { Question } from "../ask.js";
import { worstCostOf } from "../budget.js";
import { type BatchEndpoint, type Batching, CallError } from "../endpoint.js";
import { batchPrice } from "./batching.js";
import { Draft } from "./draft.js";
import { type BatchEnd, type Channel, OpenBatch, submit } from "./open-batch.js";

/** Each try can take a day, so there are fewer than for a live call. */
const MOST_RESENDS = 2;

/** The batches of one model on one account: those being gathered, and those that are open. */
export class BatchQueue {
  /** Newest first, so that when a full queue refuses several, `room` is set last by the oldest, which is the largest. */
  readonly open: OpenBatch[] = [];
  /** Submissions that failed, in a row. */
  failures = 0;
  /** Why the last one did. Nothing more is gathered until the next pass. */
  lastFailure: string | undefined;
  /** Why the model gets no more batches from this command. */
  private pause: string | undefined;
  private readonly unreachable = new Map<OpenBatch, string>();
  private readonly drafts = new Map<BatchEndpoint, Draft>();
  /** Keys that are in a draft, and not yet in the store. */
  private readonly gathered = new Set<string>();
  private readonly misses = new Map<string, number>();
  private readonly usedUp = { count: 0, problem: "" };
  /** The most requests that the provider has been seen to take at one time. */
  private room = Infinity;
  private sending: Promise<void> = Promise.resolve();
  private readonly mostResends: number;

  constructor(
    private readonly endpoint: BatchEndpoint,
    private readonly channel: Channel,
  ) {
    this.mostResends = Math.min(endpoint.limits.retries, MOST_RESENDS);
  }

  /** The open batches that are still worth a look. */
  get awaited(): OpenBatch[] {
    return this.open.filter((open) => !this.unreachable.has(open));
  }

  get shouldTryAgain(): boolean {
    return this.lastFailure !== undefined && this.pause === undefined;
  }

  /** Takes over a batch that an earlier command left open. */
  inherit(batch: Batch, endpoint: BatchEndpoint): void {
    const hold = { calls: batch.requests, cost: batch.worstCost ?? Infinity, isInherited: true };
    this.channel.caller.budget.inherit(hold);
    this.open.unshift(new OpenBatch(batch, hold, endpoint, this.channel));
  }

  async gather<Request>(
    key: string,
    { endpoint, request }: Question<Request>,
    batching: Batching<Request>,
  ): Promise<void> {
    const { api, caller, scratch } = this.channel;
    const price = await batchPrice(endpoint);
    // Without this wait, requests would pile up on the disk faster than they can be uploaded.
    await this.sending;
    if (!this.mayGather(key)) return;
    const { body, names } = batching.write(request);
    const text = withBareIntegers(JSON.stringify(api.line(key, body))) + (api.separator ?? "\n");
    const last = this.drafts.get(endpoint);
    if (last && !last.hasRoomFor(text, api.limits)) this.send(last);
    const draft = this.drafts.get(endpoint) ?? new Draft(endpoint, scratch);
    this.drafts.set(endpoint, draft);
    const worstCost = price ? worstCostOf(endpoint.tokens(request), price) : Infinity;
    if (caller.budget.addToHold(draft.hold, endpoint.label, worstCost)) {
      draft.add(key, text, names);
      this.gathered.add(key);
    }
    await this.sending;
  }

  /** Submits what has been gathered. */
  flush(): Promise<void> {
    for (const draft of this.drafts.values()) this.send(draft);
    return this.sending;
  }

  /** Looks at each open batch once. Returns whether any has ended. */
  async poll(): Promise<boolean> {
    const before = this.open.length;
    for (const open of this.awaited) {
      try {
        const end = await open.look();
        open.failures = 0;
        if (end) this.noteEnd(open, end);
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        const isHopeless = error.action === "pause" || ++open.failures > this.endpoint.limits.retries;
        if (isHopeless && !this.channel.signal?.aborted) this.unreachable.set(open, error.message);
      }
    }
    return this.open.length < before;
  }

  pendingCauses(): string[] {
    const { label } = this.endpoint;
    const { awaited, pause, lastFailure, usedUp } = this;
    const jobs = awaited.map(({ batch }) => batch.job ?? "not yet confirmed").reverse();
    const waiting = `${label} has ${count(requestsIn(awaited), "request")} in ${count(jobs.length, "open batch", "open batches")}`;
    const resume = this.channel.batch
      ? "Run the same command again to collect the replies."
      : "They are not asked twice: run again later, or add --batch to wait for them.";
    return [
      pause && `${label} is paused: ${asSentence(pause)} When that is mended, run the same command again.`,
      !pause &&
        lastFailure &&
        `A batch could not be submitted to ${label}: ${asSentence(lastFailure)} Run the same command again.`,
      jobs.length > 0 && `${waiting} (${jobs.join(", ")}). ${resume}`,
      ...[...this.unreachable].map(
        ([{ batch }, message]) =>
          `The batch ${batch.job ?? batch.tag} of ${label} could not be read: ${asSentence(message)} ` +
          "Run the same command to try again, or add --forget-batches to pay for its requests anew.",
      ),
      usedUp.count > 0 &&
        `${count(usedUp.count, "request")} to ${label} got no reply in any batch, the last with: ` +
          `${asSentence(usedUp.problem)} Run the same command to try again.`,
    ].filter((cause) => typeof cause === "string");
  }

  discard(): void {
    for (const draft of this.drafts.values()) draft.remove();
  }

  private mayGather(key: string): boolean {
    if (this.pause || this.lastFailure || (this.misses.get(key) ?? 0) > this.mostResends) return false;
    if (this.gathered.has(key) || this.channel.store.batches.find(key)) return false;
    return this.gathered.size + requestsIn(this.open) < this.room;
  }

  private send(draft: Draft): void {
    this.drafts.delete(draft.endpoint);
    this.sending = this.sending.then(async () => {
      const { caller, signal } = this.channel;
      try {
        const isWanted = draft.items.size > 0 && !this.pause && !this.lastFailure && !signal?.aborted;
        const { open, error } = isWanted ? await submit(draft, this.channel) : {};
        if (open) this.open.unshift(open);
        else caller.budget.cancelHold(draft.hold);
        if (error) this.noteFailure(error, draft.items.size);
        else if (open) this.failures = 0;
      } finally {
        for (const key of draft.items.keys()) this.gathered.delete(key);
        draft.remove();
      }
    });
  }

  private noteFailure(error: CallError, requests: number): void {
    this.lastFailure = error.message;
    if (error.action === "pause" || ++this.failures > this.endpoint.limits.retries) this.pause = error.message;
    else if (error.status === 429 && requests > 1) this.narrow(requests);
  }

  private noteEnd(open: OpenBatch, { unanswered, problem, pause, isQueueFull }: BatchEnd): void {
    const { label } = this.endpoint;
    const { job, requests } = open.batch;
    this.open.splice(this.open.indexOf(open), 1);
    this.pause ??= pause;
    if (pause || unanswered.length === 0 || job === undefined) return;
    const warning = `The batch ${job} of ${label} left ${count(unanswered.length, "request")} unanswered`;
    this.channel.warn(`${warning}: ${asSentence(problem)}`);
    if (isQueueFull && requests > 1) this.narrow(requests);
    else for (const key of unanswered) this.noteMiss(key, problem);
  }

  private noteMiss(key: string, problem: string): void {
    const misses = (this.misses.get(key) ?? 0) + 1;
    this.misses.set(key, misses);
    if (misses > this.mostResends) Object.assign(this.usedUp, { count: this.usedUp.count + 1, problem });
  }

  /** Lowers `room` after a refusal. An account may queue only so many tokens, and no API tells how many. */
  private narrow(refused: number): void {
    this.room = Math.max(requestsIn(this.open), Math.floor(refused / 2));
  }
}

export function requestsIn(batches: OpenBatch[]): number {
  return batches.reduce((sum, { batch }) => sum + batch.requests, 0);
}
