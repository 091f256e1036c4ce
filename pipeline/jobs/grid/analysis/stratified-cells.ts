import { quantile, replicate } from "../../../stats/bootstrap.js";
import { meanOfStrata } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { integerBetween, seededRandom } from "../../../stats/random.js";
import { type RecordSums, withTotals } from "../../../stats/record-sums.js";
import { Resamples } from "../../../stats/resamples.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { type RowKey, rowGroups } from "../../../table/groups.js";
import { alignmentOf } from "../../../table/measures.js";
import { amountsOf, sumAmounts } from "../../../table/rate.js";
import { groupBy, validOf } from "../../../table/select.js";

export interface StratifiedCell extends RowKey {
  generator: string;
  difficulty: string;
  alignment: Estimate;
}

export interface StratifiedCells {
  rows: StratifiedCell[];
}

interface Strata {
  /** For each record of the table, its topology and its place among that topology's records. */
  topologies: Uint32Array;
  places: Uint32Array;
  resamples: Resamples[];
}

/** The paper's own intervals: plain 2.5% tails of 2,000 resamples, each of which keeps every topology's size. */
export function stratifiedCells(context: GridContext): StratifiedCells | LeftOut {
  const { table } = context.all;
  if (table.columns.topology.values.length < 2) return { leftOut: "There are no two topologies to stratify by." };
  const strata = strataOf(context);
  const rows = rowGroups(context).flatMap((group) =>
    groupBy(group, ["generator", "difficulty"]).map((cell) => {
      const sums = sumAmounts([amountsOf(validOf(cell), (verdict) => alignmentOf(table, verdict))]);
      return { ...group.key, ...cell.key, alignment: percentileInterval(sums, strata) };
    }),
  );
  return { rows };
}

function strataOf({ all: { table }, summary }: GridContext): Strata {
  const { record, topology } = table.columns;
  const topologies = new Uint32Array(record.values.length);
  for (let verdict = 0; verdict < table.size; verdict++) {
    topologies[record.codes[verdict] as number] = topology.codes[verdict] as number;
  }
  const sizes = topology.values.map(() => 0);
  const places = topologies.map((code) => (sizes[code] as number)++);
  const random = seededRandom(summary.seed, "topologies");
  const resamples = sizes.map(
    (records) => new Resamples({ records: Math.max(1, records), seed: integerBetween(0, 2 ** 31, random) }),
  );
  return { topologies, places, resamples };
}

function percentileInterval(sums: RecordSums, strata: Strata): Estimate {
  const value = meanOfStrata(sums.totals);
  if (typeof value === "string" || sums.records.length === 0) return { value: null, reason: "Every verdict failed." };
  if (sums.records.length < 2) return { value: null, reason: "There are too few records for an interval." };
  const [totals = [], ...others] = strata.resamples.map((resamples, topology) =>
    resamples.totalsOf(withinTopology(sums, strata, topology)),
  );
  for (const other of others) for (const [term, column] of totals.entries()) addTo(column, other[term] as Float64Array);
  const means = replicate(totals, meanOfStrata);
  return { value, low: quantile(means, 0.025), high: quantile(means, 0.975) };
}

function withinTopology(
  { records, columns }: RecordSums,
  { topologies, places }: Strata,
  topology: number,
): RecordSums {
  const rows: number[] = [];
  for (let row = 0; row < records.length; row++) if (topologies[records[row] as number] === topology) rows.push(row);
  const kept = columns.map((column) =>
    new Float64Array(rows.length).map((_, at) => column[rows[at] as number] as number),
  );
  return withTotals(
    rows.map((row) => places[records[row] as number] as number),
    kept,
  );
}

function addTo(totals: Float64Array, amounts: Float64Array): void {
  for (let at = 0; at < totals.length; at++) (totals[at] as number) += amounts[at] as number;
}
