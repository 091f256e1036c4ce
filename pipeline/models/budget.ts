import type { TokenEstimate } from "./endpoint.js";
import { ratesFor, type TieredPrice } from "./prices.js";

export interface Caps {
  /** Attempts, whether or not they give a reply. */
  maxCalls?: number;
  /** In US dollars. */
  maxCost?: number;
}

/** The worst case of one batch, set aside until it ends. */
export interface Hold {
  calls: number;
  cost: number;
  /** Whether an earlier command made its calls. */
  isInherited?: boolean;
}

interface Waiter {
  label: string;
  worstCost: number;
  resolve(isGranted: boolean): void;
}

/** Sums of dollars leave rounding error, which must not refuse a call that fits exactly. */
const ROUNDING = 1e-12;

/** The most that a call can cost, with all its input at the dearest rate, which is often that of a cache write. */
export function worstCostOf({ inputAtMost, outputAtMost }: TokenEstimate, tiered: TieredPrice): number {
  const price = ratesFor(tiered, inputAtMost);
  const inputPrice = Math.max(price.input, price.cacheWrite ?? 0, price.cacheRead ?? 0);
  // A free model with no bound on its output costs nothing, where 0 * Infinity would give NaN.
  const outputCost = price.output === 0 ? 0 : outputAtMost * price.output;
  return (inputAtMost * inputPrice + outputCost) / 1e6;
}

/** Enforces the caps. Every attempt reserves its worst case before it is sent, and then settles or cancels. */
export class Budget {
  calls = 0;
  /** Why nothing more may be sent, once a cap is reached. */
  cause: string | undefined;
  /** Whether a call was refused that may fit once a batch has ended. */
  isWaitingForRoom = false;
  private readonly maxCalls: number;
  private readonly maxCost: number;
  private readonly waiting: Waiter[] = [];
  private readonly holds = new Set<Hold>();
  private inheritedCalls = 0;
  private inFlight = 0;
  private reserved = 0;
  private spent = 0;
  /** The worst case of calls that may have been billed, and whose cost we never learned. */
  private assumed = 0;
  private isClosed = false;

  constructor(
    { maxCalls = Infinity, maxCost = Infinity }: Caps,
    private readonly onReached: () => void,
  ) {
    this.maxCalls = maxCalls;
    this.maxCost = maxCost;
  }

  /** Waits while calls in flight may yet leave room. False means that the call must not be sent. */
  reserve(label: string, worstCost: number): Promise<boolean> {
    if (this.isClosed || this.isWaitingForRoom) return Promise.resolve(false);
    return new Promise((resolve) => {
      this.waiting.push({ label, worstCost, resolve });
      this.admit();
    });
  }

  settle(worstCost: number, cost: number | undefined): void {
    this.charge(worstCost, cost);
    this.inFlight--;
    this.reserved = this.inFlight === 0 ? 0 : this.reserved - worstCost;
    this.admit();
  }

  /** Gives back a reservation whose call was not sent after all. */
  cancel(worstCost: number): void {
    this.calls--;
    this.settle(worstCost, 0);
  }

  /** Like `reserve`, for a request that joins a batch. It cannot wait, since the room may be a day in coming. */
  addToHold(hold: Hold, label: string, worstCost: number): boolean {
    if (this.isClosed || this.isWaitingForRoom) return false;
    if (!this.fits(worstCost)) {
      this.refuse({ label, worstCost });
      return false;
    }
    this.calls++;
    hold.calls++;
    hold.cost += worstCost;
    this.holds.add(hold);
    return true;
  }

  /** A batch that an earlier command left open counts toward this one's caps. */
  inherit(hold: Hold): void {
    this.inheritedCalls += hold.calls;
    this.holds.add(hold);
  }

  settleHold(hold: Hold, cost: number | undefined): void {
    this.holds.delete(hold);
    this.charge(hold.cost, cost);
  }

