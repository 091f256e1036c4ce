import { valueAt } from "../../../stats/column.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { peerGroups, type RowGroup, type RowKey } from "../../../table/groups.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOf } from "../../../table/rate.js";
import { validOf, where } from "../../../table/select.js";
import type { Summary } from "../../../table/summary.js";
import { biasOf } from "./signed-bias.js";

export interface Preference extends RowKey {
  /** The generators that are the judge's own model. */
  generators: string[];
  /** How far it scores above other models' judges on its own model's plans, less how far it does on the rest. */
  preference: KnownEstimate;
  p: number;
  holmP: number | null;
}

export interface SelfPreference {
  rows: Preference[];
}

const NEEDS = "It needs a judge that is also a generator, a judge of another model like it, and another generator.";

export function selfPreference(context: GridContext): SelfPreference | LeftOut {
  const rows = peerGroups(context).flatMap((peers) =>
    peers.flatMap((group) => preferenceOf(group, peers, context) ?? []),
  );
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: NEEDS };
}

function preferenceOf(group: RowGroup, peers: RowGroup[], context: GridContext): Omit<Preference, "holmP"> | undefined {
  const { summary, resamples } = context;
  const { table, key } = group;
  const { generator, item } = table.columns;
  const model = modelOf(key.judge, summary.setups?.judges);
  const generators = generator.values.filter((name) => modelOf(name, summary.setups?.generators) === model);
  if (generators.length === 0) return undefined;
  const others = biasByItem(
    peers.filter((peer) => modelOf(peer.key.judge, summary.setups?.judges) !== model),
    context,
  );
  const excessOf = (verdict: number): number =>
    biasOf(table, verdict) - (others[item.codes[verdict] as number] as number);
  const compared = where(validOf(group), (verdict) => !Number.isNaN(excessOf(verdict)));
  const strata = [false, true].map((isOwn) =>
    amountsOf(
      where(compared, (verdict) => generators.includes(valueAt(generator, verdict)) === isOwn),
      (verdict) => (isOwn ? 1 : -1) * excessOf(verdict),
    ),
  );
  if (strata.some(({ codes }) => codes.length === 0)) return undefined;
  // The mean of the two strata, one of them negated, is half their difference.
  const { difference: half, p } = meanDifference(strata, resamples);
  return { ...key, generators, preference: { value: 2 * half.value, low: 2 * half.low, high: 2 * half.high }, p };
}

/** NaN for an item that none of them answered. */
function biasByItem(groups: RowGroup[], { all: { table } }: GridContext): Float64Array {
  const { values, codes } = table.columns.item;
  const [sums, counts] = [new Float64Array(values.length), new Uint32Array(values.length)];
  for (const group of groups) {
    for (const verdict of validOf(group).verdicts) {
      (sums[codes[verdict] as number] as number) += biasOf(table, verdict);
      (counts[codes[verdict] as number] as number)++;
    }
  }
  return sums.map((sum, at) => sum / (counts[at] as number));
}

/** A model is the same from any provider. Where no model is known, the name stands for it. */
function modelOf(name: string, setups: NonNullable<Summary["setups"]>["judges" | "generators"] = []): string {
  const model = setups.find((setup) => setup.name === name)?.model;
  return (model?.slice(model.indexOf(":") + 1).replace(/^.*\//, "") ?? name).toLowerCase();
}
