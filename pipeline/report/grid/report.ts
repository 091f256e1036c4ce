import { causes, caveatsOf, findingsOf } from "../../analysis/findings.js";
import type { Bounds, JudgeRow, Summary } from "../../analysis/summary.js";
import { count, percent } from "../../analysis/wording.js";
import type { Block, Report, Section } from "../report.js";
import type { ModelUse } from "../run-facts.js";
import { ablationsSection } from "../sections/ablations.js";
import { bestJudgesSection } from "../sections/best-judges.js";
import { biasSection } from "../sections/bias.js";
import { calibrationSection } from "../sections/calibration.js";
import { cellsSection } from "../sections/cells.js";
import { rowColumns } from "../sections/columns.js";
import { confusionSection } from "../sections/confusion.js";
import { difficultySection } from "../sections/difficulty.js";
import { brokenWorldsSection, executionGlance, executionSection } from "../sections/execution.js";
import { executedTrialsSection, recordedTrialsSection } from "../sections/execution-trials.js";
import { executionCaveats } from "../sections/execution-wording.js";
import { generatorsSection, plansTable } from "../sections/generators.js";
import { groundTruthSection } from "../sections/ground-truth.js";
import { humanCaveats, humanFindings } from "../sections/human-wording.js";
import { judgeAgreementSection } from "../sections/judge-agreement.js";
import { judgesSection } from "../sections/judges.js";
import { leftOutBlocks } from "../sections/left-out.js";
import { overAnchoringSection } from "../sections/over-anchoring.js";
import { paperSection } from "../sections/paper.js";
import { disagreementFindings, referenceDisagreementSection } from "../sections/reference-disagreement.js";
import { reliabilitySection } from "../sections/reliability.js";
import { robustnessSection } from "../sections/robustness.js";
import { type GridReportInput, type GridSection, tableBlocks } from "../sections/section.js";
import { sizeGapSection } from "../sections/size-gap.js";
import { skillCaveats, skillFindings } from "../sections/skill-wording.js";
import { skillsSection } from "../sections/skills.js";
import { metricsSection, topologiesSection } from "../sections/slices.js";
import { juriesSection, repeatVotesSection } from "../sections/votes.js";
import { whichJudge } from "../sections/which-judge.js";
import { column, type Table, tableOf } from "../table.js";

/** The sections that follow the first screen, in order. */
const SECTIONS: GridSection[] = [
  skillsSection,
  judgesSection,
  bestJudgesSection,
  executionSection,
  executedTrialsSection,
  recordedTrialsSection,
  referenceDisagreementSection,
  brokenWorldsSection,
  difficultySection,
  groundTruthSection,
  overAnchoringSection,
  metricsSection,
  topologiesSection,
  ablationsSection,
  cellsSection,
  confusionSection,
  calibrationSection,
  judgeAgreementSection,
  sizeGapSection,
  reliabilitySection,
  juriesSection,
  repeatVotesSection,
  robustnessSection,
  biasSection,
  generatorsSection,
  paperSection,
];

const HOW_TO_READ = [
  "Alignment is the mean of 1 - |reference - score|. It is high for any judge when most plans are good.",
  "Baseline is the alignment of the best constant answer on the same plans. A judge must beat it to be worth asking.",
  "Skill is the share of the gap from that baseline to a perfect judge that the judge closes. Under 0 is worse than a constant.",
  "Agreement is the share of scores equal to the rounded reference, and kappa is the same beyond chance.",
  "Detection is the share of faulty plans that are flagged, and false alarms the share of correct plans that are.",
  "Balanced accuracy is the mean of detection and the share of correct plans passed. Any constant answer gets 50%.",
  "A difference is in percentage points, on what both sides answered. It is sure when its Holm p, which allows for the other rows of its analysis, is under 0.05.",
  "Intervals are 95%, and treat each record as one observation. Failed verdicts are counted, and never scored.",
];

export function gridReport(input: GridReportInput): Report {
  const { name, summary, models } = input;
  const { coverage, judges } = summary;
  const verdicts = count(
    judges.reduce((sum, row) => sum + row.n + row.failed, 0),
    "verdict",
  );
  const findings: Block[] = [
    {
      kind: "caveats",
      items: [...caveatsOf(summary), ...skillCaveats(summary), ...humanCaveats(summary), ...executionCaveats(summary)],
    },
    {
      kind: "list",
      items: [
        ...skillFindings(summary),
        ...findingsOf(summary),
        ...humanFindings(summary),
        ...disagreementFindings(summary),
      ],
    },
    ...(judges.length > 0 ? whichJudge(input) : tableBlocks(plansTable(summary))),
    ...executionGlance(summary),
  ];
  const details: Section[] = [
    ...SECTIONS.flatMap((section) => section(input) ?? []),
    { title: "Failed verdicts", blocks: tableBlocks(failuresTable(summary)) },
    { title: "Cost and latency", blocks: tableBlocks(useTable(models)) },
    { title: "Analyses left out", blocks: leftOutBlocks(summary) },
    { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
  ];
  return {
    title: name,
    subtitle: coverage
      ? `${verdicts} on ${count(coverage.records, "record")}, against the ${coverage.reference} reference.`
      : `${verdicts}.`,
    sections: [{ title: "Findings", blocks: findings }, ...details.filter(({ blocks }) => blocks.length > 0)],
  };
}

function failuresTable(summary: Summary): Table {
  const range = (bounds: Bounds | undefined): string =>
    bounds ? `${percent(bounds.worst)} to ${percent(bounds.best)}` : "n/a";
  const failing = summary.judges.filter((row) => row.failed > 0);
  return tableOf<JudgeRow>("failures", failing, [
    ...rowColumns(summary),
    column("failed", "Failed", "count", (row) => row.failed),
    column("causes", "Causes", "text", (row) => causes(row.failures)),
    column("alignment", "Alignment, worst to best", "text", (row) => range(row.failureBounds?.alignment)),
    column("detection", "Detection", "text", (row) => range(row.failureBounds?.detection)),
    column("falseAlarms", "False alarms", "text", (row) => range(row.failureBounds?.falseAlarms)),
  ]);
}

export function useTable(models: ModelUse[]): Table {
  return tableOf("cost", models, [
    column("name", "Name", "text", (row) => row.name),
    column("role", "Role", "text", (row) => row.role),
    column("rubric", "Rubric", "text", (row) => row.rubric ?? ""),
    column("replies", "Replies", "count", (row) => row.replies),
    column("inputTokens", "Tokens in", "count", (row) => row.inputTokens),
    column("outputTokens", "Tokens out", "count", (row) => row.outputTokens),
    column("cost", "Cost", "dollars", (row) => row.cost),
    column("medianLatencyMs", "Median ms", "count", (row) => row.medianLatencyMs),
    column("slowLatencyMs", "95th percentile ms", "count", (row) => row.slowLatencyMs),
  ]);
}
