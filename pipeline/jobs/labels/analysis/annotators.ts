import { compareText } from "../../../records/json.js";
import type { Estimate } from "../../../stats/estimate.js";
import { alphaOver } from "../../../stats/krippendorff.js";
import type { LabelledPlan } from "./labelled-plans.js";
import { against, matchOf, type Rater } from "./match.js";
import { type Design, weigh } from "./weighted.js";

export interface Annotators {
  each: { annotator: string; pass: number; fail: number; unsure: number }[];
  /** Those who passed or failed some of the same plans. */
  pairs: { first: string; second: string; n: number; agreement: Estimate; kappa: Estimate }[];
  /** Krippendorff's, over the plans that two or more passed or failed. */
  alpha: Estimate;
}

const NO_OVERLAP = "No plan was passed or failed by two annotators.";
const ALPHA = alphaOver([0, 1]);
const UNITS = [ALPHA.terms([0, 0]), ALPHA.terms([0, 1]), ALPHA.terms([1, 1])];

export function annotatorsOf(plans: LabelledPlan[], design: Design): Annotators {
  const labels = plans.flatMap((plan) => plan.labels);
  const names = [...new Set(labels.map(({ annotator }) => annotator))].sort(compareText);
  const each = names.map((annotator) => {
    const gave = (pass: boolean | null): number =>
      labels.filter((label) => label.annotator === annotator && label.pass === pass).length;
    return { annotator, pass: gave(true), fail: gave(false), unsure: gave(null) };
  });
  const pairs = names.flatMap((first, at) =>
    names.slice(at + 1).flatMap((second) => {
      const shared = plans.filter((plan) => [first, second].every((name) => labelBy(name, plan) !== undefined));
      const { n, agreement, kappa } = matchOf(shared, against(failsBy(first), failsBy(second)), design);
      return n > 0 ? [{ first, second, n, agreement, kappa }] : [];
    }),
  );
  return { each, pairs, alpha: pairs.length > 0 ? alphaOf(plans, design) : { value: null, reason: NO_OVERLAP } };
}

function alphaOf(plans: LabelledPlan[], design: Design): Estimate {
  const termsOf = ({ labels }: LabelledPlan): number[] | undefined => {
    const answers = labels.flatMap(({ pass }) => (pass === null ? [] : [Number(pass)]));
    return answers.length > 1 ? ALPHA.terms(answers) : undefined;
  };
  const shared = plans.filter(({ labels }) => labels.length > 1);
  return weigh(shared, { termsOf, kinds: UNITS }, design).estimate(ALPHA.nominal);
}

function labelBy(name: string, { labels }: LabelledPlan): boolean | null | undefined {
  return labels.find(({ annotator }) => annotator === name)?.pass;
}

function failsBy(name: string): Rater<LabelledPlan> {
  return (plan) => {
    const pass = labelBy(name, plan);
    return typeof pass === "boolean" ? Number(!pass) : undefined;
  };
}