  /** For a batch that the provider never took. */
  cancelHold(hold: Hold): void {
    this.holds.delete(hold);
    if (hold.isInherited) this.inheritedCalls -= hold.calls;
    else this.calls -= hold.calls;
  }

  /** Lets the calls that were refused try again. */
  makeRoom(): void {
    this.isWaitingForRoom = false;
  }

  get isWaitingForLiveCalls(): boolean {
    return this.isWaitingForRoom && this.holds.size === 0;
  }

  /** How much of the tightest cap is spent or set aside for batches, from 0 to 1. */
  get shareUsed(): number {
    const cost = this.maxCost === Infinity ? 0 : (this.spent + this.held) / this.maxCost;
    return Math.min(1, Math.max((this.calls + this.inheritedCalls) / this.maxCalls || 0, cost || 0));
  }

  /** Whether it is the cap on cost that makes requests wait for the open batches. */
  get isShortOfMoney(): boolean {
    return this.isWaitingForRoom && !this.isOutOfCalls;
  }

  pendingCause(): string | undefined {
    if (this.cause || !this.isWaitingForRoom) return this.cause;
    const cap = this.isOutOfCalls ? `--max-calls ${this.maxCalls}` : `--max-cost ${dollars(this.maxCost)}`;
    return `The cap of ${cap} leaves no room beside the open batches. Run the same command again to go on.`;
  }

  close(): void {
    this.isClosed = true;
    for (const waiter of this.waiting.splice(0)) waiter.resolve(false);
  }

  /** An unknown cost is charged as the worst case. */
  private charge(worstCost: number, cost: number | undefined): void {
    if (cost === undefined) this.assumed += worstCost;
    else this.spent += cost;
  }

  private admit(): void {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      if (this.fits(next.worstCost)) {
        this.calls++;
        this.inFlight++;
        this.reserved += next.worstCost;
        this.waiting.shift();
        next.resolve(true);
      } else if (this.inFlight === 0 || this.isOutOfCalls) this.refuse(next);
      else return;
    }
  }

  private get isOutOfCalls(): boolean {
    return this.calls + this.inheritedCalls >= this.maxCalls;
  }

  private get held(): number {
    return [...this.holds].reduce((sum, { cost }) => sum + cost, 0);
  }

  private fits(worstCost: number): boolean {
    const promised = this.spent + this.assumed + this.reserved + this.held;
    return !this.isOutOfCalls && promised + worstCost <= this.maxCost + ROUNDING;
  }

  private refuse(call: Omit<Waiter, "resolve">): void {
    if (this.holds.size > 0 || (this.inFlight > 0 && !this.isOutOfCalls)) {
      this.isWaitingForRoom = true;
      for (const waiter of this.waiting.splice(0)) waiter.resolve(false);
    } else if (this.isOutOfCalls) {
      this.reach(`The cap of --max-calls ${this.maxCalls} was reached. Run the same command again to go on.`);
    } else this.reach(this.costCause(call));
  }

  private reach(cause: string): void {
    this.cause = cause;
    this.close();
    this.onReached();
  }

  private costCause({ label, worstCost }: Omit<Waiter, "resolve">): string {
    const cap = `--max-cost ${dollars(this.maxCost)}`;
    if (worstCost === Infinity)
      return `A call to ${label} has no bound on its cost, so ${cap} allows none. Set maxTokens.`;
    const call = `call to ${label} could cost up to ${dollars(worstCost)}`;
    if (worstCost > this.maxCost)
      return `One ${call}, more than ${cap}. Raise the cap, or lower the model's maxTokens.`;
    const assumed = this.assumed > 0 ? `, up to ${dollars(this.assumed)} more went on calls of unknown cost,` : "";
    return (
      `The cap of ${cap} was reached: ${dollars(this.spent)} was spent${assumed} and the next ${call}. ` +
      "Run the same command again to go on."
    );
  }
}

function dollars(amount: number): string {
  const digits = amount < 1 ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${amount.toLocaleString("en-US", digits)}`;
}
