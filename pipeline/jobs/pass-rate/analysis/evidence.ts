import type { KnownEstimate } from "../../../stats/estimate.js";
import { type Share, shareEstimate, weightedShare, weightedSum } from "../../../stats/shares.js";

/** How a labelled sample was drawn, where its user has to say. */
export const STATED_SAMPLES = ["random", "by-verdict", "by-class"] as const;
export type StatedSample = (typeof STATED_SAMPLES)[number];
export type SampleDesign = StatedSample | "stratified";

/** A plan, and what the judge made of it. */
export interface Judged {
  record: string;
  /** Null when the verdict failed. */
  passed: boolean | null;
  /** In a part of the traffic that the sample does not reach. */
  unsampled?: boolean;
  /** The agent's reply held no plan. That is a fail, and takes neither a judge nor a label. */
  unmade?: boolean;
}

export interface Labelled extends Judged {
  /** Null when the annotators were unsure, or tied. */
  label: boolean | null;
  /** How many plans of the traffic it stands for, beside the others. */
  weight: number;
}

export interface Evidence {
  design: SampleDesign;
  /** With those labelled plans that are part of it, each once. */
  traffic: Judged[];
  labelled: Labelled[];
}

/** A rate if all that no label speaks for were fails, and if it all were passes. */
export type Extremes = [worst: KnownEstimate, best: KnownEstimate];

/** What an estimator makes of the evidence. */
export interface Correction {
  rate: KnownEstimate;
  extremes: Extremes;
  /** The width of the interval, if there were this many times as many labels. */
  widthWith(growth: number): number;
  /** The most labels that there could be. */
  mostLabels: number;
}

export function isMade({ unmade }: Judged): boolean {
  return !unmade;
}

export function shareOf<T extends Judged & { weight?: number }>(plans: T[], counts: (plan: T) => boolean): Share {
  return weightedShare(
    plans.map((plan) => ({ record: plan.record, weight: plan.weight ?? 1, value: Number(counts(plan)) })),
  );
}

export function isSurelyAbove(higher: Share, lower: Share): boolean {
  const gap = weightedSum([
    [1, shareEstimate(higher)],
    [-1, shareEstimate(lower)],
  ]);
  return gap.low > 0;
}

/** A sample with no error in it would not stay so as it grew, so the share is drawn a little toward one half. */
export function grown({ mean, size }: Share, growth: number): Share {
  return { mean: (mean * size + (0.5 * (growth - 1)) / growth) / (size + (growth - 1) / growth), size: size * growth };
}
