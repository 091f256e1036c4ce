import { valueAt, type Wire, wiresIn } from "../records/arguments.js";
import { findSource } from "../records/calls.js";
import { ancestorsOf } from "../records/graph.js";
import type { Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { Step, TaskRecord } from "../records/record.js";
import { share } from "./share.js";
import { compareArguments, type Match, type ValueContext } from "./values.js";

/** A call, with its place in the plan. */
export interface PlacedCall extends Call {
  /** Rises through the plan. Parallel calls share one. */
  moment: number;
  /** The calls that its wires name, by id. */
  sources: Map<string, PlacedCall | undefined>;
}

/** Which call stands for which step. */
export type Pairing = Map<Step, PlacedCall>;

/** What comparing wires needs to know of a pairing. An unfinished pairing says yes to whatever may still come true. */
export interface PairingView {
  pairs(step: Step, call: PlacedCall): boolean;
  skips(step: Step): boolean;
}

/** A plan set against one correct plan: everything that can be measured once their calls and steps are paired. */
export class Matchup {
  readonly calls: PlacedCall[];
  /** Every pair of steps of which the second depends on the first, directly or not. */
  readonly dependencies: [Step, Step][];
  private readonly stepsById: Map<string, Step>;

  constructor(
    calls: Call[],
    readonly steps: Step[],
    private readonly record: TaskRecord,
  ) {
    const listed = record.dependencies === "listed";
    const ancestors = ancestorsOf(steps);
    // A listed order is not known to be needed, so making its calls in one turn does not break it.
    this.calls = placeCalls(calls, { byTurn: !listed });
    this.dependencies = steps.flatMap((step, position) =>
      steps
        .filter((other, index) => (listed ? index < position : ancestors.get(step.id)?.has(other.id)))
        .map((other): [Step, Step] => [other, step]),
    );
    this.stepsById = new Map(steps.map((step) => [step.id, step]));
  }

  compare(step: Step, call: PlacedCall, view: PairingView): Match {
    const schema = this.record.tools.find((tool) => tool.name === step.name)?.parameters;
    return compareArguments({ expected: step.arguments, given: call.arguments, schema }, this.contextOf(call, view));
  }

  compareAll(pairing: Pairing): Match[] {
    return [...pairing].map(([step, call]) => this.compare(step, call, viewOf(pairing)));
  }

  /** Counts the dependencies between paired steps, and those of them that the plan breaks. */
  countDependencies(pairing: Pairing): { total: number; broken: number } {
    const counts = { total: 0, broken: 0 };
    for (const [earlier, later] of this.dependencies) {
      const [first, second] = [pairing.get(earlier), pairing.get(later)];
      if (!first || !second) continue;
      counts.total += 1;
      if (first.moment >= second.moment) counts.broken += 1;
    }
    return counts;
  }

  sequence(pairing: Pairing): number {
    const { total, broken } = this.countDependencies(pairing);
    return share(total - broken, total);
  }

  private contextOf(call: PlacedCall, view: PairingView): ValueContext {
    return {
      loose: this.record.stringMatch === "loose",
      hasSameSource: (expected, given): boolean => {
        const [step, source] = [this.stepsById.get(expected.source), call.sources.get(given.source)];
        return step !== undefined && step.name === source?.name && view.pairs(step, source);
      },
      expectedWireGives: (wire, test): boolean => {
        const step = this.stepsById.get(wire.source);
        if (!step) return false;
        if (gives(step, wire, test)) return true;
        return this.calls.some(
          (other) => other.name === step.name && gives(other, wire, test) && view.pairs(step, other),
        );
      },
      givenWireGives: (wire, test): boolean => {
        const source = call.sources.get(wire.source);
        if (!source) return false;
        if (gives(source, wire, test)) return true;
        return this.steps.some(
          (step) => step.name === source.name && gives(step, wire, test) && view.pairs(step, source),
        );
      },
      isSkipped: (wire): boolean => {
        const step = this.stepsById.get(wire.source);
        return step?.optional === true && view.skips(step);
      },
    };
  }
}

/** The view of a pairing that is whole. */
export function viewOf(pairing: Pairing): PairingView {
  return { pairs: (step, call) => pairing.get(step) === call, skips: (step) => !pairing.has(step) };
}

function gives({ output }: Step | Call, { path }: Wire, test: (value: Json) => boolean): boolean {
  const value = valueAt(output, path);
  return value !== undefined && test(value);
}

function placeCalls(calls: Call[], { byTurn }: { byTurn: boolean }): PlacedCall[] {
  let moment = 0;
  const placed = calls.map((call, position): PlacedCall => {
    const isParallel = byTurn && call.turn !== undefined && call.turn === calls[position - 1]?.turn;
    if (!isParallel) moment += 1;
    return { ...call, moment, sources: new Map() };
  });
  for (const [position, call] of placed.entries()) {
    for (const { source } of Object.values(call.arguments).flatMap(wiresIn)) {
      const index = findSource(calls, source, position);
      call.sources.set(source, index === undefined || index === position ? undefined : placed[index]);
    }
  }
  return placed;
}

/** Whole for every share of up to eight keys. */
const SHARE_UNITS = 840;

/**
 * What pairing a step with a call is worth, as a whole number. A total ranks pairings by calls that are wholly right,
 * then by right keys, then by required steps, then by structure: no amount of one makes up for the one before.
 */
export class Weights {
  /** Null where the weight hangs on how other calls are paired. */
  private readonly known = new Map<Step, Map<PlacedCall, number | null>>();

  constructor(private readonly matchup: Matchup) {}

  of(step: Step, call: PlacedCall, view: PairingView): number {
    return this.fixed(step, call) ?? this.weigh(step, this.matchup.compare(step, call, view));
  }

  total(pairing: Pairing, view: PairingView): number {
    return [...pairing].reduce((total, [step, call]) => total + this.of(step, call, view), 0);
  }

  /** The weight of a pair that is worth the same in every pairing, or else null. */
  fixed(step: Step, call: PlacedCall): number | null {
    const row = this.known.get(step) ?? new Map<PlacedCall, number | null>();
    const known = row.get(call);
    if (known !== undefined) return known;
    let asked = false;
    const ask = (): boolean => {
      asked = true;
      return true;
    };
    const match = this.matchup.compare(step, call, { pairs: ask, skips: ask });
    const weight = asked ? null : this.weigh(step, match);
    this.known.set(step, row.set(call, weight));
    return weight;
  }

  private weigh(step: Step, { rightShare, structure }: Match): number {
    const base = Math.min(this.matchup.steps.length, this.matchup.calls.length) + 1;
    const values = Math.floor(rightShare) * SHARE_UNITS * base + Math.round(rightShare * SHARE_UNITS);
    return (values * base + (step.optional ? 0 : 1)) * 2 * base + 2 * structure;
  }
}
