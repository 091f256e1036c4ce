import { randomUUID } from "node:crypto";
import { InputError, type Warn } from "../records/errors.js";
import { count } from "../records/phrases.js";
import type { Reply, StoredReply } from "../records/reply.js";
import type { Store } from "../store/store.js";
import type { Question } from "./ask.js";
import { Budget, type Caps, worstCostOf } from "./budget.js";
import { CallError, type Endpoint, type Price, type TokenEstimate } from "./endpoint.js";
import type { KnownReplies } from "./known-replies.js";
import { type LostCalls, saveLostCalls } from "./lost-calls.js";
import { costOf, HOW_TO_GIVE_A_PRICE } from "./prices.js";
import { Queue } from "./queue.js";
import { attempt, mayHaveBeenBilled, Retries } from "./retries.js";

/** Counting a prompt takes time, and only a cap on cost or a limit on tokens needs it. */
const UNCOUNTED: TokenEstimate = { input: 0, inputAtMost: 0, outputAtMost: 0 };

export type CheckedEndpoint = Pick<Endpoint<never>, "label" | "queue" | "limits" | "price" | "check">;

/** What this command has used so far. */
export interface CallTotals {
  /** Every attempt sent. */
  calls: number;
  /** In US dollars, over the new replies whose cost is known. */
  cost: number;
  unpriced: number;
  /** Present once a call has timed out or been cut: how many, and the most that they can have cost. */
  lost?: LostTotal;
}

type LostTotal = Pick<LostCalls, "calls" | "costAtMost">;
type CallerOptions = Caps & { warn: Warn; store: Store };

interface Route {
  queue: Queue;
  price: Price | undefined;
}

interface PlannedCall<Request> extends Route {
  key: string;
  question: Question<Request>;
  tokens: TokenEstimate;
}

/** Gets new replies, within each queue's limits and the command's caps, and stores each as it arrives. */
export class Caller {
  readonly budget: Budget;
  private readonly queues = new Map<string, Queue>();
  private readonly routes = new WeakMap<CheckedEndpoint, Promise<Route>>();
  private readonly usedUpKeys = new Set<string>();
  private readonly usedUpByLabel = new Map<string, { requests: number; message: string }>();
  private readonly overrunLabels = new Set<string>();
  private readonly received: Omit<CallTotals, "calls"> = { cost: 0, unpriced: 0 };
  private readonly id = randomUUID();
  private readonly lost: Record<string, LostCalls> = {};
  private isHalted = false;

  constructor(
    private readonly known: KnownReplies,
    private readonly options: CallerOptions,
  ) {
    this.budget = new Budget(options, () => this.closeQueues());
  }

  get isStopped(): boolean {
    return this.isHalted || this.budget.isWaitingForRoom || this.budget.cause !== undefined;
  }

  /** Checks an endpoint and puts it in its queue, once. */
  route(endpoint: CheckedEndpoint): Promise<Route> {
    const route = this.routes.get(endpoint) ?? this.openRoute(endpoint);
    this.routes.set(endpoint, route);
    return route;
  }

  /** A new reply, or undefined when the work is left pending. */
  async call<Request>(key: string, question: Question<Request>): Promise<StoredReply | undefined> {
    if (this.isStopped || this.usedUpKeys.has(key)) return undefined;
    const { queue, price } = await this.route(question.endpoint);
    const isMetered = this.options.maxCost !== undefined || queue.limits.tokensPerMinute < Infinity;
    const tokens = isMetered ? question.endpoint.tokens(question.request) : UNCOUNTED;
    const call = { key, question, queue, price, tokens };
    let retries: Retries | undefined;
    for (;;) {
      const permit = await queue.acquire(call.tokens.input);
      if (!permit) return undefined;
      const hasFailedBefore = (): boolean => this.known.hasFailedBefore(key);
      retries ??= new Retries({ key, queue, hasFailedBefore, warn: this.options.warn });
      try {
        const outcome = await this.sendWithinBudget(call);
        if (!(outcome instanceof CallError)) return outcome;
        retries.noteFailure(outcome, permit);
        if (retries.isUsedUp) return this.leavePending(key, question.endpoint.label, retries.message);
      } finally {
        queue.release();
      }
      await queue.sleep(retries.backoffMs());
    }
  }

  /** Sends nothing more and ends every wait. Calls in flight finish, and are stored. */
  halt(): void {
    this.isHalted = true;
    this.budget.close();
    this.closeQueues();
  }

  spend(): CallTotals {
    return { calls: this.budget.calls, ...this.received };
  }

