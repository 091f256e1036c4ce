import { oncePerObject } from "../../records/recent.js";
import type { TaskRecord, Tool } from "../../records/record.js";
import { hasPhrase, plainText, spellingsOf } from "../../records/text/matching.js";
import { type Finding, failIf, firstProblem, skip } from "./finding.js";
import { checkGraph } from "./graph.js";
import { checkGrounded } from "./grounded.js";
import { checkProof } from "./proof.js";
import { checkSchemas } from "./schema.js";
import { SeenRecords } from "./seen-records.js";

/** A check of a record that needs no model. */
export interface Gate {
  name: string;
  description: string;
  check(record: TaskRecord, seen: SeenRecords): Finding;
}

/** The gates, in the order in which they run. */
export const GATES: readonly Gate[] = [
  {
    name: "schema",
    description: "The tools' schemas are valid, and each argument and each output passed on fits its parameter.",
    check: checkSchemas,
  },
  {
    name: "graph",
    description: "The steps have no cycle, depend on the outputs that they use, and are true to their topology.",
    check: checkGraph,
  },
  {
    name: "grounded",
    description: "At every difficulty, each value is in the query or history, a default, or an earlier output.",
    check: checkGrounded,
  },
  {
    name: "tool-names",
    description: "The medium and hard queries name none of the offered tools.",
    check: checkToolNames,
  },
  {
    name: "distinct",
    description: "No earlier record has the same id, the same query, or the same calls and values.",
    check: (record, seen) =>
      record.world ? skip("Like tasks may differ in their state.") : failIf(seen.findRepeat(record)),
  },
  {
    name: "proof",
    description:
      "A search of the offered tools finds exactly one minimal plan for the goals, and it is the ground truth.",
    check: checkProof,
  },
];

type GateResult = Finding & { gate: string };

/** Runs the gates over one set of records. */
export class Gatekeeper {
  readonly #seen = new SeenRecords();

  /** The result of every gate. Later records are compared with this one whether it passes or not. */
  check(record: TaskRecord): GateResult[] {
    const results = GATES.map((gate) => ({ gate: gate.name, ...gate.check(record, this.#seen) }));
    this.#seen.add(record);
    return results;
  }

  /** The first failure. Only a record with none joins the set. */
  admit(record: TaskRecord): { gate: string; detail: string } | undefined {
    for (const gate of GATES) {
      const finding = gate.check(record, this.#seen);
      if (finding.outcome === "failed") return { gate: gate.name, detail: finding.detail };
    }
    this.#seen.add(record);
    return undefined;
  }
}

const spellingsOfTool = oncePerObject((tool: Tool) => spellingsOf(tool.name));

function checkToolNames({ queries, tools }: TaskRecord): Finding {
  const difficulties = (["medium", "hard"] as const).filter((difficulty) => queries[difficulty] !== undefined);
  if (difficulties.length === 0) return skip("It has no medium or hard query.");
  if (tools.length === 0) return skip("It lists no tools.");
  return failIf(
    firstProblem(difficulties, (difficulty) => {
      const text = plainText(queries[difficulty] ?? "");
      const named = tools.find((tool) => spellingsOfTool(tool).some((spelling) => hasPhrase(text, spelling)));
      return named && `The ${difficulty} query names the tool ${named.name}.`;
    }),
  );
}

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
