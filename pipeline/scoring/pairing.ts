import { wiresIn } from "../records/arguments.js";
import type { Step } from "../records/record.js";
import { assign } from "./assignment.js";
import { type Matchup, type Pairing, type PairingView, type PlacedCall, viewOf, Weights } from "./matchup.js";
import { share } from "./share.js";

/** Roughly how many pairs one search may weigh. A count and not a time, so that every machine gives the same score. */
const WORK_LIMIT = 4_000_000;
/** The search recurses once per call. */
const DEPTH_LIMIT = 1000;

interface Merit {
  weight: number;
  sequence: number;
}

/**
 * Pairs calls with steps of the same name, one to one: the best argument match, and among ties the best sequence.
 *
 * Wiring and sequence make the worth of one pair hang on the others, so a single assignment cannot settle it. This is
 * a branch and bound over the calls. At each node, an assignment that grants every open question of wiring gives both
 * a bound and a candidate. Most plans end at the first node. Where the search reaches a limit, `isSure` is false: the
 * pairing is the best that was found, and a better one may exist.
 */
export function findBestPairing(matchup: Matchup): { pairing: Pairing; isSure: boolean } {
  const search = new Search(matchup);
  const pairing = search.run();
  return { pairing, isSure: !search.wasCutShort };
}

class Search {
  wasCutShort = false;
  private readonly weights: Weights;
  /** The ids of the steps, and the calls, whose outputs are wired into others. */
  private readonly sources: Set<string | PlacedCall | undefined>;
  private readonly decided: Pairing = new Map();
  private readonly seen = new Map<string, Merit>();
  private best: Merit & { pairing: Pairing } = { weight: -1, sequence: 0, pairing: new Map() };
  private work = 0;

  constructor(private readonly matchup: Matchup) {
    this.weights = new Weights(matchup);
    this.sources = new Set([
      ...matchup.steps.flatMap((step) => wiresIn(step.arguments).map((wire) => wire.source)),
      ...matchup.calls.flatMap((call) => [...call.sources.values()]),
    ]);
  }

  run(): Pairing {
    const { calls, steps } = this.matchup;
    const contested = new Set<PlacedCall>();
    for (const name of new Set(steps.map((step) => step.name))) {
      const [step, ...otherSteps] = named(steps, name);
      const [call, ...otherCalls] = named(calls, name);
      if (!step || !call) continue;
      if (otherSteps.length + otherCalls.length === 0) this.decided.set(step, call);
      else for (const each of [call, ...otherCalls]) contested.add(each);
    }
    this.visit(sourcesFirst(calls.filter((call) => contested.has(call))), 0);
    return this.best.pairing;
  }

  private visit(open: PlacedCall[], depth: number): void {
    if (this.work > WORK_LIMIT || depth > DEPTH_LIMIT) {
      this.wasCutShort = true;
      return;
    }
    const { steps, dependencies } = this.matchup;
    const { broken } = this.matchup.countDependencies(this.decided);
    const sequence = share(dependencies.length - broken, dependencies.length);
    this.work += steps.length + open.length + dependencies.length / 4;
    if (this.isOutdone(open, sequence)) return;

    const free = steps.filter((step) => !this.decided.has(step));
    const view = this.optimisticView(open);
    const candidate = this.complete(free, open, view);
    const bound = { weight: this.weights.total(candidate, view), sequence };
    if (!isBetter(bound, this.best)) return;
    this.offer(candidate);
    if (depth === 0 && isBetter(bound, this.best)) this.offerByWires(open);

    const [call, ...rest] = open;
    if (!call) return;
    const rivals = named(free, call.name);
    const suggested = rivals.find((step) => candidate.get(step) === call);
    const isSpare = named(rest, call.name).length >= rivals.length;
    for (const step of new Set([suggested, ...rivals, ...(isSpare ? [undefined] : [])])) {
      if (!isBetter(bound, this.best)) return;
      if (step) this.decided.set(step, call);
      this.visit(rest, depth + 1);
      if (step) this.decided.delete(step);
    }
  }

