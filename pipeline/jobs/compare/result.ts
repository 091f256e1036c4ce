import type { RunResult } from "../../engine/result.js";
import type { Group } from "../../probes/probe.js";
import type { Faulty } from "../../records/verdict.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Measure } from "../../table/measures.js";
import type { RealFaults } from "../audit/real-faults.js";
import type { Written } from "../audit/written/review.js";
import type { LabelsNeeded } from "../labels/needed.js";

export const DECIDING_MEASURES = ["balancedAccuracy", "detection", "falseAlarms", "alignment", "agreement"] as const;
export type DecidingMeasure = (typeof DECIDING_MEASURES)[number];

export interface ContenderRow {
  /** What tells it from the others: its rubric, its judge, or both. */
  name: string;
  judge: string;
  rubric: string;
  simulated: boolean;
  /** Valid verdicts. */
  n: number;
  /** Verdicts that gave no score. */
  failed: number;
  /** The deciding measure, over all its valid verdicts. */
  score: Estimate;
  detection: Estimate;
  falseAlarms: Estimate;
  /** Present where the data is a labelled folder with fails. No other figure here counts them. */
  realFaults?: RealFaults;
  /** Only on unchecked traces: the share of them that it flags, rightly or not. */
  flagged?: Estimate;
}

/** `a` minus `b`, on the plans that both answered. */
export interface DifferenceRow {
  a: string;
  b: string;
  pairs: number;
  difference: Estimate;
  /** Two-sided. */
  p: number | null;
  /** Corrected over the rows of its table. */
  holmP: number | null;
}

/** The leader, `a`, against a rival on some of the plans. */
export interface SliceRow extends DifferenceRow {
  /** With `plans`, the slices are `faulty` and `correct`. */
  by: "plans" | "group" | "probe" | "generator" | "difficulty";
  slice: string;
  measure: Measure;
  /** Whether the rival is surely the better here, though behind overall. */
  reverses: boolean;
}

/** How many plans the leader, `a`, and a rival answered differently, by who did better. */
export interface FlipCount {
  a: string;
  b: string;
  aBetter: number;
  bBetter: number;
}

export interface FlippedItem {
  item: string;
  faulty: Faulty;
  a: string;
  b: string;
  /** The name of whichever did better. */
  better: string;
  /** Null where the judge gave none. */
  aReason: string | null;
  bReason: string | null;
}

/** Which of some rubrics or judges is the best, and how sure that is. */
export interface Comparison {
  /** The contender that surely beats every rival. */
  winner: string | null;
  /** The one ahead in this sample, surely or not. */
  leader: string;
  /** The result in a sentence or two. */
  reason: string;
  /** With no winner: how far the leader would have had to be ahead of its closest rival. */
  smallestDifference: number | null;
  measure: DecidingMeasure;
  condition: string;
  records: number;
  /** How many plans were compared on. */
  items: number;
  /** The leader first. */
  contenders: ContenderRow[];
  /** Every two contenders. */
  differences: DifferenceRow[];
  /** The leader against each rival, on each part of the plans. */
  slices: SliceRow[];
  /** For each rival, how many plans it and the leader answered differently. */
  flips: FlipCount[];
  /** Those plans, with both reasons. A seeded sample of 200, where there are more. */
  flippedItems: FlippedItem[];
  /** Only on unchecked traces: for each rival, those on which it and the leader, `a`, disagree, and whom their labels bear out. */
  disagreements?: { a: string; b: string; traces: number; aRight: number; bRight: number }[];
  /** What could make the result mislead, such as failed verdicts or a slice that goes the other way. */
  warnings: string[];
}

/** How one judge ordered the two plans of each pair. Its shares are of the pairs on which both verdicts are valid. */
export interface PreferenceRow {
  name: string;
  judge: string;
  rubric: string;
  simulated: boolean;
  pairs: number;
  /** Pairs that lack a valid verdict on either plan. */
  failed: number;
  /** It scored the preferred plan higher. */
  right: Estimate;
  tied: Estimate;
  wrong: Estimate;
  /** Of the pairs that it did not tie. Chance is a half. */
  rightUntied: Estimate;
}

/** Which judge most often prefers the plan that people preferred. */
export interface Preferences {
  winner: string | null;
  reason: string;
  records: number;
  pairs: number;
  /** The leader first. */
  contenders: PreferenceRow[];
  /** Every two contenders, in the share of pairs that they order rightly, with a tie as half. */
  differences: DifferenceRow[];
}

declare module "../../table/summary.js" {
  interface Summary {
    /** Present in a finished comparison. */
    comparison?: Comparison;
    /** Present in a finished comparison on preferred and rejected pairs. */
    preferences?: Preferences;
  }
}

/** The winner, if there is a sure one, with the figures behind it. */
export interface CompareResult extends RunResult {
  /** Null when none surely beats every rival, or while work is pending. */
  winner: string | null;
  /** The same as `summary.comparison`. Null while work is pending, since a look at part of the verdicts may mislead. */
  comparison: Comparison | null;
  /** In place of `comparison`, where the data is preferred and rejected pairs. */
  preferences?: Preferences;
  /** The groups of probes that the contenders were held to. Null for a study or for recorded verdicts. */
  scope: Group[] | null;
  /** Present where labels could give a winner. The same command then decides from the stored replies. */
  labelsNeeded?: LabelsNeeded;
  /** The distinct rubrics that this store has seen on any of these records. Null for recorded verdicts. */
  rubricsTried: number | null;
  /** Whether the records were drawn afresh, to confirm an earlier result. */
  confirmation: boolean;
  /** The cases that a model wrote. Absent without a writer. */
  written?: Written;
  /** What a reader must know of how the comparison was set up. */
  notes: string[];
}