  pendingCauses(): string[] {
    const closed = [...this.queues.values()].filter((queue) => queue.cause !== undefined);
    const usedUp = [...this.usedUpByLabel].map(
      ([label, { requests, message }]) =>
        `${count(requests, "request")} to ${label} failed on every try, the last with: ${message} Run the same command to try again.`,
    );
    return [this.budget.pendingCause(), ...closed.map((queue) => queue.cause), ...usedUp].filter(
      (cause) => cause !== undefined,
    );
  }

  private async openRoute(endpoint: CheckedEndpoint): Promise<Route> {
    endpoint.check();
    const queue = this.queues.get(endpoint.queue) ?? new Queue();
    this.queues.set(endpoint.queue, queue);
    queue.join(endpoint.label, endpoint.limits);
    const price = await endpoint.price();
    if (!price && this.options.maxCost !== undefined) {
      throw new InputError(`the price of ${endpoint.label} is unknown, so a cap on cost cannot be kept`, {
        place: "--max-cost",
        fix: `${HOW_TO_GIVE_A_PRICE}, or use --max-calls.`,
      });
    }
    return { queue, price };
  }

  private async sendWithinBudget<Request>(call: PlannedCall<Request>): Promise<StoredReply | CallError | undefined> {
    const { key, question, queue, price, tokens } = call;
    const worstCost = price && this.options.maxCost !== undefined ? worstCostOf(tokens, price) : 0;
    if (!(await this.budget.reserve(question.endpoint.label, worstCost))) return undefined;
    if (this.isHalted || queue.cause) return void this.budget.cancel(worstCost);
    let cost: number | undefined;
    try {
      this.known.prepareToSave();
      const startedAt = performance.now();
      const outcome = await attempt(question.endpoint, question.request, queue.limits.timeoutSeconds);
      if (outcome instanceof CallError) {
        if (mayHaveBeenBilled(outcome)) this.noteLost(call);
        else cost = 0;
        return outcome;
      }
      const reply = this.receive(key, outcome, price, Math.round(performance.now() - startedAt));
      queue.noteReply((reply.usage?.input ?? tokens.input) + (reply.usage?.output ?? 0) - tokens.input);
      cost = reply.cost;
      if (this.options.maxCost !== undefined && (cost ?? 0) > worstCost * 1.001) this.warnOfOverrun(question.endpoint);
      return reply;
    } catch (error) {
      // Halt before the reservation is freed, or the next call would go out with nowhere to keep its reply.
      this.halt();
      throw error;
    } finally {
      this.budget.settle(worstCost, cost);
    }
  }

  /** Costs, counts and stores a new reply, however it came. */
  receive(key: string, reply: Reply, price: Price | undefined, latencyMs?: number): StoredReply {
    const cost = costOf(reply.usage, price);
    const stored = { ...reply, ...(cost !== undefined && { cost }), latencyMs, receivedAt: Date.now() };
    if (cost === undefined) this.received.unpriced++;
    else this.received.cost += cost;
    this.known.save(key, stored);
    return stored;
  }

  private noteLost<Request>({ question, price }: PlannedCall<Request>): void {
    const { role, name, rubric } = question.draw;
    const worst = price ? worstCostOf(question.endpoint.tokens(question.request), price) : Infinity;
    const withThisCall = ({ calls, costAtMost }: LostTotal = { calls: 0, costAtMost: 0 }): LostTotal => ({
      calls: calls + 1,
      costAtMost: costAtMost === null || worst === Infinity ? null : costAtMost + worst,
    });
    const id = JSON.stringify([this.id, role, name, rubric]);
    this.lost[id] = { role, name, rubric, ...withThisCall(this.lost[id]) };
    this.received.lost = withThisCall(this.received.lost);
    saveLostCalls(this.options.store, this.lost);
  }

  private leavePending(key: string, label: string, message: string): undefined {
    this.usedUpKeys.add(key);
    this.usedUpByLabel.set(label, { requests: (this.usedUpByLabel.get(label)?.requests ?? 0) + 1, message });
    this.known.noteFailure(key);
    return undefined;
  }

  private warnOfOverrun({ label }: CheckedEndpoint): void {
    if (this.overrunLabels.has(label)) return;
    this.overrunLabels.add(label);
    this.options.warn(`${label} billed more tokens than its request allowed, so calls in flight may pass --max-cost.`);
  }

  private closeQueues(): void {
    for (const queue of this.queues.values()) queue.close();
  }
}
