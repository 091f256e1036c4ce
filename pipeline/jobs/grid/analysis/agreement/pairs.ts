import { bootstrap } from "../../../../stats/bootstrap.js";
import type { Estimate } from "../../../../stats/estimate.js";
import { kappaOver } from "../../../../stats/kappa.js";
import { type Observations, sumByRecord } from "../../../../stats/record-sums.js";
import type { Resamples } from "../../../../stats/resamples.js";
import { clusteredMean } from "../../../../stats/wilson.js";
import type { GridContext, LeftOut } from "../../../../table/context.js";
import { once } from "../../../../table/once.js";
import { type Answers, answersOf, extremeAnswers, sideBySide } from "./answers.js";
import { type Classes, classesFor, levelsOf } from "./classes.js";
import { type Confusion, confusionOf } from "./confusion.js";
import { type Member, type MemberKey, memberKey, membersOf, NO_PANEL, type Panel, panelsOf } from "./panels.js";
import type { Seat } from "./seating.js";

export interface JudgePair {
  first: string;
  second: string;
  /** The metric-level verdicts that both gave. */
  n: number;
  /** The scale on which they were compared: their own, or pass/fail. */
  scale: string;
  agreement: Estimate;
  kappa: Estimate;
  confusion: Confusion;
}

export interface PanelAgreement {
  panel: string;
  judges: MemberKey[];
  pairs: JudgePair[];
}

export interface JudgeAgreement {
  panels: PanelAgreement[];
  /** Judges in no panel, since no other was put the same question. */
  alone: MemberKey[];
}

const NOTHING_SHARED: Estimate = { value: null, reason: "No plan was answered by both." };

export const judgeAgreement: (context: GridContext) => JudgeAgreement | LeftOut = once((context) => {
  const panels = panelsOf(context);
  if (panels.length === 0) return NO_PANEL;
  const alone = membersOf(context).filter((member) => !panels.some(({ members }) => members.includes(member)));
  return {
    panels: panels.map((panel) => ({
      panel: panel.name,
      judges: panel.members.map(memberKey),
      pairs: pairsOf(panel, context.resamples),
    })),
    alone: alone.map(memberKey),
  };
});

function pairsOf({ members, seating }: Panel, resamples: Resamples): JudgePair[] {
  const known = new Map<string, Answers>();
  const answersAt = (at: number, classes: Classes): Answers => {
    const key = `${at} ${classes.scale.name}`;
    const answers = known.get(key) ?? answersOf(seating, seating.seats[at] as Seat, classes);
    known.set(key, answers);
    return answers;
  };
  const pairOf = (first: number, second: number): JudgePair => {
    const classes = classesFor([first, second].map((at) => (seating.seats[at] as Seat).scale));
    const given = sideBySide(seating, [answersAt(first, classes), answersAt(second, classes)]);
    return {
      first: (members[first] as Member).row.judge,
      second: (members[second] as Member).row.judge,
      n: given.codes.length,
      scale: classes.scale.name,
      ...figuresOfPair(given, { classes, resamples }),
      confusion: confusionOf(given, classes),
    };
  };
  const seats = [...members.keys()];
  return seats.flatMap((first) => seats.slice(first + 1).map((second) => pairOf(first, second)));
}

function figuresOfPair(
  given: Observations<number[]>,
  { classes, resamples }: { classes: Classes; resamples: Resamples },
): Pick<JudgePair, "agreement" | "kappa"> {
  if (given.codes.length === 0) return { agreement: NOTHING_SHARED, kappa: NOTHING_SHARED };
  const kappa = kappaOver(levelsOf(classes.scale));
  const terms = (pair: number[]): number[] => kappa.terms(...(pair as [number, number]));
  const sums = sumByRecord(given, terms);
  return {
    agreement: clusteredMean(kappa.agreement(sums)),
    kappa: bootstrap(sums, kappa.plain, {
      resamples,
      extremes: () => extremeAnswers(given, terms),
    }),
  };
}
