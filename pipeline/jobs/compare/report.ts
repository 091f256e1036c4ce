import { capitalized, count, inDigits } from "../../records/phrases.js";
import { UNSTATED } from "../../records/verdict.js";
import { caveatsOf } from "../../report/caveats.js";
import { costSection } from "../../report/cost-section.js";
import { failuresSection } from "../../report/failures-section.js";
import type { Block, DecisionBlock, Report } from "../../report/report.js";
import type { ModelUse } from "../../report/run-facts.js";
import { tableBlocks, withContent } from "../../report/section.js";
import { withShortNames } from "../../report/short-names.js";
import { type ColumnOf, column, type Table, tableOf } from "../../report/table.js";
import { isSure } from "../../stats/holm.js";
import { asGain, MEASURE_NAMES } from "../../table/measures.js";
import { shownName } from "../../table/wording.js";
import { REAL_FAULT_COLUMNS, realFaultRows } from "../audit/real-faults.js";
import { pendingReason, writtenCaveats, writtenSection } from "../audit/written/review.js";
import { labelsNeededBlocks } from "../labels/needed.js";
import { preferencesReport } from "./preferences-report.js";
import type { CompareResult, Comparison, ContenderRow, DifferenceRow, SliceRow } from "./result.js";
import { sliceList } from "./slices.js";

type CompareReportInput = Pick<
  CompareResult,
  "summary" | "models" | "confirmation" | "notes" | "labelsNeeded" | "written"
>;

const HOW_TO_READ = [
  "Balanced accuracy is the mean of detection, the share of faulty plans flagged, and the share of correct plans passed.",
  "A difference is the contender's figure minus that of the one it is compared with. It is in percentage points, on the plans that both contenders answered, so it may not equal the gap between their own figures.",
  "Intervals are 95%, and treat each record as one observation. p is two-sided, and under 0.05 just when the interval leaves out 0.",
  "A winner has p under 0.05 against every rival. Holm p allows for the other rows of its table: go by it for any other claim.",
];

export function compareReport(input: CompareReportInput): Report {
  const judges = input.summary.judges.map(({ judge }) => judge);
  return withShortNames(reportOf(input), judges);
}

