import { groupBy } from "../records/group-by.js";
import { compareText } from "../records/json.js";
import { type TaskRecord, TOPOLOGIES, type Topology } from "../records/record.js";
import { propertiesOf } from "../records/schema-parts.js";

export interface Distributions {
  records: number;
  domains: { domain: string; records: number }[];
  topologies: { topology: Topology; records: number }[];
  /** Offered by a record. */
  tools: Spread;
  /** Of an offered tool. */
  parameters: Spread;
  /** In a ground truth, optional ones included. */
  calls: Spread;
  /** Two plans are alike if they call the same tools the same number of times, in any order. */
  distinctPlans: number;
}

/** Describes one record or more. */
export function distributionsOf(records: TaskRecord[]): Distributions {
  const domains = countEach(records.flatMap(({ domain }) => domain ?? []));
  const plans = records.map(({ expected }) => JSON.stringify(expected.map(({ name }) => name).sort(compareText)));
  return {
    records: records.length,
    domains: domains.map(([domain, records]) => ({ domain, records })),
    topologies: TOPOLOGIES.map((topology) => ({
      topology,
      records: records.filter((record) => record.topology === topology).length,
    })),
    tools: spreadOf(records.map(({ tools }) => tools.length)),
    parameters: spreadOf(
      records.flatMap(({ tools }) => tools.map(({ parameters }) => Object.keys(propertiesOf(parameters)).length)),
    ),
    calls: spreadOf(records.map(({ expected }) => expected.length)),
    distinctPlans: new Set(plans).size,
  };
}

/** How often each name occurs, in the order of the names. */
export function countEach(names: string[]): [string, number][] {
  return [...groupBy(names.toSorted(compareText), (name) => name)].map(([name, { length }]) => [name, length]);
}

function spreadOf(counts: number[]): Spread {
  return {
    least: counts.reduce((a, b) => Math.min(a, b)),
    most: counts.reduce((a, b) => Math.max(a, b)),
    mean: counts.reduce((a, b) => a + b) / counts.length,
  };
}

export interface Spread {
  least: number;
  most: number;
  mean: number;
}

/** The make-up of AgentJudgeBench (arXiv:2608.26623). The fields mean what those of `Distributions` do. */
export const PAPER_MIX = {
  records: 3808,
  domains: 15,
  topologies: {
    linear: 812,
    "fan-out": 399,
    "fan-in": 1049,
    diamond: 501,
    "optional-enrichment": 823,
    "loop-like": 224,
  },
  tools: { least: 8, most: 19, mean: 12.9 },
  parameters: { least: 0, most: 19, mean: 2.4 },
  calls: { least: 2, most: 5, mean: 3.3 },
} as const;

/**
 * Topologies in the paper's proportions, by the Sainte-Laguë method: every first part of the list is in proportion, and
 * the first 3,808 have the paper's counts exactly.
 */
export function* topologySequence(count: number, among: readonly Topology[] = TOPOLOGIES): Generator<Topology> {
  const shares = among.map((topology) => ({ topology, taken: 0 }));
  const claim = ({ topology, taken }: (typeof shares)[number]): number =>
    PAPER_MIX.topologies[topology] / (2 * taken + 1);
  for (let index = 0; index < count; index++) {
    const next = shares.reduce((best, share) => (claim(share) > claim(best) ? share : best));
    next.taken++;
    yield next.topology;
  }
}

/** Such as `itsm-1-0007`. */
export function recordId(prefix: string, seed: number, index: number): string {
  return `${prefix}-${seed}-${String(index + 1).padStart(4, "0")}`;
}
