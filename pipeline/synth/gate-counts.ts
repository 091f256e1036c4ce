import type { TaskRecord } from "../records/record.js";
import type { Gate } from "./gates/gate.js";
import { GATES, Gatekeeper, type GateResult } from "./gates/gates.js";

const FAILURES_KEPT = 5;

export interface GateCounts {
  gate: string;
  description: string;
  passed: number;
  failed: number;
  skipped: number;
  firstFailures: { record: string; detail: string }[];
}

/** Puts every record through every gate. */
export function countGates(records: TaskRecord[]): GateCounts[] {
  const gatekeeper = new Gatekeeper();
  const results = records.flatMap((record) => gatekeeper.check(record).map((result) => ({ ...result, id: record.id })));
  return tallyGates(GATES, results);
}

export function tallyGates(
  gates: readonly Omit<Gate, "check">[],
  results: (GateResult & { id: string })[],
): GateCounts[] {
  return gates.map(({ name, description }) => {
    const having = (outcome: string): typeof results =>
      results.filter((result) => result.gate === name && result.outcome === outcome);
    const failures = having("failed");
    return {
      gate: name,
      description,
      passed: having("passed").length,
      failed: failures.length,
      skipped: having("skipped").length,
      firstFailures: failures.slice(0, FAILURES_KEPT).map(({ id, detail = "" }) => ({ record: id, detail })),
    };
  });
}