function reportOf({ summary, models, confirmation, notes, labelsNeeded, written }: CompareReportInput): Report {
  const { comparison } = summary;
  const title = confirmation ? "Confirmation on new records" : "Comparison";
  const caveats: Block = {
    kind: "caveats",
    items: [...(comparison?.warnings ?? []), ...notes, ...writtenCaveats(written), ...caveatsOf(summary)],
  };
  const shared = withContent([writtenSection(written), failuresSection(summary), costSection(models)]);
  if (summary.preferences) {
    const differences = differencesTable(summary.preferences);
    return preferencesReport(summary.preferences, { caveats, differences, sections: shared });
  }
  if (!comparison) {
    const text = written?.pending
      ? pendingReason(written)
      : "No winner yet: nothing is compared until every verdict is in.";
    const subtitle = `${count(summary.coverage?.records ?? 0, "record")}.`;
    const waiting: Block[] = [{ kind: "paragraph", text }, caveats];
    return { title, subtitle, sections: [{ title: "Result", blocks: waiting }, ...shared] };
  }
  const result: Block[] = [
    { kind: "decision", ...headlineOf(comparison), text: comparison.reason },
    ...(labelsNeeded ? labelsNeededBlocks(labelsNeeded) : []),
    { kind: "table", table: contendersTable(comparison, models) },
    { kind: "list", items: [...disagreementLines(comparison), ...highlightsOf(comparison)] },
    caveats,
  ];
  return {
    title,
    subtitle: subtitleOf(comparison),
    hasProbes: comparison.slices.some(({ by }) => by === "probe"),
    sections: withContent([
      { title: "Result", blocks: result },
      { title: "Real faults", blocks: tableBlocks(realFaultsTable(comparison)) },
      { title: "Paired differences", blocks: tableBlocks(differencesTable(comparison)) },
      { title: `${comparison.leader} against each rival, by slice`, blocks: tableBlocks(slicesTable(comparison)) },
      { title: "Plans that flipped", blocks: [...sampleNote(comparison), ...tableBlocks(flipsTable(comparison))] },
      ...shared,
      { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
    ]),
  };
}

function headlineOf({ winner }: Comparison): Pick<DecisionBlock, "tone" | "label"> {
  return winner === null ? { tone: "open", label: "Undecided" } : { tone: "good", label: `Winner: ${winner}` };
}

function subtitleOf({ contenders, items, records, condition }: Comparison): string {
  const judges = new Set(contenders.map(({ judge, simulated }) => shownName(judge, simulated)));
  const [judge = UNSTATED] = judges.size === 1 ? judges : [];
  const facts = [
    `${count(items, "plan")} on ${count(records, "record")}`,
    ...(judge === UNSTATED ? [] : [`judged by ${judge}`]),
    ...(condition === UNSTATED ? [] : [condition]),
  ];
  return `${facts.join(", ")}. Intervals are 95%.`;
}

/** How the leader differs from the runner-up. Other rivals are left to the tables, to keep the first screen short. */
function highlightsOf({ flips: [flips], slices }: Comparison): string[] {
  if (!flips) return [];
  const { a, b, aBetter, bBetter } = flips;
  if (aBetter + bBetter === 0) return [];
  const sure = slices.filter(
    (row) => row.b === b && isSure(row.holmP) && asGain(row.measure, row.difference.value ?? 0) > 0,
  );
  const [toA, toB] = [aBetter, bBetter].map(inDigits);
  return [
    `${count(aBetter + bBetter, "plan")} flipped: ${a} did better on ${toA}, and ${b} on ${toB}.`,
    ...(sure.length > 0 ? [`Where ${a} is surely better than ${b}: ${sliceList(sure)}.`] : []),
  ];
}

function disagreementLines({ disagreements: [first] = [] }: Comparison): string[] {
  if (!first) return [];
  const { a, b, traces, aRight, bRight } = first;
  const labels =
    aRight + bRight > 0 ? ` Labels bear out ${a} on ${inDigits(aRight)}, and ${b} on ${inDigits(bRight)}.` : "";
  return [`${a} and ${b} disagree on ${count(traces, "trace")} of yours.${labels}`];
}

function sampleNote({ flips, flippedItems }: Comparison): Block[] {
  const total = flips.reduce((sum, { aBetter, bBetter }) => sum + aBetter + bBetter, 0);
  const text = `A random ${flippedItems.length} of the ${count(total, "flip")} are listed.`;
  return total > flippedItems.length ? [{ kind: "paragraph", text }] : [];
}

const DIFFERENCE: ColumnOf<DifferenceRow>[] = [
  column("pairs", "Pairs", "count", (row) => row.pairs),
  column("difference", "Difference", "points", (row) => row.difference),
  column("p", "p", "p", (row) => row.p),
  column("holmP", "Holm p", "p", (row) => row.holmP),
];

function contendersTable({ contenders, measure }: Comparison, models: ModelUse[]): Table {
  const useOf = ({ judge, rubric }: ContenderRow): ModelUse | undefined =>
    models.find((use) => use.role === "judge" && use.name === judge && (use.rubric ?? rubric) === rubric);
  const label = capitalized(MEASURE_NAMES[measure]);
  const figures: ColumnOf<ContenderRow>[] = [
    column(measure, label, "percent", (row) => row.score),
    column("detection", "Detection", "percent", (row) => row.detection),
    column("falseAlarms", "False alarms", "percent", (row) => row.falseAlarms),
  ];
  const cost = column<ContenderRow>("cost", "Cost", "dollars", (row) => useOf(row)?.cost ?? (useOf(row) ? null : 0));
  const real = column<ContenderRow>(
    "realFaults",
    "Real faults caught",
    "percent",
    (row) => row.realFaults?.detection ?? null,
  );
  const heading = contenders.every(({ name, rubric }) => name === rubric) ? "Rubric" : "Judge";
  return tableOf("contenders", contenders, [
    column("name", heading, "text", (row) => row.name),
    ...(contenders.some(({ flagged }) => flagged)
      ? [
          figures[1] as ColumnOf<ContenderRow>,
          column<ContenderRow>("flagged", "Traces flagged", "percent", (row) => row.flagged ?? null),
        ]
      : figures.filter(({ key }, at) => at === 0 || key !== measure)),
    ...(contenders.some((row) => row.realFaults) ? [real] : []),
    column("failed", "Failed", "count", (row) => row.failed),
    ...(contenders.some((row) => useOf(row)?.cost) ? [cost] : []),
  ]);
}

function realFaultsTable({ contenders }: Comparison): Table {
  const rows = contenders.flatMap(({ name, realFaults }) => realFaultRows(realFaults).map((row) => ({ ...row, name })));
  return tableOf("real-faults", rows, [column("name", "Contender", "text", (row) => row.name), ...REAL_FAULT_COLUMNS]);
}

function differencesTable({ differences }: Pick<Comparison, "differences">): Table {
  return tableOf<DifferenceRow>("differences", differences, [
    column("a", "Contender", "text", (row) => row.a),
    column("b", "Compared with", "text", (row) => row.b),
    ...DIFFERENCE,
  ]);
}

function slicesTable({ slices }: Comparison): Table {
  return tableOf<SliceRow>("slices", slices, [
    column("b", "Rival", "text", (row) => row.b),
    column("by", "By", "text", (row) => row.by),
    column("slice", "Slice", "text", (row) => row.slice),
    column("measure", "Measure", "text", (row) => MEASURE_NAMES[row.measure]),
    ...DIFFERENCE,
    column("reverses", "Reverses", "text", (row) => (row.reverses ? "yes" : "")),
  ]);
}

function flipsTable({ flippedItems, leader }: Comparison): Table {
  return tableOf("flips", flippedItems, [
    column("item", "Plan", "text", (row) => row.item),
    column("truth", "Truth", "text", ({ faulty }) => (faulty === "unknown" ? faulty : faulty ? "faulty" : "correct")),
    column("b", "Rival", "text", (row) => row.b),
    column("better", "Did better", "text", (row) => row.better),
    column("aReason", `Reason of ${leader}`, "text", (row) => row.aReason ?? ""),
    column("bReason", "Reason of the rival", "text", (row) => row.bReason ?? ""),
  ]);
}
