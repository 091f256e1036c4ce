import type { LabelledRun } from "../../../engine/run-labels.js";
import { UNEDITED } from "../../../probes/harmless.js";
import { compareText } from "../../../records/json.js";
import type { LabelSample, Majority } from "../../../records/labels/label.js";
import { isTop } from "../../../records/scale.js";
import { type ReferenceName, scorePlan } from "../../../scoring/references.js";
import { truthOf } from "../../../scoring/truth.js";
import { rounded } from "../../../table/summarize.js";
import { type Annotators, annotatorsOf } from "./annotators.js";
import { answersOf, type JudgeAnswers, type JudgeMatch, judgeMatch } from "./judges.js";
import { humanFails, type LabelledPlan, labelledPlans } from "./labelled-plans.js";
import { against, type Match, matchOf, type Rater } from "./match.js";
import { type JudgeRanking, type RankedAnswers, rankingsOf } from "./ranking.js";
import type { Design } from "./weighted.js";

/** What stands under `human` in `summary.json`. Every figure is weighted, and every count is not. */
export interface HumanComparison {
  /** `none` when the labels came from a table of the user's own, with no sample drawn. */
  design: LabelSample["design"] | "none";
  strata: { stratum: string; plans: number; labelled: number }[];
  /** The labelled plans, by what their annotators came to. */
  plans: Record<Majority, number>;
  /** Labels that are kept and not used here: of plans that changed or left the run, and of plans outside the sample. */
  unused: { stale: number; outsideSample: number };
  /** Plans that joined the run after the sample was drawn. */
  addedPlans: number;
  sawGroundTruth: number;
  annotators: Annotators;
  references: ({ reference: string } & Match)[];
  judges: JudgeMatch[];
  /** The reference that `rankings` sets against the labels. */
  rankedBy: string | null;
  rankings: JudgeRanking[];
}

export function compareWithLabels(run: LabelledRun, seed: number): HumanComparison {
  const { current, plans, table, reference } = run;
  const { labelled, design } = labelledPlans(run, seed);
  const having = (majority: Majority): number => labelled.filter((plan) => plan.majority === majority).length;
  const used = labelled.reduce((sum, { labels }) => sum + labels.length, 0);
  const judges = answersOf(table, labelled);
  const references = referencesOf(labelled, design);
  const candidates: ReferenceName[] =
    reference === "recorded" || reference === "executed" ? [reference] : ["graph", "executed", "recorded"];
  const rankedBy = candidates.find((name) => references.some((row) => row.reference === name));
  const ranked = rankedBy ? judges.map((answers) => besideReference(answers, rankedBy, run)) : [];
  return rounded<HumanComparison>({
    design: current.sample?.design ?? "none",
    strata: [...design.sizes]
      .sort(([a], [b]) => compareText(a, b))
      .map(([stratum, size]) => ({
        stratum,
        plans: Math.round(size),
        labelled: labelled.filter((plan) => plan.stratum === stratum).length,
      })),
    plans: { pass: having("pass"), fail: having("fail"), tied: having("tied"), unsure: having("unsure") },
    unused: { stale: current.stale, outsideSample: current.labels.length - used },
    addedPlans: isOfBases(run) ? 0 : [...plans.keys()].filter((item) => current.frame?.has(item) === false).length,
    sawGroundTruth: current.sawGroundTruth,
    annotators: annotatorsOf(labelled, design),
    references,
    judges: judges.map((answers) => judgeMatch(answers, labelled, design)),
    rankedBy: rankedBy ?? null,
    rankings: rankingsOf(ranked, labelled, design),
  });
}

/** Whether the sample is of unchecked traces alone, as one that a decision asks for is. It never meant to cover their edits. */
function isOfBases({ current: { sample }, plans }: LabelledRun): boolean {
  const drawn = (sample?.items ?? []).flatMap(({ item }) => plans.get(item) ?? []);
  return (
    drawn.length > 0 && drawn.every(({ plan, record }) => plan.generator === UNEDITED && record.trace?.isUnchecked)
  );
}

/** Only the plans that the reference can score are kept, so that both rankings rest on the same ones. */
function besideReference(answers: JudgeAnswers, reference: ReferenceName, { judges }: LabelledRun): RankedAnswers {
  const values = judges.some(
    (judge) => judge.name === answers.judge && judge.rubric === answers.rubric && judge.values,
  );
  const faulty: Rater<LabelledPlan> = ({ source: { plan, record } }) => {
    const truth = truthOf(plan, record, { reference, values });
    return truth && !truth.isInDoubt ? Number(truth.faulty) : undefined;
  };
  return { ...answers, faulty, fails: (plan) => (faulty(plan) === undefined ? undefined : answers.fails(plan)) };
}

function referencesOf(plans: LabelledPlan[], design: Design): HumanComparison["references"] {
  return (["positional", "graph", "executed", "recorded"] as const)
    .map((reference) => ({ reference, ...matchOf(plans, against(humanFails, failsBy(reference)), design) }))
    .filter(({ n }) => n > 0);
}

function failsBy(reference: ReferenceName): Rater<LabelledPlan> {
  return ({ source: { plan, record } }) => {
    // An unchecked trace stands in for its own ground truth, and would always match it.
    if (record.trace?.isUnchecked && reference !== "recorded") return undefined;
    const scores = scorePlan(reference, plan, record);
    return scores && Number(Object.values(scores).some((score) => !isTop(score)));
  };
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** Present when the run has labels. */
    human?: HumanComparison;
  }
}
