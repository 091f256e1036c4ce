import { quantileSorted } from "simple-statistics";
import type { Ask, Draw } from "../models/ask.js";
import { readLostCalls } from "../models/lost-calls.js";
import type { StoredReply } from "../records/reply.js";
import type { ModelUse, ReplyCounts } from "../report/run-facts.js";
import type { Store } from "../store/store.js";

type Payer = Pick<Draw, "role" | "name" | "rubric" | "record">;

interface Account extends Omit<ModelUse, "medianLatencyMs" | "p95LatencyMs"> {
  latencies: number[];
}

/** Counts the replies that a result rests on: how many, how old, and what they cost when they were made. */
export class ReplyLedger {
  private readonly accounts = new Map<string, Account>();
  private readonly counts: ReplyCounts = { new: 0, reused: 0 };
  private oldest = Number.POSITIVE_INFINITY;
  private newest = 0;
  private newestReused = 0;
  private record = "";
  private rowsOfRecord = new Set<number | undefined>();

  constructor(private readonly startedAt: number) {}

  /** Questions must come record by record: a reply that serves several of them is then counted once. */
  watching(replay: Ask): Ask {
    return async (question): Promise<StoredReply | undefined> => {
      const reply = await replay(question);
      if (reply && !question.endpoint.isFree) this.note(reply, question.draw);
      return reply;
    };
  }

  note(reply: StoredReply, payer: Payer): void {
    if (payer.record !== this.record) [this.record, this.rowsOfRecord] = [payer.record, new Set()];
    // A reply that has only just arrived has no row.
    if (reply.row === undefined || !this.rowsOfRecord.has(reply.row)) this.add(reply, payer);
    this.rowsOfRecord.add(reply.row);
  }

  /** As this command sees them. */
  replies(): ReplyCounts {
    return this.dated(this.counts, this.newestReused);
  }

  /** As a later command will see them. */
  allReplies(): ReplyCounts {
    return this.dated({ new: 0, reused: this.counts.new + this.counts.reused }, this.newest);
  }

  models(): ModelUse[] {
    return [...this.accounts.values()].map(({ latencies, ...account }) => {
      const sorted = latencies.toSorted((a, b) => a - b);
      const at = (share: number): number | null => (sorted.length > 0 ? quantileSorted(sorted, share) : null);
      return { ...account, medianLatencyMs: at(0.5), p95LatencyMs: at(0.95) };
    });
  }

  private dated(counts: ReplyCounts, newest: number): ReplyCounts {
    if (counts.reused === 0) return { ...counts };
    return { ...counts, oldest: new Date(this.oldest).toISOString(), newest: new Date(newest).toISOString() };
  }

  private add({ receivedAt, cost, usage, latencyMs }: StoredReply, draw: Payer): void {
    if (receivedAt >= this.startedAt) this.counts.new++;
    else {
      this.counts.reused++;
      this.newestReused = Math.max(this.newestReused, receivedAt);
    }
    this.oldest = Math.min(this.oldest, receivedAt);
    this.newest = Math.max(this.newest, receivedAt);
    const account = this.accountOf(draw);
    account.replies++;
    account.inputTokens = sumIfKnown(account.inputTokens, usage?.input);
    account.outputTokens = sumIfKnown(account.outputTokens, usage?.output);
    account.cost = sumIfKnown(account.cost, cost);
    if (latencyMs !== undefined) account.latencies.push(latencyMs);
  }

  private accountOf({ role, name, rubric }: Payer): Account {
    const key = JSON.stringify([role, name, rubric]);
    const blank = { role, name, rubric, replies: 0, inputTokens: 0, outputTokens: 0, cost: 0, latencies: [] };
    const account = this.accounts.get(key) ?? blank;
    this.accounts.set(key, account);
    return account;
  }
}

/** A total with an unknown part is unknown. */
export function sumIfKnown(total: number | null, part: number | null | undefined): number | null {
  return total === null || part === null || part === undefined ? null : total + part;
}

const NO_REPLIES = { replies: 0, inputTokens: 0, outputTokens: 0, cost: 0, medianLatencyMs: null, p95LatencyMs: null };

/** Adds to each model's replies the calls that it lost in this store, whichever command made them. */
export function withLostCalls(models: ModelUse[], store: Store): ModelUse[] {
  const keyOf = ({ role, name, rubric }: Pick<ModelUse, "role" | "name" | "rubric">): string =>
    JSON.stringify([role, name, rubric]);
  const uses = new Map(models.map((use) => [keyOf(use), use]));
  for (const { calls, costAtMost, ...model } of Object.values(readLostCalls(store))) {
    const use: ModelUse = uses.get(keyOf(model)) ?? { ...model, ...NO_REPLIES };
    uses.set(keyOf(model), {
      ...use,
      lostCalls: (use.lostCalls ?? 0) + calls,
      costAtMost: sumIfKnown(costAtMost, use.lostCalls ? use.costAtMost : use.cost),
    });
  }
  return [...uses.values()];
}
