import { count } from "../../../records/phrases.js";
import { calibrationSection } from "../../../report/calibration-section.js";
import { caveatsOf } from "../../../report/caveats.js";
import { costSection } from "../../../report/cost-section.js";
import { failuresSection } from "../../../report/failures-section.js";
import type { Block, Report, Section } from "../../../report/report.js";
import { type GridReportInput, type GridSection, tableBlocks, withContent } from "../../../report/section.js";
import { humanCaveats, humanFindings } from "../../labels/report/human-wording.js";
import { skillsSection } from "../../skills/section.js";
import { skillCaveats, skillFindings } from "../../skills/wording.js";
import { findingsOf } from "../analysis/findings.js";
import { ablationsSection } from "./ablations.js";
import { bestJudgesSection } from "./best-judges.js";
import { biasSection } from "./bias.js";
import { cellsSection } from "./cells.js";
import { confusionSection } from "./confusion.js";
import { difficultySection } from "./difficulty.js";
import { brokenWorldsSection, executionGlance, executionSection } from "./execution.js";
import { executedTrialsSection, recordedTrialsSection } from "./execution-trials.js";
import { executionCaveats } from "./execution-wording.js";
import { generatorsSection, plansTable } from "./generators.js";
import { groundTruthSection } from "./ground-truth.js";
import { judgeAgreementSection } from "./judge-agreement.js";
import { judgesSection } from "./judges.js";
import { leftOutBlocks } from "./left-out.js";
import { overAnchoringSection } from "./over-anchoring.js";
import { paperSection } from "./paper.js";
import { disagreementFindings, referenceDisagreementSection } from "./reference-disagreement.js";
import { reliabilitySection } from "./reliability.js";
import { robustnessSection } from "./robustness.js";
import { sizeGapSection } from "./size-gap.js";
import { metricsSection, topologiesSection } from "./slices.js";
import { juriesSection, repeatVotesSection } from "./votes.js";
import { sampleCaveats, whichJudge } from "./which-judge.js";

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
      items: [
        ...caveatsOf(summary),
        ...sampleCaveats(summary),
        ...skillCaveats(summary),
        ...humanCaveats(summary),
        ...executionCaveats(summary),
      ],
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
    failuresSection(summary),
    costSection(models),
    { title: "Analyses left out", blocks: leftOutBlocks(summary) },
    { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
  ];
  return {
    title: name,
    subtitle: coverage
      ? `${verdicts} on ${count(coverage.records, "record")}, against the ${coverage.reference} reference.`
      : `${verdicts}.`,
    sections: [{ title: "Findings", blocks: findings }, ...withContent(details)],
  };
}
