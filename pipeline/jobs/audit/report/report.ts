import { NO_RUBRIC } from "../../../judging/judge.js";
import { count } from "../../../records/phrases.js";
import { costSection } from "../../../report/cost-section.js";
import type { Block, Report, Section } from "../../../report/report.js";
import type { ModelUse } from "../../../report/run-facts.js";
import { tableBlocks, withContent } from "../../../report/section.js";
import { shownName } from "../../../table/wording.js";
import type { Audit } from "../analysis/audit.js";
import { exampleBlocks } from "./examples.js";
import { caveatsOf, highlightsOf } from "./highlights.js";
import * as tables from "./tables.js";

const DECISIONS = {
  pass: { label: "Pass", tone: "good" },
  fail: { label: "Fail", tone: "bad" },
  inconclusive: { label: "Inconclusive", tone: "open" },
} as const;

const WHAT_IT_PROVES = [
  "Each plan is a correct one with a known edit, so the right verdict is known without labels. The figures say how the judge treats these edits, on these records, with this rubric and these settings.",
  "A fail is strong evidence: a judge that misses a planted fault is unlikely to catch the same fault in a real plan.",
  "A pass is necessary, and not sufficient. Real agents make subtler faults, several at once, and correct plans that look nothing like the ground truth. Nor do they make each fault equally often, so these rates are not those that you will see in production.",
  "The ground truth is taken to be right. Where it is wrong, a good judge is marked down.",
  "A hosted model can change under the same name, and an audit speaks only for the replies that it stored.",
];

const HOW_TO_READ = [
  "Detection is the share of faulty plans that are flagged, and false alarms the share of harmless edits that are. A plan is flagged when any of its scores is under the pass mark.",
  "Intervals are 95%, and treat each record as one observation. The gate's own tests are stricter, since it looks after every round.",
  "Rates are over valid verdicts. The gate counts a failed verdict as wrong when it tests for a pass, and as right when it tests for a fail.",
];

const SCHEMA_CHECK =
  "rules:schema checks each plan against the tool schemas, with no model and at no cost. What the judge catches beyond it is what the judge adds.";

export function auditReport(audit: Audit, models: ModelUse[]): Report {
  const { judge, simulated, rubric, condition, records, calls, passMarks, calibration, anchoring, regression } = audit;
  const decision: Block[] = [
    { kind: "decision", ...DECISIONS[audit.decision], text: audit.reason },
    ...(audit.n > 0 ? tableBlocks(tables.overallTable(audit)) : []),
    { kind: "list", items: highlightsOf(audit) },
    { kind: "caveats", items: caveatsOf(audit) },
  ];
  const details: Section[] = [
    { title: "By probe", blocks: tableBlocks(tables.probesTable(audit)) },
    { title: "Where it goes wrong", blocks: audit.examples.flatMap(exampleBlocks) },
    { title: "By difficulty", blocks: tableBlocks(tables.difficultiesTable(audit)) },
    { title: "At each pass mark", blocks: tableBlocks(tables.passMarksTable(passMarks)) },
    { title: "Failed verdicts", blocks: failureBlocks(audit) },
    { title: "Calibration", blocks: tableBlocks(tables.calibrationTable(calibration?.bins ?? [])) },
    { title: "Anchoring", blocks: tableBlocks(tables.anchoringTable(anchoring?.conditions ?? [])) },
    { title: "Against the earlier audit", blocks: tableBlocks(tables.regressionTable(regression?.rows ?? [])) },
    costSection(models),
    { title: "What this audit does and does not prove", blocks: [{ kind: "list", items: WHAT_IT_PROVES }] },
    {
      title: "How to read this",
      blocks: [{ kind: "list", items: [...HOW_TO_READ, ...(tables.hasSchemaCheck(audit) ? [SCHEMA_CHECK] : [])] }],
    },
  ];
  const setting = [...(rubric === NO_RUBRIC ? [] : [`rubric ${rubric}`]), condition].join(", ");
  return {
    title: `Audit of ${shownName(judge, simulated)}`,
    subtitle: `${count(calls, simulated ? "simulated call" : "call")}, on up to ${count(records, "record")} for each probe (${setting}).`,
    sections: [{ title: "Decision", blocks: decision }, ...withContent(details)],
  };
}

function failureBlocks({ failures }: Audit): Block[] {
  if (!failures) return [];
  const items = failures.samples.map(({ item, status, problem }) => `${item} (${status}): ${problem}`);
  return [...tableBlocks(tables.boundsTable(failures)), { kind: "list", items }];
}
