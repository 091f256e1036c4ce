import { count, inDigits, list, someOf } from "../../../records/phrases.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, type Table, tableOf } from "../../../report/table.js";
import type { Summary } from "../../../table/summary.js";
import { percentWithInterval } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import {
  COMPARED_REFERENCES,
  type Disagreement,
  type GeneratorPair,
  type GeneratorRates,
  isReversed,
  type ReferencePair,
} from "./disagreement.js";
import { GENERATOR, nameOf } from "./sections.js";

const PAIR: ColumnOf<ReferencePair>[] = [
  column("first", "First", "text", (row) => row.first),
  column("second", "Second", "text", (row) => row.second),
];

const WHAT_PASSES =
  "Here positional and graph pass a plan when all their metrics are 1. positional never reads values, and marks down a harmless reordering. Both can fail a plan for a call that did no harm, such as a retry.";

/** For the first screen: how often the positional and graph references disagree with execution. */
export function disagreementFindings({ execution }: Summary): string[] {
  const references = execution?.references;
  if (!references) return [];
  const shares = references.pairs
    .filter(({ second }) => second === "executed")
    .map(({ first, disagree }) => `with ${first} on ${percentWithInterval(disagree.share)}`);
  const opening = `Execution disagrees ${list(shares)} of ${count(references.plans, "plan")}.`;
  return [[opening, orderFinding(references, { isBrief: true })].filter(Boolean).join(" ")];
}

export function referenceDisagreementSection({ summary }: GridReportInput): Section | undefined {
  const references = summary.execution?.references;
  if (!references) return undefined;
  const { plans, pairs, duels } = references;
  return {
    title: "Where the references disagree",
    blocks: [
      paragraph(
        `On the ${count(plans, "plan")} that all three references score,`,
        `${pairs.flatMap(againstExecution).join("; ")}.`,
        WHAT_PASSES,
      ),
      ...tableBlocks({ ...pairsTable(pairs), main: true }, { title: "Shares of the plans" }),
      ...tableBlocks(examplesTable(pairs), { title: "Examples", folded: true }),
      ...(duels.length > 0 ? [paragraph(orderFinding(references, { isBrief: false }))] : []),
      ...tableBlocks(ratesTable(references), { title: "Pass rate on these plans, by each reference" }),
      ...tableBlocks(orderTable(duels.length > 0 ? pairs : []), { title: "Pairs of generators, by their order" }),
      ...tableBlocks(duelsTable(references), { title: "A's pass rate minus B's, on shared tasks", folded: true }),
    ],
  };
}

function againstExecution({ first, second, onlyFirst, onlySecond }: ReferencePair): string[] {
  if (second !== "executed") return [];
  const [lenient, harsh] = [onlyFirst, onlySecond].map(({ plans }) => inDigits(plans));
  return [`${first} passes ${lenient} that failed when executed, and fails ${harsh} that worked`];
}

/** Whether the references order the generators alike. In brief it names only sure reversals, to keep the screen short. */
function orderFinding(references: Disagreement, { isBrief }: { isBrief: boolean }): string | undefined {
  const { pairs, duels } = references;
  if (duels.length === 0) return undefined;
  const reversals = pairs
    .filter(({ order }) => order.reversed > 0)
    .map(({ first, second, order }) => {
      const names = duels
        .filter((pair) => isReversed(pair, first, second))
        .map(({ a, b }) => `${shown(a, references)} against ${shown(b, references)}`);
      const sureness = order.surelyReversed > 0 ? `${order.surelyReversed} of them surely` : "which may be chance";
      const which = isBrief && order.surelyReversed === 0 ? "" : `: ${someOf(names)}`;
      return `${first} and ${second} put ${order.reversed} of ${count(duels.length, "pair")} of generators in opposite order, ${sureness}${which}.`;
    });
  if (reversals.length > 0) return `The choice of reference can change the choice of generator. ${reversals.join(" ")}`;
  return pairs.some(({ order }) => order.tiedByOne > 0)
    ? "No two references put generators in opposite order, though one ties some that another tells apart."
    : "All three references put the generators in the same order.";
}

function shown(generator: string, { generators }: Disagreement): string {
  return nameOf(generators.find((row) => row.generator === generator) ?? { generator });
}

function pairsTable(pairs: ReferencePair[]): Table {
  return tableOf("reference-disagreement", pairs, [
    ...PAIR,
    column("bothPass", "Both pass", "percent", (row) => row.bothPass.share),
    column("onlyFirst", "Only the first", "percent", (row) => row.onlyFirst.share),
    column("onlySecond", "Only the second", "percent", (row) => row.onlySecond.share),
    column("bothFail", "Both fail", "percent", (row) => row.bothFail.share),
  ]);
}

function examplesTable(pairs: ReferencePair[]): Table {
  const rows = pairs.flatMap(({ first, second, onlyFirst, onlySecond }) => [
    ...onlyFirst.examples.map((example) => ({ passing: first, failing: second, ...example })),
    ...onlySecond.examples.map((example) => ({ passing: second, failing: first, ...example })),
  ]);
  return tableOf("reference-examples", rows, [
    column("item", "Item", "text", (row) => row.item),
    column("passedBy", "Passed by", "text", (row) => row.passing),
    column("failedBy", "Failed by", "text", (row) => row.failing),
    column("why", "Why", "text", (row) => row.why),
  ]);
}

function ratesTable({ generators }: Disagreement): Table {
  return tableOf<GeneratorRates>("reference-pass-rates", generators, [
    GENERATOR,
    ...fieldColumns("plans"),
    ...COMPARED_REFERENCES.map((name) => column<GeneratorRates>(name, name, "percent", (row) => row[name])),
  ]);
}

function orderTable(pairs: ReferencePair[]): Table {
  return tableOf("reference-order", pairs, [
    ...PAIR,
    column("alike", "Alike", "count", ({ order }) => order.alike),
    column("tiedByOne", "Tied by one", "count", ({ order }) => order.tiedByOne),
    column("reversed", "Reversed", "count", ({ order }) => order.reversed),
    column("surelyReversed", "Surely reversed", "count", ({ order }) => order.surelyReversed),
  ]);
}

function duelsTable(references: Disagreement): Table {
  return tableOf<GeneratorPair>("reference-duels", references.duels, [
    column("a", "A", "text", ({ a }) => shown(a, references)),
    column("b", "B", "text", ({ b }) => shown(b, references)),
    column("tasks", "Tasks", "count", (row) => row.tasks),
    ...COMPARED_REFERENCES.flatMap((name) => [
      column<GeneratorPair>(name, name, "points", (row) => row[name].difference),
      column<GeneratorPair>(`${name}HolmP`, "Holm p", "p", (row) => row[name].holmP),
    ]),
  ]);
}