  /**
   * A quick candidate for long plans. From the last call back, each takes the last step for which it is wholly right,
   * and the calls that it reads from take that step's sources. A correct plan in another order is paired in one pass.
   */
  private offerByWires(open: PlacedCall[]): void {
    const pairing = new Map(this.decided);
    const taken = new Set(pairing.values());
    for (const call of open.toReversed()) {
      if (taken.has(call)) continue;
      for (const step of named(this.matchup.steps, call.name).toReversed()) {
        const pairs = pairing.has(step) || this.work > WORK_LIMIT ? undefined : this.follow(step, call, pairing, taken);
        if (!pairs) continue;
        for (const [each, partner] of pairs) {
          pairing.set(each, partner);
          taken.add(partner);
        }
        break;
      }
    }
    const free = this.matchup.steps.filter((step) => !pairing.has(step));
    const left = open.filter((call) => !taken.has(call));
    this.offer(new Map([...pairing, ...this.complete(free, left, viewOf(pairing))]));
  }

  /** A pair with the new pairs that its wires call for, or undefined unless all of them are wholly right. */
  private follow(first: Step, partner: PlacedCall, pairing: Pairing, taken: Set<PlacedCall>): Pairing | undefined {
    const added: Pairing = new Map([[first, partner]]);
    const used = new Set([partner]);
    const view: PairingView = {
      pairs: (step, call): boolean => {
        const known = pairing.get(step) ?? added.get(step);
        if (known || taken.has(call) || used.has(call)) return known === call;
        added.set(step, call);
        used.add(call);
        return true;
      },
      skips: (step): boolean => !pairing.has(step) && !added.has(step),
    };
    // The loop also visits the pairs that the view adds on the way.
    for (const [step, call] of added) {
      this.work++;
      if (this.matchup.compare(step, call, view).rightShare < 1) return undefined;
    }
    return added;
  }

  private optimisticView(open: PlacedCall[]): PairingView {
    const undecided = new Set(open);
    return {
      pairs: (step, call): boolean => (this.decided.has(step) ? this.decided.get(step) === call : undecided.has(call)),
      skips: (step): boolean => !this.decided.has(step),
    };
  }

  private complete(free: Step[], open: PlacedCall[], view: PairingView): Pairing {
    const pairs = [...new Set(free.map((step) => step.name))].flatMap((name) => {
      const [steps, calls] = [named(free, name), named(open, name)];
      this.work += steps.length * calls.length;
      return assign(steps, calls, (step, call) => this.weights.of(step, call, view));
    });
    return new Map([...this.decided, ...pairs]);
  }

  private offer(pairing: Pairing): void {
    const merit = { weight: this.weights.total(pairing, viewOf(pairing)), sequence: this.matchup.sequence(pairing) };
    if (isBetter(merit, this.best)) this.best = { ...merit, pairing };
  }

  /**
   * Whether a node with the same future was reached with as good a past. Unless wiring is involved, the future depends
   * only on which steps are taken and how many open calls come before each: 2^n nodes for n like calls, and not n!.
   */
  private isOutdone(open: PlacedCall[], sequence: number): boolean {
    const past = { weight: 0, sequence };
    const marks = this.matchup.steps.map((step) => {
      const call = this.decided.get(step);
      if (!call) return "";
      const weight = this.weights.fixed(step, call);
      const isSource = this.sources.has(call) || (this.sources.has(step.id) && call.output !== undefined);
      if (weight === null || isSource) return `#${this.matchup.calls.indexOf(call)}`;
      past.weight += weight;
      return open.reduce((count, other) => count + 1 + Math.sign(call.moment - other.moment), 0);
    });
    const key = `${open.length}:${marks.join()}`;
    const before = this.seen.get(key);
    if (before && !isBetter(past, before)) return true;
    this.seen.set(key, past);
    return false;
  }
}

function isBetter(a: Merit, b: Merit): boolean {
  return a.weight > b.weight || (a.weight === b.weight && a.sequence > b.sequence);
}

function named<T extends { name: string }>(items: T[], name: string): T[] {
  return items.filter((item) => item.name === name);
}

/** Deciding a call after those that it is wired to shows a wrong wire at once. Otherwise the order is the plan's. */
function sourcesFirst(calls: PlacedCall[]): PlacedCall[] {
  const waiting = new Set(calls);
  const ordered: PlacedCall[] = [];
  const add = (call: PlacedCall | undefined, depth: number): void => {
    if (!call || depth > DEPTH_LIMIT || !waiting.delete(call)) return;
    for (const source of call.sources.values()) add(source, depth + 1);
    ordered.push(call);
  };
  for (const call of calls) add(call, 0);
  return ordered;
}
