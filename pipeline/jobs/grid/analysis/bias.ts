import { count, list } from "../../../records/phrases.js";
import { generatorColumn, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { valueAt } from "../../../stats/column.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import { type GridContext, made } from "../../../table/context.js";
import { peerGroups, type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { generatorName, judgeNames } from "../../../table/names.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { amountsOf } from "../../../table/rate.js";
import { groupBy, validOf, where } from "../../../table/select.js";
import type { Summary } from "../../../table/summary.js";
import type { VerdictTable } from "../../../table/verdict-table.js";
import { fieldColumns } from "../columns.js";
import type { Rows } from "./contrast.js";

/** A judge's score minus the reference, on one generator's plans. Above zero is lenient. */
export interface Bias extends RowKey {
  generator: string;
  n: number;
  bias: KnownEstimate;
  p: number;
  holmP: number | null;
}

export function signedBias(context: GridContext): Rows<Bias> {
  const rows = rowGroups(context).flatMap((group) =>
    groupBy(validOf(group), ["generator"]).map((cell) => {
      const biases = amountsOf(cell, (verdict) => biasOf(cell.table, verdict));
      const { difference, p } = meanDifference(biases, context.resamples);
      return { ...group.key, ...cell.key, n: cell.verdicts.length, bias: difference, p };
    }),
  );
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: "No judge has a valid verdict." };
}

function biasOf(table: VerdictTable, verdict: number): number {
  return meanOverMetrics(table, verdict, (score, reference) => score - reference);
}

export interface Preference extends RowKey {
  /** The generators that are the judge's own model. */
  generators: string[];
  /** How far it scores above other models' judges on its own model's plans, less how far it does on the rest. */
  preference: KnownEstimate;
  p: number;
  holmP: number | null;
}

const NEEDS = "It needs a judge that is also a generator, a judge of another model like it, and another generator.";

export function selfPreference(context: GridContext): Rows<Preference> {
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
  if (strata.some(({ records }) => records.length === 0)) return undefined;
  // The mean of the two strata, one of them negated, is half their difference.
  const { difference: half, p } = meanDifference(strata, resamples);
  return { ...key, generators, preference: { value: 2 * half.value, low: 2 * half.low, high: 2 * half.high }, p };
}

/** The mean bias of these judges on each item. NaN for an item that none of them answered. */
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

/** The model behind a name, without its provider. Where no model is known, it is the name itself. */
function modelOf(name: string, setups: NonNullable<Summary["setups"]>["judges" | "generators"] = []): string {
  const model = setups.find((setup) => setup.name === name)?.model;
  return (model?.slice(model.indexOf(":") + 1).replace(/^.*\//, "") ?? name).toLowerCase();
}

export function biasSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.signedBias)?.rows;
  if (!rows) return undefined;
  const preferences = made(summary.analyses?.selfPreference)?.rows;
  const [lenient, harsh] = ([1, -1] as const).map((sign) => surely(rows, sign, ({ bias }) => bias).length);
  const table = tableOf<Bias>("signed-bias", rows, [
    ...rowColumns(summary),
    generatorColumn(summary),
    ...fieldColumns("n"),
    column("bias", "Score minus reference", "points", (row) => row.bias),
    HOLM_P,
  ]);
  return {
    title: "Leniency and self-preference",
    blocks: [
      paragraph(
        `Of ${count(rows.length, "combination")} of judge, condition and generator, scores are surely too high in ${lenient} and surely too low in ${harsh}.`,
        "A weaker generator leaves more room to be lenient, so a high figure alone shows no favouritism.",
      ),
      ...tableBlocks(table, { title: "Signed bias by generator", folded: true }),
      ...(preferences ? preferenceBlocks(preferences, summary) : []),
    ],
  };
}

function preferenceBlocks(rows: Preference[], summary: Summary): Block[] {
  const partial = surely(rows, 1, ({ preference }) => preference);
  const table = tableOf<Preference>("self-preference", rows, [
    ...rowColumns(summary),
    column("generators", "Its own plans", "text", (row) =>
      list(row.generators.map((name) => generatorName(summary, name))),
    ),
    column("preference", "Preference", "points", (row) => row.preference),
    HOLM_P,
  ]);
  const who = partial.length > 0 ? `is surely so for ${judgeNames(summary, partial)}` : "is not shown for any judge";
  return [
    paragraph(
      `A judge prefers itself if it outscores other judges by more on its own model's plans than on the rest. That ${who}.`,
    ),
    ...tableBlocks(table, { title: "Self-preference" }),
  ];
}
