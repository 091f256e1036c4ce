import { evened } from "../../../stats/evened.js";
import { type GridContext, isLeftOut, type LeftOut } from "../../../table/context.js";
import { isSameRow, type JudgeKey, judgeKey, peerGroups, type RowGroup } from "../../../table/groups.js";
import { rankCorrelation } from "./rank-correlation.js";
import { byMetric, type Slice } from "./slices.js";

/** The order of like judges when one metric weighs more. */
export interface Weighting {
  condition: string;
  /** Null for equal weights. */
  metric: string | null;
  weight: "equal" | "double" | "alone";
  ranking: (JudgeKey & { alignment: number; baseline: number })[];
  /** Whether the best judge under equal weights is still first, or tied for it. */
  keepsLeader: boolean;
  /** Spearman's, with the order under equal weights. */
  rankCorrelation: number | null;
}

export interface MetricWeights {
  rows: Weighting[];
}

export function metricWeights(context: GridContext): MetricWeights | LeftOut {
  const slices = byMetric(context);
  const rows = isLeftOut(slices) ? [] : peerGroups(context).flatMap((peers) => weightingsOf(peers, slices.rows));
  return rows.length > 0 ? { rows } : { leftOut: "No two judges score the same several metrics on the same scale." };
}

function weightingsOf(peers: RowGroup[], slices: Slice[]): Weighting[] {
  const answered = peers.map(({ key }) => ({ key, own: slices.filter((row) => isSameRow(row, key) && row.n > 0) }));
  const metrics = new Set(answered.flatMap(({ own }) => own.map(({ slice }) => slice)));
  const judges = answered.filter(({ own }) => own.length === metrics.size);
  const [first] = judges;
  if (!first || judges.length < 2 || first.own.length < 2) return [];
  const schemes: Pick<Weighting, "metric" | "weight">[] = [
    { metric: null, weight: "equal" },
    ...(["double", "alone"] as const).flatMap((weight) => first.own.map(({ slice }) => ({ metric: slice, weight }))),
  ];
  const equal = judges.map(({ own }) => weighted(own, () => 1).alignment);
  return schemes.map(({ metric, weight }) => {
    const weightOf = ({ slice }: Slice): number => Number(slice === metric) + Number(weight !== "alone");
    const ranking = judges.map(({ key, own }) => ({ ...judgeKey(key), ...weighted(own, weightOf) }));
    const alignments = ranking.map(({ alignment }) => alignment);
    return {
      condition: first.key.condition,
      metric,
      weight,
      ranking: ranking.toSorted((a, b) => b.alignment - a.alignment),
      keepsLeader: alignments[equal.indexOf(Math.max(...equal))] === Math.max(...alignments),
      rankCorrelation: rankCorrelation(equal, alignments),
    };
  });
}

function weighted(slices: Slice[], weightOf: (slice: Slice) => number): { alignment: number; baseline: number } {
  const sum = (of: (slice: Slice) => number | null): number =>
    slices.reduce((total, slice) => total + weightOf(slice) * (of(slice) ?? 0), 0);
  const weights = sum(() => 1);
  return {
    alignment: evened(sum(({ alignment }) => alignment.value) / weights),
    baseline: sum(({ baseline }) => baseline) / weights,
  };
}
