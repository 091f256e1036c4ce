import type { Probe } from "../../probes/probe.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import type { ProbePool } from "../audit/probe-pool.js";

/** Verdicts on one record tend to err together, so calls go further on more records than on more probes of each. */
export const DEFAULT_RECORDS = 800;
const MOST_TURNS = 3;

/**
 * At each turn a record gets a fault and a harmless edit: those that fit it and have been used least, so that a rare
 * probe is made wherever it can be. Fewer records than the default take further turns, to make up as many plans. The
 * first turn of a record does not depend on those that follow, so a larger comparison reuses its replies.
 */
export function comparisonPlans(
  records: TaskRecord[],
  pool: Pick<ProbePool, "probes" | "planOf">,
  { seed }: { seed: number },
): Plan[] {
  const uses = new Map<Probe, number>();
  const usesOf = (probe: Probe): number => uses.get(probe) ?? 0;
  const leastUsed = (record: TaskRecord, untried: Set<Probe>, harmless: boolean): Plan[] => {
    const probes = [...untried].filter(({ kind }) => (kind === "harmless") === harmless);
    for (const probe of probes.sort((a, b) => usesOf(a) - usesOf(b))) {
      untried.delete(probe);
      const plan = pool.planOf(probe, record);
      if (!plan) continue;
      uses.set(probe, usesOf(probe) + 1);
      return [plan];
    }
    return [];
  };
  const queue = records.map((record) => ({
    record,
    untried: new Set(shuffled(pool.probes, seededRandom(seed, "comparison", record.id))),
  }));
  return Array.from({ length: MOST_TURNS }, () => queue)
    .flat()
    .slice(0, Math.max(records.length, DEFAULT_RECORDS))
    .flatMap(({ record, untried }) => [...leastUsed(record, untried, false), ...leastUsed(record, untried, true)]);
}
