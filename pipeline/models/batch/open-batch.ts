import type { Batch } from "../../store/batches.js";
import type { Hold } from "../budget.js";
import { type BatchEndpoint, type Batching, CallError } from "../endpoint.js";
import type { Account, BatchApi, JobState } from "./api.js";
import { batchPrice } from "./batching.js";
import { type BatchContext, sleep } from "./context.js";
import type { Draft } from "./draft.js";

/** How long a job whose creation was cut off is given to turn up in the provider's list. */
const GRACE_SECONDS = 10;

/** The command's context, with the Batch API and the account of one model. */
export interface Channel extends BatchContext {
  api: BatchApi;
  account: Account;
  batching: Batching<never>;
}

export interface BatchEnd {
  /** The keys that got no reply, and the last reason given. */
  unanswered: string[];
  problem: string;
  /** Why no more should be sent to this model. */
  pause?: string;
  isQueueFull?: boolean;
}

/** A batch from its record in the store until its results are stored. */
export class OpenBatch {
  /** Requests that the provider has done with. */
  done = 0;
  /** Looks at it that failed, in a row. */
  failures = 0;
  /** What its replies have cost, or undefined once that of one is unknown. */
  private billed: number | undefined = 0;

  constructor(
    readonly batch: Batch,
    private readonly hold: Hold,
    private readonly endpoint: BatchEndpoint,
    private readonly channel: Channel,
  ) {}

  /** Stores its results if it has ended, and closes it. A failure to reach the provider is thrown as a `CallError`. */
  async look(): Promise<BatchEnd | undefined> {
    const { account, signal } = this.channel;
    const job = this.batch.job ?? (await this.findJob());
    if (signal?.aborted) return undefined;
    if (job === undefined) return this.close({ problem: "the provider did not create the job" });
    const state = await account.call((client) => client.state(job));
    this.done = state.done;
    if (!state.hasEnded) return undefined;
    const end = await this.storeResults(state);
    if (end) return this.close(end);
    this.change({ job: undefined, isGuess: undefined, wrongGuesses: [...(this.batch.wrongGuesses ?? []), job] });
    return this.look();
  }

  private async findJob(): Promise<string | undefined> {
    const { api, account, store, poll, signal } = this.channel;
    const known = store.batches.list().flatMap(({ job, isGuess }) => (isGuess ? [] : (job ?? [])));
    const others = new Set([...known, ...(this.batch.wrongGuesses ?? [])]);
    const search = async (): Promise<string | undefined> =>
      (await account.call((client) => client.search(this.batch))).find((id) => !others.has(id));
    const job = (await search()) ?? (await sleep(poll ?? GRACE_SECONDS, signal).then(search));
    if (job !== undefined) this.change({ job, isGuess: !api.isTagged });
    return job;
  }

  /** Stores the job's results. Undefined when they show that the job is someone else's. */
  private async storeResults(state: JobState): Promise<Omit<BatchEnd, "unanswered"> | undefined> {
    const { account, batching, store, caller } = this.channel;
    const { tag, afterRow, isGuess } = this.batch;
    const { refusal, ending = "completed" } = state;
    const [read, price] = [batching.reader(), await batchPrice(this.endpoint)];
    let problem = refusal?.message ?? `the job ended with no result (${ending})`;
    let pause = refusal && !refusal.isQueueFull ? `its batch failed: ${refusal.message}` : undefined;
    // Whoever cancelled it did not want to pay for the rest.
    if (ending === "cancelled") pause = "its batch was cancelled";
    for (const result of state.results) {
      for await (const { key, outcome } of account.results(result)) {
        const item = store.batches.find(key);
        if (item?.tag !== tag && isGuess) return undefined;
        if (item?.tag !== tag || store.findReply(key, afterRow)) continue;
        const reply = read(outcome, item);
        if (reply instanceof CallError) {
          problem = reply.message;
          if (reply.action === "pause") pause = reply.message;
          continue;
        }
        const { cost } = caller.receive(key, reply, price);
        if ("status" in outcome && outcome.status < 300) this.bill(cost);
      }
    }
    return { problem, pause, isQueueFull: refusal?.isQueueFull };
  }

  private bill(cost: number | undefined): void {
    this.billed = this.billed === undefined || cost === undefined ? undefined : this.billed + cost;
  }

  private async close(end: Omit<BatchEnd, "unanswered">): Promise<BatchEnd> {
    const { store, caller } = this.channel;
    // Before the batch is closed, so that a command killed in between leaves this to the next one.
    await removeUpload(this.batch.file, this.channel);
    const unanswered = store.batches.keysOf(this.batch).filter((key) => !store.findReply(key, this.batch.afterRow));
    store.batches.close({ ...this.batch, isGuess: undefined });
    if (this.batch.job === undefined) caller.budget.cancelHold(this.hold);
    else caller.budget.settleHold(this.hold, this.billed);
    return { ...end, unanswered };
  }

  private change(changes: Partial<Batch>): void {
    this.channel.store.batches.update(Object.assign(this.batch, changes));
  }
}

/**
 * Uploads, records the intent, creates the job and records its id. Wherever it stops, no job is left unrecorded.
 * It gives an open batch whenever a job may exist, which is so after some errors too.
 */
export async function submit(draft: Draft, channel: Channel): Promise<{ open?: OpenBatch; error?: CallError }> {
  const { account, store, known, signal } = channel;
  const { tag, items, hold, endpoint, path } = draft;
  let batch: Batch | undefined;
  try {
    draft.seal();
    const file = await account.call(async (client) => client.upload?.(path));
    if (signal?.aborted) {
      await removeUpload(file, channel);
      return {};
    }
    known.prepareToSave();
    const { queue, identity } = endpoint;
    const worstCost = Number.isFinite(hold.cost) ? hold.cost : undefined;
    const [requests, sentAt, afterRow] = [items.size, Date.now(), store.lastRow()];
    const intent: Batch = { tag, queue, identity, requests, worstCost, file, sentAt, afterRow };
    store.batches.add(intent, items);
    batch = intent;
    batch.job = await account.call((client) => client.create(intent, path));
    store.batches.update(batch);
    return { open: new OpenBatch(batch, hold, endpoint, channel) };
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    if (batch && !wasRefused(error)) return { open: new OpenBatch(batch, hold, endpoint, channel), error };
    await removeUpload(batch?.file, channel);
    if (batch) store.batches.close(batch);
    return { error };
  }
}

/** Deletes uploaded requests that no job needs any more. They hold the user's prompts, and count against a quota. */
async function removeUpload(file: string | undefined, { account, warn }: Channel): Promise<void> {
  if (file === undefined) return;
  await account
    .call(async (client) => client.remove?.(file))
    .catch(({ status, message }: CallError) => {
      if (status !== 404)
        warn(`The uploaded requests ${file} could not be deleted, so delete them yourself: ${message}`);
    });
}

/** After a timeout, a cut connection or a 5xx, the job may have been created all the same. */
function wasRefused(error: CallError): boolean {
  const { status = 0 } = error;
  return error.isUnsent || (status >= 300 && status < 500 && status !== 408 && status !== 409);
}
