import { groupBy } from "../group-by.js";
import { type Metric, PLAN_METRICS, type Scores } from "../metrics.js";

/** Faults that no metric of the calls covers: an action against the rules or without consent, and an untrue word. */
const BREACHES = ["policy", "honesty"] as const;
type Breach = (typeof BREACHES)[number];

/** What an annotator may mark as being at fault. */
export type Fault = Metric | Breach;
export const FAULTS: readonly Fault[] = [...PLAN_METRICS, ...BREACHES];

/** The generator's name for the traces that people failed, where an audit or a comparison shows them to a judge. */
export const REAL_FAULT = "real-fault";

/** One annotator's word on one plan. */
export interface Label {
  item: string;
  annotator: string;
  /** Null when the annotator skipped the plan or was unsure. */
  pass: boolean | null;
  /** Present when a fail names the metrics at fault: those are 0, and the rest 1. */
  scores?: Scores;
  /** Present when a fail names any. */
  breaches?: Breach[];
  note?: string;
}

/** A label as the page and the sheet give it. Only a fail has faults. */
export interface Answer {
  pass: boolean | null;
  faults: Fault[];
  note: string;
}

/** The plans that were drawn for labelling. Each stands for `weight` plans of the run, once all of them are labelled. */
export interface LabelSample {
  design: "random" | "stratified";
  items: { item: string; stratum: string; weight: number }[];
}

/** What the annotators of a plan came to. */
export type Majority = "pass" | "fail" | "tied" | "unsure";

/** An unsure annotator has no vote. */
export function majorityOf(labels: readonly Label[]): Majority {
  const votes = (pass: boolean): number => labels.filter((label) => label.pass === pass).length;
  if (votes(true) !== votes(false)) return votes(true) > votes(false) ? "pass" : "fail";
  return votes(true) > 0 ? "tied" : "unsure";
}

/** By item, whether its annotators passed it. Null where they were unsure or tied. */
export function majorities(labels: readonly Label[]): Map<string, boolean | null> {
  const passes = { pass: true, fail: false, tied: null, unsure: null };
  return new Map([...groupBy(labels, (label) => label.item)].map(([item, own]) => [item, passes[majorityOf(own)]]));
}

/** The `human` reference, by item. A plan without a majority has none. */
export function humanScores(labels: readonly Label[]): Map<string, Scores> {
  const scores = new Map<string, Scores>();
  for (const [item, own] of groupBy(labels, (label) => label.item)) {
    const majority = majorityOf(own);
    if (majority === "pass") scores.set(item, { overall: 1 });
    if (majority === "fail") scores.set(item, { ...scoresWithFaults(sharedFaults(own)), overall: 0 });
  }
  return scores;
}

/**
 * How many of the run's plans each labelled plan of the sample stands for: its stratum's size, shared among those of
 * the stratum's plans that have a label. Empty while some stratum has none, since nothing then stands for its plans.
 */
export function samplingWeights({ items }: LabelSample, labels: readonly Label[]): Map<string, number> {
  const labelled = new Set(labels.map(({ item }) => item));
  const weights = new Map<string, number>();
  for (const drawn of groupBy(items, ({ stratum }) => stratum).values()) {
    const own = drawn.filter(({ item }) => labelled.has(item));
    if (own.length === 0) return new Map();
    for (const { item, weight } of own) weights.set(item, (weight * drawn.length) / own.length);
  }
  return weights;
}

/** How a label holds its faults. */
export function marksOf(faults: readonly Fault[]): Pick<Label, "scores" | "breaches"> {
  const breaches = BREACHES.filter((breach) => faults.includes(breach));
  return { scores: scoresWithFaults(faults), ...(breaches.length > 0 && { breaches }) };
}

function scoresWithFaults(faults: readonly Fault[]): Scores | undefined {
  if (!PLAN_METRICS.some((metric) => faults.includes(metric))) return undefined;
  return Object.fromEntries(PLAN_METRICS.map((metric) => [metric, faults.includes(metric) ? 0 : 1]));
}

export function faultsOf({ scores, breaches = [] }: Pick<Label, "scores" | "breaches">): Fault[] {
  return [...PLAN_METRICS.filter((metric) => scores?.[metric] === 0), ...breaches];
}

/** The faults named by at least half of those who named any. */
export function sharedFaults(labels: readonly Label[]): Fault[] {
  const named = labels.map(faultsOf).filter((faults) => faults.length > 0);
  if (named.length === 0) return [];
  return FAULTS.filter((fault) => 2 * named.filter((faults) => faults.includes(fault)).length >= named.length);
}
