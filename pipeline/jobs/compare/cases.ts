import { isAddedProbe } from "../../probes/added-probes.js";
import { dealConversations } from "../../probes/conversations/conversations.js";
import { loadDesks } from "../../probes/conversations/desk.js";
import type { ConversationProbe } from "../../probes/conversations/probes.js";
import { unchanged as unedited } from "../../probes/harmless.js";
import type { ProbeFacts } from "../../probes/probe.js";
import type { TaskRecord } from "../../records/record.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import { type Case, caseOf, type Pool } from "../audit/pool.js";
import type { Scope } from "../audit/scope.js";

export const DEFAULT_CONVERSATIONS = 1600;
/** Of the user's own. Each gives two cases. */
export const DEFAULT_RECORDS = 800;
const MOST_TURNS = 3;

/** Half are faulty. A larger comparison begins with the cases of a smaller one, and so reuses its replies. */
export function synthesizedCases({ probes }: Scope, options: { count: number; seed: number }): Case[] {
  return Array.from(dealConversations(probes as ConversationProbe[], { ...options, desks: loadDesks() }), caseOf);
}

/**
 * Verdicts on one record tend to err together, so calls go further on more records than on more probes of each. At each
 * turn a record gets a fault and a harmless edit: those that fit it and have been used least, so that a rare probe is
 * made wherever it can be. Fewer records than the default take further turns, to make up as many cases. The first turn of
 * a record does not depend on those that follow, so a larger comparison reuses its replies. An unchecked trace is also
 * judged as it came.
 */
export function editedCases(
  records: TaskRecord[],
  { pool, scope, seed }: { pool: Pool; scope: Scope; seed: number },
): Case[] {
  const steps = new Map(pool.records?.map((record, step) => [record, step]));
  const uses = new Map<ProbeFacts, number>();
  const usesOf = (probe: ProbeFacts): number => uses.get(probe) ?? 0;
  const leastUsed = (record: TaskRecord, untried: Set<ProbeFacts>, harmless: boolean): Case[] => {
    const probes = [...untried].filter(({ kind }) => (kind === "harmless") === harmless);
    for (const probe of probes.sort((a, b) => usesOf(a) - usesOf(b))) {
      untried.delete(probe);
      const made = pool.caseAt(probe, steps.get(record) as number);
      if (!made) continue;
      uses.set(probe, usesOf(probe) + 1);
      return [made];
    }
    return [];
  };
  // What the user has written or paid for is made wherever it fits.
  const added = scope.probes.filter(({ name }) => isAddedProbe(name));
  const queue = records.map((record) => ({
    record,
    untried: new Set(
      shuffled(
        scope.probes.filter((probe) => !added.includes(probe) && (probe !== unedited || !record.trace?.isUnchecked)),
        seededRandom(seed, "comparison", record.id),
      ),
    ),
  }));
  const bases = records
    .filter(({ trace }) => trace?.isUnchecked)
    .flatMap((record) => pool.caseAt(unedited, steps.get(record) as number) ?? []);
  const edits = Array.from({ length: MOST_TURNS }, () => queue)
    .flat()
    .slice(0, Math.max(records.length, DEFAULT_RECORDS))
    .flatMap(({ record, untried }) => [...leastUsed(record, untried, false), ...leastUsed(record, untried, true)]);
  const own = records.flatMap((record) =>
    added.flatMap((probe) => pool.caseAt(probe, steps.get(record) as number) ?? []),
  );
  return [...bases, ...edits, ...own];
}
