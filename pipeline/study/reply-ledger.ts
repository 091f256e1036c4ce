import { quantileSorted } from "simple-statistics";
import type { Ask, Draw } from "../models/ask.js";
import { replyKey } from "../models/reply-key.js";
import type { StoredReply } from "../records/reply.js";
import type { ModelUse, ReplyCounts } from "../report/run-facts.js";

interface Account extends Omit<ModelUse, "medianLatencyMs" | "p95LatencyMs"> {
  latencies: number[];
}

/** Counts the replies that a result rests on: how many, how old, and what they cost when they were made. */
export class ReplyLedger {
  private readonly accounts = new Map<string, Account>();
  private readonly counts: ReplyCounts = { new: 0, reused: 0 };
  private oldest = Number.POSITIVE_INFINITY;
  private newest = 0;
  private record = "";
  private keysOfRecord = new Set<string>();

  constructor(private readonly startedAt: number) {}

  /** Questions must come record by record: a reply that serves several of them is then counted once. */
  watching(replay: Ask): Ask {
    return async (question): Promise<StoredReply | undefined> => {
      const reply = await replay(question);
      if (question.endpoint.isFree) return reply;
      if (reply && this.isFirstUse(replyKey(question), question.draw)) this.add(reply, question.draw);
      return reply;
    };
  }

  replies(): ReplyCounts {
    if (this.counts.reused === 0) return { ...this.counts };
    const [oldest, newest] = [this.oldest, this.newest].map((time) => new Date(time).toISOString());
    return { ...this.counts, oldest, newest };
  }

  models(): ModelUse[] {
    return [...this.accounts.values()].map(({ latencies, ...account }) => {
      const sorted = latencies.toSorted((a, b) => a - b);
      const at = (share: number): number | null => (sorted.length > 0 ? quantileSorted(sorted, share) : null);
      return { ...account, medianLatencyMs: at(0.5), p95LatencyMs: at(0.95) };
    });
  }

  private isFirstUse(key: string, { record }: Draw): boolean {
    if (record !== this.record) [this.record, this.keysOfRecord] = [record, new Set()];
    return !this.keysOfRecord.has(key) && Boolean(this.keysOfRecord.add(key));
  }

  private add({ receivedAt, cost, usage, latencyMs }: StoredReply, draw: Draw): void {
    if (receivedAt >= this.startedAt) this.counts.new++;
    else {
      this.counts.reused++;
      this.oldest = Math.min(this.oldest, receivedAt);
      this.newest = Math.max(this.newest, receivedAt);
    }
    const account = this.accountOf(draw);
    account.replies++;
    account.inputTokens = sumIfKnown(account.inputTokens, usage?.input);
    account.outputTokens = sumIfKnown(account.outputTokens, usage?.output);
    account.cost = sumIfKnown(account.cost, cost);
    if (latencyMs !== undefined) account.latencies.push(latencyMs);
  }

  private accountOf({ role, name, rubric }: Draw): Account {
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
