import type { Statistic } from "../../../stats/bootstrap.js";
import type { Estimate } from "../../../stats/estimate.js";
import { kappaOver } from "../../../stats/kappa.js";
import { type Design, type Drawn, type Measurement, weigh } from "./weighted.js";

/** Whether someone fails a plan: 1 or 0, or the share of a judge's repeats that do. Undefined with no answer. */
export type Rater<Plan> = (plan: Plan) => number | undefined;

/** How a rater's passes and fails match those of another, who is taken as right. */
export interface Match {
  /** Plans that both answered. */
  n: number;
  agreement: Estimate;
  kappa: Estimate;
  detection: Estimate;
  falseAlarms: Estimate;
  balancedAccuracy: Estimate;
}

/** The four cells of the table, as whether the truth and the rater fail a plan. */
const CELLS = [
  [1, 1],
  [1, 0],
  [0, 1],
  [0, 0],
] as const;
const KAPPA = kappaOver([0, 1]);
const KAPPA_TERMS = CELLS.map(([truth, rater]) => KAPPA.terms(truth, rater));
const EMPTY = 1e-9;

export const agreement: Statistic = ([caught = 0, missed = 0, alarms = 0, passed = 0]) =>
  share(caught + passed, missed + alarms, "No plan has both answers.");

const detection: Statistic = ([caught = 0, missed = 0]) => share(caught, missed, "No labelled plan is faulty.");

const falseAlarms: Statistic = ([, , alarms = 0, passed = 0]) => share(alarms, passed, "No labelled plan is correct.");

export const balancedAccuracy: Statistic = (cells) => {
  const [caught, alarms] = [detection(cells), falseAlarms(cells)];
  if (typeof caught === "string") return caught;
  return typeof alarms === "string" ? alarms : (caught + 1 - alarms) / 2;
};

const kappa: Statistic = (cells) => {
  const totals = new Float64Array(KAPPA_TERMS[0]?.length ?? 0);
  for (const [cell, terms] of KAPPA_TERMS.entries()) {
    const amount = cells[cell] as number;
    // The dust that resampling leaves in an empty cell would pass for a second class.
    if (amount > EMPTY) for (const [at, term] of terms.entries()) (totals[at] as number) += amount * term;
  }
  return KAPPA.plain(totals);
};

export function cellsOf(truth: number, rater: number): number[] {
  return CELLS.map(([first, second]) => (first ? truth : 1 - truth) * (second ? rater : 1 - rater));
}

export function against<Plan>(truth: Rater<Plan>, rater: Rater<Plan>): Measurement<Plan> {
  return {
    termsOf(plan): number[] | undefined {
      const [first, second] = [truth(plan), rater(plan)];
      return first === undefined || second === undefined ? undefined : cellsOf(first, second);
    },
    kinds: CELLS.map(([first, second]) => cellsOf(first, second)),
  };
}

export function matchOf<Plan extends Drawn>(plans: Plan[], measurement: Measurement<Plan>, design: Design): Match {
  const { n, estimate } = weigh(plans, measurement, design);
  return {
    n,
    agreement: estimate(agreement),
    kappa: estimate(kappa),
    detection: estimate(detection),
    falseAlarms: estimate(falseAlarms),
    balancedAccuracy: estimate(balancedAccuracy),
  };
}

function share(part: number, rest: number, whenEmpty: string): number | string {
  return part + rest > EMPTY ? part / (part + rest) : whenEmpty;
}
