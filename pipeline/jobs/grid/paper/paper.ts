import { count, list } from "../../../records/phrases.js";
import type { Block } from "../../../report/report.js";
import { type GridSection, paragraph, tableBlocks } from "../../../report/section.js";
import { column, showNumber, type Table, tableOf, type Unit } from "../../../report/table.js";
import type { Estimate } from "../../../stats/estimate.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { isSameJudge, type RowKey } from "../../../table/groups.js";
import { joinRows } from "../../../table/result-rows.js";
import { fixed } from "../../../table/wording.js";
import type { Ablation } from "../analysis/ablations.js";
import type { Rows } from "../analysis/contrast.js";
import { fieldColumns } from "../columns.js";
import { type Claimed, type Mark, type MarkedCheck, marked } from "./checks.js";
import { CLAIMS } from "./claims.js";
import { type Departure, departuresOf, kindOf, type StudyKind } from "./departures.js";
import { provenanceFromNames } from "./provenance.js";
import { type RealRun, realRunOf } from "./real-run.js";

export interface Finding {
  id: string;
  text: string;
  mark: Mark;
  checks: MarkedCheck[];
}

/** A cell of this run beside the published one. */
export interface MatchedCell extends RowKey {
  generator: string;
  difficulty: string;
  n: number;
  failed: number;
  alignment: Estimate;
  baseline: Estimate;
  published: number;
  /** The alignment of a judge that always answers 1, on the paper's plans. */
  publishedBaseline: number;
  /** Ours minus theirs. The interval is ours alone: the tables give none. */
  difference: Estimate;
}

/** A run held against AgentJudgeBench (arXiv:2608.26623). */
export interface PaperComparison {
  kind: StudyKind;
  departures: Departure[];
  findings: Finding[];
  untested: ({ id: string; text: string } & LeftOut)[];
  cells: MatchedCell[];
}

export function comparedWithPaper(context: GridContext, ablations: Rows<Ablation>): PaperComparison | LeftOut {
  const { summary } = context;
  const run = realRunOf(context, summary.provenance ?? provenanceFromNames(summary, "table"), ablations);
  if (run.judges.length === 0 || run.generators.length === 0) {
    return { leftOut: "The paper is about real models, and no real model judged a real generator's plans here." };
  }
  const tested = CLAIMS.map((claim) => ({ ...claim, checks: claim.checks(run) }));
  const findings = tested.flatMap(({ id, text, checks }) =>
    checks.length > 0 ? [{ id, text, ...marked(checks) }] : [],
  );
  const untested = tested.flatMap(({ id, text, needs, checks }) =>
    checks.length > 0 ? [] : [{ id, text, leftOut: `It needs ${needs}.` }],
  );
  const cells = matchedCells(run);
  if (findings.length + cells.length === 0) {
    return { leftOut: "No cell is one of the paper's, and these verdicts can test none of its findings." };
  }
  return { kind: kindOf(run), departures: departuresOf(run), findings, untested, cells };
}

function matchedCells({ context, published, generators, judges }: RealRun): MatchedCell[] {
  const ours = context.summary.cells.map((cell) => ({
    ...cell,
    judge: judges.find((judge) => isSameJudge(judge, cell))?.model,
    generator: generators.find(({ name }) => name === cell.generator)?.model,
    cell,
  }));
  return joinRows(ours, published, ["judge", "generator", "difficulty", "condition"]).map(([{ cell }, theirs]) => {
    const { judge, rubric, condition, generator, difficulty, n, failed, alignment, baseline } = cell;
    const own = { judge, rubric, condition, generator, difficulty, n, failed, alignment, baseline };
    const difference = less(alignment, theirs.alignment);
    return { ...own, published: theirs.alignment, publishedBaseline: theirs.accuracy, difference };
  });
}

function less(estimate: Estimate, amount: number): Estimate {
  if (estimate.value === null) return estimate;
  return { value: estimate.value - amount, low: estimate.low - amount, high: estimate.high - amount };
}

const PAPER = "AgentJudgeBench (arXiv:2608.26623)";

const OPENINGS: Record<StudyKind, string> = {
  reproduction: `This is a reproduction of ${PAPER}: it has the released records and the authors' judge prompts.`,
  replication: `This is a replication of ${PAPER}, not a reproduction, so its figures need not match the published ones.`,
  "re-analysis": `This is a re-analysis of the authors' own verdicts for ${PAPER}. It checks their arithmetic, and is no new evidence.`,
};

/** Each mark in the singular and the plural. */
const MARKS: Record<Mark, [string, string]> = {
  holds: ["holds", "hold"],
  "does-not-hold": ["does not hold", "do not hold"],
  undecided: ["is undecided", "are undecided"],
};

const HOW_MARKED =
  "A finding holds when the 95% interval of every check is on its side, and does not hold when one is surely against " +
  "it, allowing for their number. Marks cover only this run's models.";

