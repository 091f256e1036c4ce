import { groupBy } from "../records/group-by.js";
import { compareText, isJsonObject } from "../records/json.js";
import { type TaskRecord, TOPOLOGIES, type Tool, type Topology } from "../records/record.js";
import type { Spread } from "./paper-mix.js";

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
  const domains = groupBy(
    records.flatMap(({ domain }) => domain ?? []),
    (domain) => domain,
  );
  const plans = records.map(({ expected }) => JSON.stringify(expected.map(({ name }) => name).sort(compareText)));
  return {
    records: records.length,
    domains: [...domains]
      .map(([domain, { length }]) => ({ domain, records: length }))
      .sort((a, b) => compareText(a.domain, b.domain)),
    topologies: TOPOLOGIES.map((topology) => ({
      topology,
      records: records.filter((record) => record.topology === topology).length,
    })),
    tools: spreadOf(records.map(({ tools }) => tools.length)),
    parameters: spreadOf(records.flatMap(({ tools }) => tools.map((tool) => parameterNames(tool).length))),
    calls: spreadOf(records.map(({ expected }) => expected.length)),
    distinctPlans: new Set(plans).size,
  };
}

export function parameterNames({ parameters }: Tool): string[] {
  return isJsonObject(parameters?.properties) ? Object.keys(parameters.properties) : [];
}

function spreadOf(counts: number[]): Spread {
  return {
    least: counts.reduce((a, b) => Math.min(a, b)),
    most: counts.reduce((a, b) => Math.max(a, b)),
    mean: counts.reduce((a, b) => a + b) / counts.length,
  };
}
