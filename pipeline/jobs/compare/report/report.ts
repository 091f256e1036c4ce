import { count, inDigits } from "../../../records/phrases.js";
import { UNSTATED } from "../../../records/verdict.js";
import { caveatsOf } from "../../../report/caveats.js";
import { costSection } from "../../../report/cost-section.js";
import { failuresSection } from "../../../report/failures-section.js";
import type { Block, DecisionBlock, Report } from "../../../report/report.js";
import type { ModelUse } from "../../../report/run-facts.js";
import { tableBlocks, withContent } from "../../../report/section.js";
import { isSure } from "../../../stats/holm.js";
import { asGain } from "../../../table/measures.js";
import type { Summary } from "../../../table/summary.js";
import { shownName } from "../../../table/wording.js";
import type { Comparison } from "../analysis/comparison.js";
import { sliceList } from "../analysis/warnings.js";
import { contendersTable, differencesTable, flipsTable, slicesTable } from "./tables.js";

export interface CompareReportInput {
  summary: Summary;
  models: ModelUse[];
  confirmation: boolean;
  notes: string[];
}

const HOW_TO_READ = [
  "Balanced accuracy is the mean of detection, the share of faulty plans flagged, and the share of correct plans passed.",
  "A difference is in percentage points, on the plans that both contenders answered, so it may not equal the gap between their own figures.",
  "Intervals are 95%, and treat each record as one observation. p is two-sided, and under 0.05 just when the interval leaves out 0.",
  "A winner has p under 0.05 against every rival. Holm p allows for the other rows of its table: go by it for any other claim.",
];

export function compareReport({ summary, models, confirmation, notes }: CompareReportInput): Report {
  const { comparison } = summary;
  const title = confirmation ? "Confirmation on new records" : "Comparison";
  const caveats: Block = { kind: "caveats", items: [...(comparison?.warnings ?? []), ...notes, ...caveatsOf(summary)] };
  const shared = withContent([failuresSection(summary), costSection(models)]);
  if (!comparison) {
    const text = "No winner yet: nothing is compared until every verdict is in.";
    const subtitle = `${count(summary.coverage?.records ?? 0, "record")}.`;
    return {
      title,
      subtitle,
      sections: [{ title: "Result", blocks: [{ kind: "paragraph", text }, caveats] }, ...shared],
    };
  }
  const result: Block[] = [
    { kind: "decision", ...headlineOf(comparison), text: comparison.reason },
    { kind: "table", table: contendersTable(comparison, models) },
    { kind: "list", items: findingsOf(comparison) },
    caveats,
  ];
  return {
    title,
    subtitle: subtitleOf(comparison),
    sections: withContent([
      { title: "Result", blocks: result },
      { title: "Paired differences", blocks: tableBlocks(differencesTable(comparison)) },
      { title: `${comparison.leader} less each rival, by slice`, blocks: tableBlocks(slicesTable(comparison)) },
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

/** Of the runner-up alone, to keep the first screen short. */
function findingsOf({ flips: [flips], slices }: Comparison): string[] {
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

function sampleNote({ flips, flippedItems }: Comparison): Block[] {
  const total = flips.reduce((sum, { aBetter, bBetter }) => sum + aBetter + bBetter, 0);
  const text = `A random ${flippedItems.length} of the ${count(total, "flip")} are listed.`;
  return total > flippedItems.length ? [{ kind: "paragraph", text }] : [];
}
