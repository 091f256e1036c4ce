import type { GridContext, LeftOut } from "../../table/context.js";
import { once } from "../../table/once.js";
import { isWeighted, referencedOf, selectAll } from "../../table/select.js";
import { resamplesOf, rounded } from "../../table/summarize.js";
import type { Summary } from "../../table/summary.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { type AgainstReference, againstReference } from "./agreement/confusion.js";
import { type JudgeAgreement, judgeAgreement } from "./agreement/pairs.js";
import { type Reliability, reliability } from "./agreement/reliability.js";
import { type SizeGap, sizeGap } from "./agreement/size-gap.js";
import { type Juries, juries, type RepeatVotes, repeatVotes } from "./agreement/votes.js";
import { type Ablations, ablations } from "./analysis/ablations.js";
import { type BestJudges, bestJudges } from "./analysis/best-judges.js";
import { type SelfPreference, type SignedBias, selfPreference, signedBias } from "./analysis/bias.js";
import { type JudgeBand, judgeBand, type StratifiedCells, stratifiedCells } from "./analysis/cells.js";
import { type DifficultyDrop, difficultyDrop } from "./analysis/difficulty.js";
import { type Attrition, attrition, type GeneratorAccuracy, generatorAccuracy } from "./analysis/generators.js";
import { type ConditionEffects, corruptedGroundTruth, groundTruthLift } from "./analysis/ground-truth.js";
import { type OverAnchoring, overAnchoring } from "./analysis/over-anchoring.js";
import { type BinaryCollapse, binaryCollapse, type MetricWeights, metricWeights } from "./analysis/robustness.js";
import { byDifficulty, byMetric, byTopology, type Slices } from "./analysis/slices.js";
import { comparedWithPaper, type PaperComparison } from "./paper/paper.js";

/** What stands under `analyses` in `summary.json`. */
export interface Analyses {
  bestJudges: BestJudges | LeftOut;
  stratifiedCells: StratifiedCells | LeftOut;
  byDifficulty: Slices | LeftOut;
  difficultyDrop: DifficultyDrop | LeftOut;
  judgeBand: JudgeBand | LeftOut;
  groundTruthLift: ConditionEffects | LeftOut;
  corruptedGroundTruth: ConditionEffects | LeftOut;
  overAnchoring: OverAnchoring | LeftOut;
  byMetric: Slices | LeftOut;
  byTopology: Slices | LeftOut;
  metricWeights: MetricWeights | LeftOut;
  binaryCollapse: BinaryCollapse | LeftOut;
  signedBias: SignedBias | LeftOut;
  selfPreference: SelfPreference | LeftOut;
  againstReference: AgainstReference | LeftOut;
  judgeAgreement: JudgeAgreement | LeftOut;
  sizeGap: SizeGap | LeftOut;
  reliability: Reliability | LeftOut;
  juries: Juries | LeftOut;
  repeatVotes: RepeatVotes | LeftOut;
  ablations: Ablations | LeftOut;
  generatorAccuracy: GeneratorAccuracy | LeftOut;
  attrition: Attrition | LeftOut;
  paper: PaperComparison | LeftOut;
}

/** These count verdicts, pair different plans, or follow the paper, which has no sampling weights. */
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

const ablated = once(ablations);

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
  ablations: ablated,
  generatorAccuracy,
  attrition,
  paper: (context) => comparedWithPaper(context, ablated(context)),
};

export function analyzeGrid(table: VerdictTable, summary: Summary): Analyses {
  return Object.assign({}, ...gridJobs(table, summary).map((job) => job()));
}

/** A job for each analysis, which gives it under its name. */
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
