import { UNSTATED } from "../../../records/verdict.js";
import { JUDGE_COLUMNS } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { bootstrap, type Statistic } from "../../../stats/bootstrap.js";
import type { Estimate } from "../../../stats/estimate.js";
import { alphaOver, intervalAlpha, intervalAlphaTerms } from "../../../stats/krippendorff.js";
import { type Observations, sumByRecord, type Terms } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import { type GridContext, type LeftOut, made } from "../../../table/context.js";
import { decimalWithInterval } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import {
  answersOf,
  asGiven,
  type Classes,
  classesFor,
  extremeAnswers,
  levelsOf,
  PASS_OR_FAIL,
  sideBySide,
} from "./answers.js";
import { ascendingBy, judgeInFull } from "./confusion.js";
import { type AlignedVerdicts, type MemberKey, memberKey, panelsOf, repeatedOf } from "./panels.js";

/** Krippendorff's alpha, over the metrics of plans that have two valid answers or more. */
export interface Alphas {
  /** How many judges, or repeats. */
  voices: number;
  /** How many metrics of plans. */
  n: number;
  /** The scale of the nominal and ordinal alphas: the judges' own, or pass/fail. The interval alpha uses 0-1. */
  scale: string;
  nominal: Estimate;
  ordinal: Estimate;
  interval: Estimate;
}

export interface Reliability {
  acrossJudges: ({ panel: string } & Alphas)[];
  acrossRepeats: (MemberKey & Alphas)[];
}

const NOTHING_SHARED: Estimate = { value: null, reason: "No plan has two valid verdicts." };

export function reliability(context: GridContext): Reliability | LeftOut {
  const { resamples } = context;
  const acrossJudges = panelsOf(context).map(({ name, aligned }) => ({ panel: name, ...alphasOf(aligned, resamples) }));
  const acrossRepeats = repeatedOf(context).map(({ member, aligned }) => ({
    ...memberKey(member),
    ...alphasOf(aligned, resamples),
  }));
  if (acrossJudges.length + acrossRepeats.length > 0) return { acrossJudges, acrossRepeats };
  return { leftOut: "No plan was put to two judges on the same terms, or twice to one judge." };
}

function alphasOf(aligned: AlignedVerdicts, resamples: Resamples): Alphas {
  const givenAs = (classes: Classes): Observations<number[]> =>
    sideBySide(
      aligned,
      aligned.raters.map((rater) => answersOf(aligned, rater, classes)),
    );
  const classes = classesFor(aligned.raters.map(({ scale }) => scale));
  const classed = givenAs(classes);
  const scores = classes === PASS_OR_FAIL ? givenAs(asGiven(classes.scale)) : classed;
  const alpha = alphaOver(levelsOf(classes.scale));
  const ofClasses = estimator(classed, alpha.terms, resamples);
  return {
    voices: aligned.raters.length,
    n: classed.codes.length,
    scale: classes.scale.name,
    nominal: ofClasses(alpha.nominal),
    ordinal: ofClasses(alpha.ordinal),
    interval: estimator(scores, intervalAlphaTerms, resamples)(intervalAlpha),
  };
}

function estimator(
  given: Observations<number[]>,
  terms: Terms<number[]>,
  resamples: Resamples,
): (statistic: Statistic) => Estimate {
  if (given.codes.length === 0) return () => NOTHING_SHARED;
  const sums = sumByRecord(given, terms);
  return (statistic) => bootstrap(sums, statistic, { resamples, extremes: () => extremeAnswers(given, terms) });
}

const ALPHA_COLUMNS: ColumnOf<Alphas>[] = [
  column("n", "Units", "count", (row) => row.n),
  column("scale", "Classes", "text", (row) => row.scale),
  column("nominal", "Nominal", "decimal", (row) => row.nominal),
  column("ordinal", "Ordinal", "decimal", (row) => row.ordinal),
  column("interval", "Interval", "decimal", (row) => row.interval),
];

export function reliabilitySection({ summary }: GridReportInput): Section | undefined {
  const found = made(summary.analyses?.reliability);
  if (!found) return undefined;
  const judges = tableOf<Reliability["acrossJudges"][number]>("alpha-across-judges", found.acrossJudges, [
    ...fieldColumns("panel"),
    column("judges", "Judges", "count", (row) => row.voices),
    ...ALPHA_COLUMNS,
  ]);
  const repeats = tableOf<Reliability["acrossRepeats"][number]>("alpha-across-repeats", found.acrossRepeats, [
    ...JUDGE_COLUMNS,
    column("repeats", "Repeats", "count", (row) => row.voices),
    ...ALPHA_COLUMNS,
  ]);
  return {
    title: "Reliability",
    blocks: [
      paragraph(
        lowest("From judge to judge", found.acrossJudges, ({ panel }) =>
          panel === UNSTATED ? "all the judges" : panel,
        ),
        lowest("From repeat to repeat", found.acrossRepeats, (row) => judgeInFull(summary, row)),
        "Krippendorff's alpha is 1 when the answers always match, and 0 when they match only by chance.",
        "A unit is one metric of one plan.",
      ),
      ...tableBlocks(judges, { title: "Alpha across judges" }),
      ...tableBlocks(repeats, { title: "Alpha across repeats" }),
    ],
  };
}

function lowest<Row extends Alphas>(across: string, rows: Row[], nameOf: (row: Row) => string): string | undefined {
  const [least, ...others] = ascendingBy(rows, ({ nominal }) => nominal);
  if (!least) return undefined;
  const alpha = others.length > 0 ? "the lowest nominal alpha" : "nominal alpha";
  return `${across}, ${alpha} is ${decimalWithInterval(least.figure)}, for ${nameOf(least.row)}.`;
}
