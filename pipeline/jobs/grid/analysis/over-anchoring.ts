import { count } from "../../../records/phrases.js";
import { isTop, SCORE_TOLERANCE } from "../../../records/scale.js";
import { HOLM_P, judgeColumns, surely } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { valueAt } from "../../../stats/column.js";
import type { KnownEstimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import { type GridContext, made } from "../../../table/context.js";
import { type JudgeKey, judgeKey, type RowGroup, underBoth } from "../../../table/groups.js";
import { type Join, joinOn } from "../../../table/join.js";
import { judgeNames } from "../../../table/names.js";
import { meanDifference } from "../../../table/paired-difference.js";
import { type Amounts, amountsOf, rate } from "../../../table/rate.js";
import { validOf } from "../../../table/select.js";
import type { Rows } from "./contrast.js";

/** Plans whose fault a judge saw by itself, and overlooked once it was shown the ground truth. */
export interface Anchored extends JudgeKey {
  /** Plans with a reference under 1, answered in both conditions. */
  plans: number;
  cases: number;
  rate: KnownEstimate;
  /** The same with the conditions swapped. A judge that is merely noisy has as many of these. */
  reverseCases: number;
  /** The rate of cases, minus the rate of reverse cases. */
  excess: KnownEstimate;
  p: number;
  holmP: number | null;
  /** The first few items. */
  examples: string[];
}

/** How a judge scored one faulty plan with and without the ground truth. */
interface PlanPair {
  /** The first verdict on the plan with the ground truth. */
  verdict: number;
  isCase: boolean;
  isReverse: boolean;
}

/** A score this little above the reference still counts as having seen the fault. */
const SLACK = 0.1;
const EXAMPLES = 5;

export function overAnchoring(context: GridContext): Rows<Anchored> {
  const rows = underBoth(context, "with-gt", "without-gt").flatMap((sides) => anchoredOf(sides, context) ?? []);
  if (rows.length > 0) return { rows: withHolm(rows) };
  return { leftOut: "No judge answered on a faulty plan both with and without ground truth." };
}

function anchoredOf([shown, unaided]: [RowGroup, RowGroup], context: GridContext): Omit<Anchored, "holmP"> | undefined {
  const { table } = shown;
  const join = joinOn(validOf(shown), validOf(unaided), "item");
  const pairs = Array.from(join.a.verdicts, (_, pair) => readPair(join, pair)).filter((each) => each !== undefined);
  if (pairs.length === 0) return undefined;
  const plans = { table, verdicts: Uint32Array.from(pairs, ({ verdict }) => verdict) };
  const amountsBy = (amountOf: (found: PlanPair) => number | boolean): Amounts =>
    amountsOf(plans, (_, at) => amountOf(pairs[at] as PlanPair));
  const cases = pairs.filter(({ isCase }) => isCase);
  const excess = amountsBy(({ isCase, isReverse }) => Number(isCase) - Number(isReverse));
  const { difference, p } = meanDifference(excess, context.resamples);
  return {
    ...judgeKey(shown.key),
    plans: pairs.length,
    cases: cases.length,
    rate: rate(amountsBy(({ isCase }) => isCase)),
    reverseCases: pairs.filter(({ isReverse }) => isReverse).length,
    excess: difference,
    p,
    examples: cases.slice(0, EXAMPLES).map(({ verdict }) => valueAt(table.columns.item, verdict)),
  };
}

/** Undefined for a plan with no reference under 1. */
function readPair(join: Join, pair: number): PlanPair | undefined {
  const first = join.a.verdicts[pair] as number;
  let found: PlanPair | undefined;
  for (const metric of join.a.table.metrics) {
    const reference = valueAt(metric.reference, first) ?? 1;
    if (isTop(reference)) continue;
    const score = (verdict: number): number => valueAt(metric.score, verdict) ?? Number.NaN;
    const [shown, unaided] = [join.a.meanIn(pair, score) - reference, join.b.meanIn(pair, score) - reference];
    found ??= { verdict: first, isCase: false, isReverse: false };
    found.isCase ||= shown > SCORE_TOLERANCE && unaided < SLACK + SCORE_TOLERANCE;
    found.isReverse ||= unaided > SCORE_TOLERANCE && shown < SLACK + SCORE_TOLERANCE;
  }
  return found;
}

export function overAnchoringSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.overAnchoring)?.rows;
  if (!rows) return undefined;
  const cases = rows.reduce((sum, row) => sum + row.cases, 0);
  const anchored = surely(rows, 1, ({ excess }) => excess);
  const table = tableOf<Anchored>("over-anchoring", rows, [
    ...judgeColumns(summary),
    column("plans", "Faulty plans", "count", (row) => row.plans),
    column("cases", "Cases", "count", (row) => row.cases),
    column("rate", "Rate", "percent", (row) => row.rate),
    column("reverseCases", "Reverse cases", "count", (row) => row.reverseCases),
    column("excess", "Excess", "points", (row) => row.excess),
    HOLM_P,
    column("example", "An example", "text", (row) => row.examples[0] ?? ""),
  ]);
  return {
    title: "Over-anchoring",
    blocks: [
      paragraph(
        `In ${count(cases, "case")} a judge marked a fault down by itself, and scored it too high once shown the ground truth.`,
        "Chance alone makes such cases, and as many the other way round.",
        anchored.length > 0
          ? `They surely outnumber the reverse for ${judgeNames(summary, anchored)}.`
          : "For no judge do they surely outnumber the reverse.",
      ),
      ...tableBlocks(table, { title: "Cases by judge", folded: anchored.length === 0 }),
    ],
  };
}
