import { groupBy } from "../../../records/group-by.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import type { Estimate } from "../../../stats/estimate.js";
import { evened } from "../../../stats/evened.js";
import { spearman } from "../../../stats/rank-correlation.js";
import { type JudgeKey, judgeKey } from "../../../table/groups.js";
import type { JudgeAnswers } from "./judges.js";
import { humanFails, type LabelledPlan } from "./labelled-plans.js";
import { against, balancedAccuracy, cellsOf, type Rater } from "./match.js";
import { type Design, weigh } from "./weighted.js";

export interface RankedJudge extends JudgeKey {
  simulated: boolean;
  /** Balanced accuracy against each truth. */
  byLabels: number;
  byReference: number;
}

/** The judges of one condition, ranked twice on the same plans with the same weights. */
export interface JudgeRanking {
  condition: string;
  /** Best first, by the labels. */
  judges: RankedJudge[];
  /** Spearman's. Null where either ranking is one long tie. */
  correlation: number | null;
  /** The pairs that the labels and the reference put in opposite orders. `lead` is against the labels. */
  swaps: { ahead: JudgeKey; behind: JudgeKey; lead: Estimate }[];
}

/** A judge's answers, with those of the programmatic reference that it is ranked by. */
export interface RankedAnswers extends JudgeAnswers {
  faulty: Rater<LabelledPlan>;
}

const TIE = 1e-9;

export function rankingsOf(judges: RankedAnswers[], plans: LabelledPlan[], design: Design): JudgeRanking[] {
  return [...groupBy(judges, ({ condition }) => condition)].flatMap(([condition, peers]) => {
    const scored = peers
      .flatMap((answers) => {
        const ranked = rankedOf(answers, plans, design);
        return ranked ? [{ ...ranked, answers }] : [];
      })
      .sort((a, b) => b.byLabels - a.byLabels);
    if (scored.length < 2) return [];
    const swaps = scored.flatMap((ahead, at) =>
      scored
        .slice(at + 1)
        .filter((behind) => ahead.byLabels > behind.byLabels + TIE && ahead.byReference < behind.byReference - TIE)
        .map((behind) => ({
          ahead: judgeKey(ahead),
          behind: judgeKey(behind),
          lead: leadOf([ahead.answers, behind.answers], plans, design),
        })),
    );
    const figures = (name: "byLabels" | "byReference"): number[] => scored.map((each) => each[name]);
    const correlation = spearman(figures("byLabels"), figures("byReference"))?.rho ?? null;
    return [{ condition, judges: scored.map(({ answers: _answers, ...ranked }) => ranked), correlation, swaps }];
  });
}

function rankedOf(answers: RankedAnswers, plans: LabelledPlan[], design: Design): RankedJudge | undefined {
  const referenceFails: Rater<LabelledPlan> = (plan) =>
    humanFails(plan) === undefined ? undefined : answers.faulty(plan);
  const [byLabels, byReference] = [humanFails, referenceFails].map((truth) => {
    const { value } = weigh(plans, against(truth, answers.fails), design).estimate(balancedAccuracy);
    return value === null ? undefined : evened(value);
  });
  if (byLabels === undefined || byReference === undefined) return undefined;
  return { ...judgeKey(answers), simulated: answers.simulated, byLabels, byReference };
}

function leadOf([ahead, behind]: [RankedAnswers, RankedAnswers], plans: LabelledPlan[], design: Design): Estimate {
  const terms = (truth: number, first: number, second: number): number[] => [
    ...cellsOf(truth, first),
    ...cellsOf(truth, second),
  ];
  const termsOf = (plan: LabelledPlan): number[] | undefined => {
    const [truth, first, second] = [humanFails(plan), ahead.fails(plan), behind.fails(plan)];
    return truth === undefined || first === undefined || second === undefined ? undefined : terms(truth, first, second);
  };
  const kinds = [0, 1].flatMap((truth) => [terms(truth, 0, 1), terms(truth, 1, 0)]);
  return weigh(plans, { termsOf, kinds }, design).estimate(difference);
}

const difference: Statistic = (totals) => {
  const [first, second] = [balancedAccuracy(totals.subarray(0, 4)), balancedAccuracy(totals.subarray(4))];
  if (typeof first === "string") return first;
  return typeof second === "string" ? second : first - second;
};
