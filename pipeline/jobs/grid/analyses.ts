import type { GridContext, LeftOut } from "../../table/context.js";
import { isWeighted, referencedOf, selectAll } from "../../table/select.js";
import { resamplesOf, rounded } from "../../table/summarize.js";
import type { Summary } from "../../table/summary.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { type AgainstReference, againstReference } from "./agreement/confusion.js";
import { type JudgeAgreement, judgeAgreement } from "./agreement/pairs.js";
import { type Reliability, reliability } from "./agreement/reliability.js";
import { type SizeGap, sizeGap } from "./agreement/size-gap.js";
import { type Juries, juries, type RepeatVotes, repeatVotes } from "./agreement/votes.js";
import { type Ablation, ablations } from "./analysis/ablations.js";
import { type BestJudges, bestJudges } from "./analysis/best-judges.js";
import { type Bias, type Preference, selfPreference, signedBias } from "./analysis/bias.js";
import { type Band, judgeBand, type StratifiedCell, stratifiedCells } from "./analysis/cells.js";
import type { Rows } from "./analysis/contrast.js";
import { type DifficultyDrop, difficultyDrop } from "./analysis/difficulty.js";
import { type Attrition, attrition, type GeneratorAccuracy, generatorAccuracy } from "./analysis/generators.js";
import { type ConditionEffect, corruptedGroundTruth, groundTruthLift } from "./analysis/ground-truth.js";
import { type Anchored, overAnchoring } from "./analysis/over-anchoring.js";
import { type BinaryCollapse, binaryCollapse, metricWeights, type Weighting } from "./analysis/robustness.js";
import { byDifficulty, byMetric, byTopology, type Slice } from "./analysis/slices.js";
import { comparedWithPaper, type PaperComparison } from "./paper/paper.js";

/** The field `analyses` of `summary.json`. */
export interface Analyses {
  bestJudges: BestJudges | LeftOut;
  stratifiedCells: Rows<StratifiedCell>;
  byDifficulty: Rows<Slice>;
  difficultyDrop: DifficultyDrop | LeftOut;
  judgeBand: Rows<Band>;
  groundTruthLift: Rows<ConditionEffect>;
  corruptedGroundTruth: Rows<ConditionEffect>;
  overAnchoring: Rows<Anchored>;
  byMetric: Rows<Slice>;
  byTopology: Rows<Slice>;
  metricWeights: Rows<Weighting>;
  binaryCollapse: BinaryCollapse | LeftOut;
  signedBias: Rows<Bias>;
  selfPreference: Rows<Preference>;
  againstReference: AgainstReference | LeftOut;
  judgeAgreement: JudgeAgreement | LeftOut;
  sizeGap: SizeGap | LeftOut;
  reliability: Reliability | LeftOut;
  juries: Juries | LeftOut;
  repeatVotes: RepeatVotes | LeftOut;
  ablations: Rows<Ablation>;
  generatorAccuracy: GeneratorAccuracy | LeftOut;
  attrition: Attrition | LeftOut;
  paper: PaperComparison | LeftOut;
}

/** The analyses that cannot use sampling weights: they count verdicts, pair different plans, or follow the paper. */
const NOT_WEIGHTED = new Set<string>([
  "stratifiedCells",
  "difficultyDrop",
  "againstReference",
  "judgeAgreement",
  "sizeGap",
  "reliability",
  "paper",
] satisfies (keyof Analyses)[]);
const UNEQUAL_SAMPLE: LeftOut = {
  leftOut: "The plans were sampled at unequal rates, and it cannot use their weights.",
};

const ANALYSES: { [Name in keyof Analyses]: (context: GridContext) => Analyses[Name] } = {
  bestJudges,
  stratifiedCells,
  byDifficulty,
  difficultyDrop,
  judgeBand,
  groundTruthLift,
  corruptedGroundTruth,
  overAnchoring,
  byMetric,
  byTopology,
  metricWeights,
  binaryCollapse,
  signedBias,
  selfPreference,
  againstReference,
  judgeAgreement,
  sizeGap,
  reliability,
  juries,
  repeatVotes,
  ablations,
  generatorAccuracy,
  attrition,
  paper: (context) => comparedWithPaper(context, ablations(context)),
};

export function analyzeGrid(table: VerdictTable, summary: Summary): Analyses {
  return Object.assign({}, ...gridJobs(table, summary).map((job) => job()));
}

/** A step for each analysis, so that a caller can hear Ctrl-C between them. Each gives its result under its name. */
export function gridJobs(table: VerdictTable, summary: Summary): (() => Partial<Analyses>)[] {
  const context: GridContext = {
    all: referencedOf(selectAll(table)),
    resamples: resamplesOf(table, summary.seed),
    summary,
  };
  return Object.entries(ANALYSES).map(
    ([name, analysis]) =>
      () =>
        rounded({ [name]: isWeighted(table) && NOT_WEIGHTED.has(name) ? UNEQUAL_SAMPLE : analysis(context) }),
  );
}

declare module "../../table/summary.js" {
  interface Summary {
    /** Absent from audits and comparisons. */
    analyses?: Analyses;
  }
}
