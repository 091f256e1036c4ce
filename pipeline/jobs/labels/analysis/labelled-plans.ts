import type { LabelledRun } from "../../../engine/run-labels.js";
import { groupBy } from "../../../records/group-by.js";
import { compareText } from "../../../records/json.js";
import { type Label, type Majority, majorityOf } from "../../../records/labels/label.js";
import type { PlanAndRecord } from "../../../records/labels/label-log.js";
import { Resamples } from "../../../stats/resamples.js";
import type { Rater } from "./match.js";
import type { Design, Drawn } from "./weighted.js";

export interface LabelledPlan extends Drawn {
  item: string;
  source: PlanAndRecord;
  labels: Label[];
  majority: Majority;
}

export const humanFails: Rater<LabelledPlan> = ({ majority }) =>
  majority === "pass" || majority === "fail" ? Number(majority === "fail") : undefined;

/** The sampled plans that have a label. With no sample, every labelled plan stands for itself. */
export function labelledPlans(
  { current, plans }: LabelledRun,
  seed: number,
): { labelled: LabelledPlan[]; design: Design } {
  const labelsOf = groupBy(current.labels, ({ item }) => item);
  const drawn = current.sample?.items ?? [...labelsOf.keys()].map((item) => ({ item, stratum: "all", weight: 1 }));
  const sizes = new Map<string, number>();
  const records = new Map<string, number>();
  const labelled: LabelledPlan[] = [];
  for (const { item, stratum, weight } of drawn.toSorted((a, b) => compareText(a.item, b.item))) {
    const [source, labels] = [plans.get(item), labelsOf.get(item)];
    if (!source) continue;
    sizes.set(stratum, (sizes.get(stratum) ?? 0) + weight);
    if (!labels) continue;
    const record = records.get(source.record.id) ?? records.size;
    records.set(source.record.id, record);
    labelled.push({ item, stratum, record, source, labels, majority: majorityOf(labels) });
  }
  return { labelled, design: { sizes, seed, resamples: new Resamples({ records: records.size, seed }) } };
}
