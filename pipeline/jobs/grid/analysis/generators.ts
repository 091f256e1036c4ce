import { sum } from "simple-statistics";
import { list, outOf } from "../../../records/phrases.js";
import { OWN_FAULTS } from "../../../records/plan.js";
import { DIFFICULTY, generatorColumn } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, type Table, tableOf } from "../../../report/table.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { wilson } from "../../../stats/wilson.js";
import { causes } from "../../../table/causes.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { metricsOf, rowGroups, underBoth } from "../../../table/groups.js";
import { joinOn } from "../../../table/join.js";
import { meanOverMetrics } from "../../../table/measures.js";
import { plansName } from "../../../table/names.js";
import { amountsOf, rate } from "../../../table/rate.js";
import { groupRows } from "../../../table/result-rows.js";
import { groupBy, isFaulty, type Selection, validOf, where } from "../../../table/select.js";
import type { CellRow, Coverage, Summary } from "../../../table/summary.js";
import { percentWithInterval, shownName } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";

export interface Accuracy {
  generator: string;
  difficulty: string;
  plans: number;
  /** The mean reference score, which is also the alignment of a judge that passes everything. */
  accuracy: KnownEstimate;
  /** The share of plans with no fault. */
  correct: KnownEstimate;
}

/** The same figures over all of a generator's replies, where one that held no usable plan scores 0. */
export interface ReplyAccuracy extends Omit<Accuracy, "plans"> {
  simulated: boolean;
  /** Without the provider's errors, which say nothing of the generator. */
  replies: number;
  /** Replies that were empty, unreadable, cut off, refused or too long. */
  unusable: number;
}

export interface GeneratorAccuracy {
  /** Where judges score different metrics, those of the judges that score the most. */
  metrics: string[];
  /** Of the plans that went to the judges. */
  rows: Accuracy[];
  /** Absent when only the verdicts are known. */
  allReplies?: ReplyAccuracy[];
}

export function generatorAccuracy(context: GridContext): GeneratorAccuracy | LeftOut {
  const groups = rowGroups(context);
  const [fullest] = groups
    .map((group) => ({ ...group, metrics: metricsOf(group) }))
    .sort((a, b) => b.metrics.length - a.metrics.length);
  if (!fullest) return { leftOut: "No plan has a verdict yet." };
  const { table, metrics, kind } = fullest;
  const verdicts = new Uint32Array(table.size);
  let count = 0;
  for (const group of groups.filter((each) => each.kind === kind)) {
    verdicts.set(group.verdicts, count);
    count += group.verdicts.length;
  }
  const plans = oncePerItem({ table, verdicts: verdicts.subarray(0, count) });
  const rows = groupBy(plans, ["generator", "difficulty"]).map((cell) => ({
    ...cell.key,
    plans: cell.verdicts.length,
    accuracy: rate(amountsOf(cell, (verdict) => meanOverMetrics(table, verdict, (_, reference) => reference))),
    correct: rate(amountsOf(cell, (verdict) => !isFaulty(table, verdict))),
  }));
  const { coverage } = context.summary;
  return { metrics, rows, ...(coverage && { allReplies: overAllReplies(rows, coverage) }) };
}

/**
 * Each figure times the share of replies that held a plan. The interval multiplies the limits of the two, and so errs
 * wide. A record's trials are not independent, so the share rests on no more observations than there are records.
 */
function overAllReplies(rows: Accuracy[], { plans, records }: Coverage): ReplyAccuracy[] {
  return plans.flatMap(({ generator, difficulty, simulated, scored, leftOut }) => {
    const replies = scored + sum(Object.values(leftOut)) - (leftOut.error ?? 0);
    const unusable = sum(OWN_FAULTS.map((cause) => leftOut[cause] ?? 0));
    const judged = rows.find((row) => row.generator === generator && row.difficulty === difficulty);
    if (replies === 0 || (!judged && unusable < replies)) return [];
    const sample = {
      mean: 1 - unusable / replies,
      size: Math.min(replies, records),
      freedom: Number.POSITIVE_INFINITY,
    };
    const usable = unusable > 0 ? wilson(sample, 0.025) : { value: 1, low: 1, high: 1 };
    const [accuracy, correct] = [times(usable, judged?.accuracy), times(usable, judged?.correct)];
    return { generator, difficulty, simulated, replies, unusable, accuracy, correct };
  });
}

/** A figure that no plan has shown could be anything from 0 to 1. */
function times(share: KnownEstimate, figure: KnownEstimate = { value: 0, low: 0, high: 1 }): KnownEstimate {
  return { value: share.value * figure.value, low: share.low * figure.low, high: share.high * figure.high };
}

function oncePerItem(selection: Selection): Selection {
  const { values, codes } = selection.table.columns.item;
  const seen = new Uint32Array(values.length);
  return where(selection, (verdict) => (seen[codes[verdict] as number] as number)++ === 0);
}

/** What was lost between asking the generators and the figures. */
export interface Attrition {
  /** Absent when only the verdicts are known. */
  plans?: { asked: number; leftOut: number };
  verdicts: { asked: number; failed: number };
  /** A judge's verdicts on one plan with and without ground truth. A pair is broken if either side has no answer. */
  pairs?: { asked: number; broken: number };
  generators: { generator: string; verdicts: number; failed: number }[];
}