export const paperSection: GridSection = ({ summary }) => {
  const paper = made(summary.analyses?.paper);
  if (!paper) return undefined;
  const { kind, departures, findings, untested, cells } = paper;
  const untestedTable = tableOf("paper-untested", untested, [
    column("finding", "Finding", "text", (row) => row.text),
    column("reason", "Why it is left out", "text", (row) => row.leftOut),
  ]);
  const blocks: Block[] = [
    paragraph(OPENINGS[kind], tally(findings), nearness(cells)),
    ...tableBlocks(findingsTable(findings)),
    ...(findings.length > 0 ? [paragraph(HOW_MARKED)] : []),
    ...departureBlocks(departures),
    ...tableBlocks(checksTable(findings, "points"), { title: "The checks, in points of alignment", folded: true }),
    ...tableBlocks(checksTable(findings, "ratio"), { title: "The ratio of the drops", folded: true }),
    ...tableBlocks(cellsTable(cells), { title: "Side by side with the published cells", folded: cells.length > 12 }),
    ...tableBlocks(untestedTable, { title: "Findings that this run cannot test", folded: true }),
  ];
  return { title: "Against the paper", blocks };
};

function departureBlocks(departures: Departure[]): Block[] {
  const items = departures.map(({ text }) => text);
  return items.length > 0 ? [paragraph("Where this run departs from the paper:"), { kind: "list", items }] : [];
}

function tally(findings: Finding[]): string {
  if (findings.length === 0) return "It can test none of the paper's findings.";
  return `It tests ${findings.length} of the paper's findings: ${marksOf(findings)}.`;
}

function markOf({ mark }: { mark: Mark }): string {
  return mark.replaceAll("-", " ");
}

function marksOf(marked: Pick<Finding, "mark">[]): string {
  return list(
    Object.entries(MARKS).flatMap(([wanted, [one, many]]) => {
      const amount = marked.filter(({ mark }) => mark === wanted).length;
      return amount > 0 ? [count(amount, one, many)] : [];
    }),
  );
}

function nearness(cells: MatchedCell[]): string {
  if (cells.length === 0) return "No cell has the generator, judge, difficulty and condition of a published one.";
  const known = cells.flatMap(({ difference }) => (difference.value === null ? [] : [difference]));
  if (known.length === 0) return "Its cells that the paper also has hold no usable figure.";
  const distance = known.reduce((sum, { value }) => sum + Math.abs(value), 0) / known.length;
  const inside = known.filter(({ low, high }) => low <= 0 && high >= 0).length;
  return (
    `Over ${count(known.length, "cell")} in common, alignment is ${fixed(100 * distance, 1)} points from the published ` +
    `figure on average, and this run's interval includes that figure in ${inside}.`
  );
}

function findingsTable(findings: Finding[]): Table {
  const table = tableOf<Finding>("paper-findings", findings, [
    column("finding", "The paper's finding", "text", (row) => row.text),
    column("mark", "On this run", "text", markOf),
    column("evidence", "Evidence", "text", ({ checks }) => evidence(checks)),
  ]);
  return { ...table, main: true };
}

function evidence(checks: MarkedCheck[]): string {
  const [only] = checks;
  if (!only || checks.length > 1) return `Of ${checks.length} checks, ${marksOf(checks)}`;
  const { estimate, published, failureBounds } = only;
  if (estimate.value === null) return estimate.reason;
  const show = (value: number): string => showNumber(value, unitOf(only.unit));
  return [
    `${show(estimate.value)} ${only.unit === "ratio" ? "times" : "points"} (${show(estimate.low)} to ${show(estimate.high)})`,
    ...(failureBounds ? [`${show(failureBounds.low)} to ${show(failureBounds.high)} with failed verdicts`] : []),
    ...(published === null ? [] : [`published ${show(published)}`]),
  ].join("; ");
}

function unitOf(unit: MarkedCheck["unit"]): Unit {
  return unit === "ratio" ? "decimal" : "points";
}

function checksTable(findings: Finding[], unit: MarkedCheck["unit"]): Table {
  const rows = findings.flatMap(({ id, checks }) =>
    checks.flatMap((each) => (each.unit === unit ? { id, ...each } : [])),
  );
  return tableOf(`paper-checks-${unit}`, rows, [
    column("finding", "Finding", "text", (row) => row.id),
    column("check", "Check", "text", (row) => row.label),
    column("claimed", "Claimed", "text", (row) => inWords(row.claimed, unitOf(unit))),
    column("ours", "This run", unitOf(unit), (row) => row.estimate),
    column("published", "Published", unitOf(unit), (row) => row.published ?? ""),
    column("mark", "Mark", "text", markOf),
  ]);
}

function inWords({ above, below }: Claimed, unit: Unit): string {
  const limit = (word: string, value?: number): string[] =>
    value === undefined ? [] : [`${word} ${showNumber(value, unit)}`];
  return list([...limit("over", above), ...limit("under", below)]);
}

function cellsTable(cells: MatchedCell[]): Table {
  const table = tableOf<MatchedCell>("paper-cells", cells, [
    ...fieldColumns("judge", "rubric", "condition", "generator", "difficulty", "n", "failed", "alignment"),
    column("published", "Published", "percent", (row) => row.published),
    ...fieldColumns("difference", "baseline"),
    column("publishedBaseline", "Published baseline", "percent", (row) => row.publishedBaseline),
  ]);
  return { ...table, main: true };
}
