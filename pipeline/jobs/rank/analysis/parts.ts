import { ancestorsOf } from "../../../records/graph.js";
import type { Call } from "../../../records/plan.js";
import type { Step, TaskRecord } from "../../../records/record.js";
import { Matchup, viewOf } from "../../../scoring/matchup.js";
import { findBestPairing } from "../../../scoring/pairing.js";
import { tiedGroups } from "../../../stats/ndcg.js";

/** Sets of parts are the bits of a number, and the work on ties can double with each part. */
const MOST_PARTS = 16;

/**
 * What a task asks for that different agents could do: each required step that no other needs, with the required steps
 * that lead to it. Empty where there is one such part, or where nothing shows which steps depend on which.
 */
export function partsOf({ expected, dependencies }: TaskRecord): Step[][] {
  if (dependencies === "listed") return [];
  const ancestors = ancestorsOf(expected);
  const leadsTo = (earlier: Step, later: Step): boolean => ancestors.get(later.id)?.has(earlier.id) ?? false;
  const required = expected.filter((step) => !step.optional);
  const ends = required.filter((step) => !required.some((later) => leadsTo(step, later)));
  if (ends.length < 2 || ends.length > MOST_PARTS) return [];
  return ends.map((end) => required.filter((step) => step === end || leadsTo(step, end)));
}

export function allOf(parts: number): number {
  return 2 ** parts - 1;
}

/** The parts whose every step the calls make in order and with the right arguments, as bits, if that is sure. */
export function partsDone(calls: Call[], record: TaskRecord, { parts, values }: PartsOptions): number | undefined {
  if (parts.length === 0) return 0;
  const matchup = new Matchup(calls, record.expected, record);
  const { pairing, isSure } = findBestPairing(matchup);
  if (!isSure) return undefined;
  const isRight = (step: Step): boolean => {
    const call = pairing.get(step);
    const match = call && matchup.compare(step, call, viewOf(pairing));
    return match?.structure === 1 && (!values || match.rightShare === 1);
  };
  const isDone = (steps: Step[]): boolean =>
    steps.every(isRight) &&
    matchup.countDependencies(new Map([...pairing].filter(([step]) => steps.includes(step)))).broken === 0;
  return parts.reduce((done, steps, at) => (isDone(steps) ? done | (1 << at) : done), 0);
}

interface PartsOptions {
  parts: Step[][];
  values: boolean;
}

/**
 * The chance that the first `k` agents do every part between them, when ties are broken at random. Null where there is
 * some part that no agent does.
 */
export function completeness(
  done: number[],
  scores: number[],
  { parts, k }: { parts: number; k: number },
): number | null {
  const union = (sets: number[]): number => sets.reduce((all, set) => all | set, 0);
  if (parts === 0 || union(done) !== allOf(parts)) return null;
  let [covered, room] = [0, k];
  for (const group of tiedGroups(scores)) {
    const sets = group.map((agent) => done[agent] as number);
    if (sets.length >= room) return unionsOf(sets, { from: covered, drawn: room }).get(allOf(parts)) ?? 0;
    covered |= union(sets);
    room -= sets.length;
  }
  return 1;
}

/** The chance of each union, when so many of the sets are drawn at random. Each set in turn is taken or passed over. */
function unionsOf(sets: number[], { from, drawn }: { from: number; drawn: number }): Map<number, number> {
  const empty = (): Map<number, number>[] => Array.from({ length: drawn + 1 }, () => new Map());
  let byRoom = empty();
  byRoom[drawn]?.set(from, 1);
  for (const [at, set] of sets.entries()) {
    const next = empty();
    const add = (room: number, union: number, chance: number): void => {
      if (chance > 0) next[room]?.set(union, Math.min(1, (next[room].get(union) ?? 0) + chance));
    };
    for (const [room, unions] of byRoom.entries()) {
      const taken = room / (sets.length - at);
      for (const [union, chance] of unions) {
        add(room - 1, union | set, chance * taken);
        add(room, union, chance * (1 - taken));
      }
    }
    byRoom = next;
  }
  return byRoom[0] as Map<number, number>;
}