export function attrition(context: GridContext): Attrition | LeftOut {
  const { coverage, cells } = context.summary;
  if (cells.length === 0 && !coverage) return { leftOut: "There are no verdicts." };
  const generators = groupRows(cells, ["generator"]).map((own) => ({
    generator: (own[0] as CellRow).generator,
    verdicts: sum(own.map(({ n, failed }) => n + failed)),
    failed: sum(own.map(({ failed }) => failed)),
  }));
  const plans = coverage?.plans ?? [];
  const leftOut = sum(plans.flatMap((row) => Object.values(row.leftOut)));
  const sides = underBoth(context, "with-gt", "without-gt");
  const asked = sum(sides.map(([a, b]) => joinOn(a, b, "item").pairs));
  const whole = sum(sides.map(([a, b]) => joinOn(validOf(a), validOf(b), "item").pairs));
  return {
    ...(coverage && { plans: { asked: sum(plans.map(({ scored }) => scored)) + leftOut, leftOut } }),
    verdicts: {
      asked: sum(generators.map(({ verdicts }) => verdicts)),
      failed: sum(cells.map(({ failed }) => failed)),
    },
    ...(asked > 0 && { pairs: { asked, broken: asked - whole } }),
    generators,
  };
}

export function generatorsSection({ summary }: GridReportInput): Section | undefined {
  if (summary.judges.length === 0) return undefined;
  const accuracy = made(summary.analyses?.generatorAccuracy);
  const attrition = made(summary.analyses?.attrition);
  const blocks = [
    ...(accuracy ? accuracyBlocks(accuracy, summary) : []),
    ...(attrition ? attritionBlocks(attrition, summary) : []),
    ...tableBlocks(plansTable(summary), { title: "Plans scored and left out", folded: true }),
  ];
  return blocks.length > 0 ? { title: "Plans and attrition", blocks } : undefined;
}

export function plansTable({ coverage }: Summary): Table {
  return tableOf("plans", coverage?.plans ?? [], [
    column("generator", "Generator", "text", (row) => shownName(row.generator, row.simulated)),
    ...fieldColumns("difficulty"),
    column("scored", "Scored", "count", (row) => row.scored),
    column("leftOut", "Left out", "text", (row) => causes(row.leftOut) || "none"),
  ]);
}

const ACCURACY: ColumnOf<Pick<Accuracy, "accuracy" | "correct">>[] = [
  column("accuracy", "Accuracy", "percent", (row) => row.accuracy),
  column("correct", "Plans with no fault", "percent", (row) => row.correct),
];

/** Where some replies held no plan, the figures over all replies come first, since the others flatter a generator. */
function accuracyBlocks({ metrics, rows, allReplies = [] }: GeneratorAccuracy, summary: Summary): Block[] {
  const replies = allReplies.some(({ unusable }) => unusable > 0)
    ? allReplies.map((row) => ({ ...row, generator: shownName(row.generator, row.simulated) }))
    : [];
  const ofReplies = tableOf<ReplyAccuracy>("generator-accuracy-all-replies", replies, [
    ...fieldColumns("generator", "difficulty"),
    column("replies", "Replies", "count", (row) => row.replies),
    column("unusable", "With no usable plan", "count", (row) => row.unusable),
    ...ACCURACY,
  ]);
  const ofPlans = tableOf<Accuracy>("generator-accuracy", rows, [
    generatorColumn(summary),
    DIFFICULTY,
    ...fieldColumns("plans"),
    ...ACCURACY,
  ]);
  const hasUnusable = replies.length > 0;
  return [
    paragraph(
      hasUnusable
        ? `Over all replies, where one with no usable plan scores 0, accuracy ${accuracyRange(replies, summary)}.`
        : undefined,
      `The ${hasUnusable ? "judged " : ""}plans' accuracy ${accuracyRange(rows, summary)}.`,
      `It is their mean reference score on ${list(metrics)}, and so the alignment of a judge that passes everything.`,
    ),
    ...tableBlocks({ ...ofReplies, main: true }, { title: "Generator accuracy over all replies" }),
    ...tableBlocks(
      { ...ofPlans, main: true },
      { title: hasUnusable ? "On the judged plans alone" : "Generator accuracy" },
    ),
  ];
}

function accuracyRange(rows: Omit<Accuracy, "plans">[], summary: Summary): string {
  const inOrder = rows
    .toSorted((a, b) => a.accuracy.value - b.accuracy.value)
    .map((row) => `${percentWithInterval(row.accuracy)} for ${plansName(summary, row)}`);
  return rows.length > 1 ? `runs from ${inOrder[0]} to ${inOrder.at(-1)}` : `is ${inOrder[0]}`;
}

function attritionBlocks({ plans, verdicts, pairs, generators }: Attrition, summary: Summary): Block[] {
  const table = tableOf<Attrition["generators"][number]>("attrition", generators, [
    generatorColumn(summary),
    column("verdicts", "Verdicts", "count", (row) => row.verdicts),
    ...fieldColumns("failed"),
  ]);
  const losses = [
    ...(plans ? [`${outOf(plans.leftOut, plans.asked, "plan")} went to no judge`] : []),
    `${outOf(verdicts.failed, verdicts.asked, "verdict")} failed`,
    ...(pairs ? [`${outOf(pairs.broken, pairs.asked, "pair")} with and without ground truth lost a side`] : []),
  ];
  return [
    paragraph(`${list(losses)}.`),
    ...tableBlocks(table, { title: "Failed verdicts by generator", folded: true }),
  ];
}
