import { allDone } from "../../records/all-done.js";
import type { Question } from "../ask.js";
import type { BatchEndpoint } from "../endpoint.js";
import { BatchQueue, requestsIn } from "./batch-queue.js";
import { type BatchContext, sleep } from "./context.js";

const POLL = { firstSeconds: 1, growth: 1.5, longestSeconds: 60 };

/** How far the providers are with the open batches, in requests. */
export interface BatchProgress {
  batches: number;
  done: number;
  total: number;
}

/** Gathers questions into batches, and keeps what is in an open batch from being asked again in any way. */
export class Batches {
  private readonly queues = new Map<string, BatchQueue>();
  /** Whether a question of this pass was left to a batch. */
  private hasDeferred = false;
  private hasWarnedOfCap = false;

  constructor(private readonly context: BatchContext) {}

  /** Closes every open batch unread. */
  forget(): void {
    const { store, warn } = this.context;
    for (const batch of store.batches.listOpen()) {
      store.batches.close(batch);
      warn(`The batch ${batch.job ?? batch.tag} is forgotten. If it still runs, cancel it with its provider.`);
    }
  }

  /** Takes over the open batches of these models, and stores the results of those that have ended. */
  async open(endpoints: readonly BatchEndpoint[]): Promise<void> {
    const { store, batch: isOn, warn } = this.context;
    const live = new Set(endpoints.filter(({ batching }) => !batching?.api).map(({ label }) => label));
    if (isOn && live.size > 0)
      warn(`No Batch API serves ${[...live].join(", ")}, so its calls are live, at the full price.`);
    for (const batch of store.batches.listOpen()) {
      const able = endpoints.filter(({ queue, batching }) => queue === batch.queue && batching?.api);
      const endpoint = able.find(({ identity }) => identity === batch.identity) ?? able[0];
      if (endpoint) this.queueOf(endpoint)?.inherit(batch, endpoint);
    }
    await this.poll();
  }

  /** Whether the question is to be left to `take`, and not asked live. */
  takes<Request>(key: string, { endpoint }: Question<Request>): boolean {
    if (!endpoint.batching?.api) return false;
    return Boolean(this.context.batch) || this.context.store.batches.find(key) !== undefined;
  }

  async take<Request>(key: string, question: Question<Request>): Promise<undefined> {
    const { endpoint } = question;
    this.hasDeferred = true;
    if (this.context.batch && endpoint.batching) await this.queueOf(endpoint)?.gather(key, question, endpoint.batching);
  }

  /** Submits what a pass has gathered, and waits. Returns whether another pass could get further. */
  async endPass(onWait: (progress: BatchProgress) => void): Promise<boolean> {
    const { batch, wait = true, caller, signal, poll } = this.context;
    const queues = [...this.queues.values()];
    const isUnfinished = this.hasDeferred || caller.isStopped;
    this.hasDeferred = false;
    await allDone(queues.map((queue) => queue.flush()));
    if (!batch || !wait || !isUnfinished) return false;
    this.warnOfCap();
    const shouldTryAgain = queues.some((queue) => queue.shouldTryAgain) || caller.budget.isWaitingForLiveCalls;
    for (let looks = Math.max(0, ...queues.map(({ failures }) => failures)); ; looks++) {
      const awaited = queues.flatMap((queue) => queue.awaited);
      if (awaited.length === 0 && !shouldTryAgain) return false;
      const done = awaited.reduce((sum, open) => sum + open.done, 0);
      if (awaited.length > 0) onWait({ batches: awaited.length, done, total: requestsIn(awaited) });
      await sleep(poll ?? Math.min(POLL.firstSeconds * POLL.growth ** looks, POLL.longestSeconds), signal);
      if (signal?.aborted) return false;
      if ((await this.poll()) || shouldTryAgain) break;
    }
    caller.budget.makeRoom();
    for (const queue of queues) queue.lastFailure = undefined;
    return true;
  }

  pendingCauses(): string[] {
    const { store } = this.context;
    const causes = [...this.queues.values()].flatMap((queue) => queue.pendingCauses());
    const strays = store.batches.listOpen().filter(({ queue }) => !this.queues.has(queue));
    if (strays.length === 0) return causes;
    const jobs = strays.map(({ job, tag }) => job ?? tag).join(", ");
    const resume = "Run the command that submitted them again to collect their replies.";
    return [...causes, `Batches are open that this command does not read (${jobs}). ${resume}`];
  }

  discard(): void {
    for (const queue of this.queues.values()) queue.discard();
  }

  private async poll(): Promise<boolean> {
    return (await allDone([...this.queues.values()].map((queue) => queue.poll()))).includes(true);
  }

  private queueOf(endpoint: BatchEndpoint): BatchQueue | undefined {
    const { context, queues } = this;
    const { batching, limits, queue } = endpoint;
    if (batching?.api && !queues.has(queue)) {
      const { api } = batching;
      const account = api.open(limits.timeoutSeconds, context.signal);
      queues.set(queue, new BatchQueue(endpoint, { ...context, api, account, batching }));
    }
    return queues.get(queue);
  }

  private warnOfCap(): void {
    if (this.hasWarnedOfCap || !this.context.caller.budget.isShortOfMoney) return;
    this.hasWarnedOfCap = true;
    this.context.warn(
      "--max-cost does not cover the worst case of all the requests at once, so they go in batches one after another. " +
        "A higher cap or a lower maxTokens makes for fewer.",
    );
  }
}
