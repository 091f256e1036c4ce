import { valueAt } from "../../../stats/column.js";
import { balancedAccuracyOf } from "../../../table/balanced-accuracy.js";
import { figuresOf } from "../../../table/figures.js";
import { rounded } from "../../../table/summarize.js";
import type { Comparison, ContenderRow } from "./comparison.js";
import type { Contest } from "./contest.js";
import type { Flips } from "./flips.js";
import { outcomeOf } from "./outcome.js";
import { slicesOf } from "./slices.js";
import { nearChance, warningsOf } from "./warnings.js";

/** All that there is to say of a contest. */
export function comparisonOf(contest: Contest, flips: Flips): Comparison {
  const { winner, leader, measure, condition, differences, resamples } = contest;
  const { item, record, simulatedJudge } = leader.table.columns;
  const entries = contest.contenders.map((contender) => ({ contender, figures: figuresOf(contender, resamples) }));
  const contenders = entries.map(({ contender, figures }): ContenderRow => {
    const { name, judge, rubric, verdicts } = contender;
    const { n, failed, detection, falseAlarms } = figures;
    const simulated = verdicts.some((verdict) => valueAt(simulatedJudge, verdict));
    const score = measure === "balancedAccuracy" ? balancedAccuracyOf(contender, resamples) : figures[measure];
    return { name, judge, rubric, simulated, n, failed, score, detection, falseAlarms };
  });
  const distinct = ({ codes }: typeof item): number => {
    const seen = new Set<number | undefined>();
    for (const { verdicts } of contest.contenders) for (const verdict of verdicts) seen.add(codes[verdict]);
    return seen.size;
  };
  const slices = slicesOf(contest);
  const figures = entries.map((entry) => entry.figures);
  return rounded({
    winner,
    leader: leader.name,
    ...outcomeOf(contest),
    measure,
    condition,
    records: distinct(record),
    items: distinct(item),
    contenders,
    differences,
    slices,
    flips: flips.counts,
    flippedItems: flips.items(),
    warnings: [...nearChance(contest, contenders), ...warningsOf(contest, slices, figures)],
  });
}
