import type { FailedStatus } from "../records/verdict.js";
import type { Estimate } from "../stats/estimate.js";
import type { Calibration } from "./calibration.js";

/** What a figure could be, had every failed verdict been an answer. For false alarms, `worst` is the higher. */
export interface Bounds {
  worst: number;
  best: number;
}

/** How well a set of verdicts matches the reference. Rates are fractions. */
export interface Figures {
  /** Valid verdicts. */
  n: number;
  failed: number;
  failures: Partial<Record<FailedStatus, number>>;
  /** Valid verdicts whose JSON had to be mended. */
  repaired: number;
  /** The records behind the valid verdicts: the sample size of every interval. */
  records: number;
  /** Valid verdicts on faulty plans. The rest of `n` are on correct ones. */
  faulty: number;
  alignment: Estimate;
  baseline: Estimate;
  skillScore: Estimate;
  agreement: Estimate;
  kappa: Estimate;
  /** With linear weights. */
  weightedKappa: Estimate;
  detection: Estimate;
  falseAlarms: Estimate;
  /** Present when some verdicts failed. */
  failureBounds?: { alignment?: Bounds; agreement?: Bounds; detection?: Bounds; falseAlarms?: Bounds };
}

/** The lowest score that passes, in the units of the named scale. */
export interface PassMarkUsed {
  passAt: number;
  scale: string;
}

/** The figures of one judge, with one rubric and under one condition. */
export interface JudgeRow extends Figures {
  judge: string;
  rubric: string;
  condition: string;
  /** Whether the judge is simulated. */
  simulated: boolean;
  /** In `judges` only, where the scale has an order. */
  passMark?: PassMarkUsed;
  /** In `judges` only, where verdicts state a confidence and the scale has an order. */
  calibration?: Calibration;
}

/** A judge's figures on one generator's plans at one difficulty. */
export interface CellRow extends JudgeRow {
  generator: string;
  difficulty: string;
  simulatedGenerator: boolean;
}

/** What became of the plans asked of one generator at one difficulty. */
export interface PlanCount {
  generator: string;
  difficulty: string;
  simulated: boolean;
  /** Plans that went to the judges. */
  scored: number;
  /** The rest, by cause: a plan status, `broken-world`, `no-reference`, `order-not-known` or `too-many-like-calls`. */
  leftOut: Record<string, number>;
}

/** What a run knows, and its verdict table does not. */
export interface Coverage {
  reference: string;
  records: number;
  plans: PlanCount[];
  /** Records left out of `corrupted-gt`, for want of another record of their topology. */
  withoutPartner: number;
  /** Plans and verdicts that have not been answered yet. */
  pending: { plans: number; verdicts: number };
  /** In an unfinished run: plans on which only some judges or conditions have a verdict. Absent if there are none. */
  unevenPlans?: number;
  /** In billions of parameters, where the study states them. */
  judgeSizes?: { judge: string; size: number }[];
}

export interface JudgeSetup {
  name: string;
  /** Such as `model`, `program`, `simulated` or `schema`. */
  kind: string;
  /** A model spec, such as `openai:gpt-5.4`. */
  model?: string;
  /** Those that were set. `extraBody` is a digest, which tells only whether two differ. */
  settings?: { temperature?: number; thinking?: boolean | string | number; maxTokens?: number; extraBody?: string };
}

/** What stands behind the names of a study. */
export interface Setups {
  judges: JudgeSetup[];
  /** Those that are models. */
  generators: { name: string; model: string }[];
}

/**
 * The content of `summary.json`. It holds no time, path or spend, so equal runs give equal bytes. Each job declares the
 * fields that it adds, beside their types.
 */
export interface Summary {
  formatVersion: number;
  seed: number;
  /** Whether any judge or generator is simulated. */
  simulated: boolean;
  /** Absent when the summary was made from a verdict table alone. */
  coverage?: Coverage;
  judges: JudgeRow[];
  cells: CellRow[];
  /** Present in the run of a study. */
  setups?: Setups;
}
