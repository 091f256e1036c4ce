import type { Survey } from "../../formats/dataset.js";
import { groupBy } from "../../records/group-by.js";
import { type DependencySource, hasGroundTruth } from "../../records/record.js";
import { type PassK, recordedPassK } from "../grid/execution/pass-k.js";

export interface DatasetSummary {
  records: number;
  plans: number;
  calls: number;
  /** Plans that have a recorded outcome. */
  outcomes: number;
  /** Records, by where their ground truth came from. */
  groundTruth: { given: number; trace: number; none: number };
  /** Records with two steps or more, by what their dependencies rest on. */
  dependencies: Partial<Record<DependencySource, number>>;
  /** Records that have no tool schemas. */
  withoutSchemas: number;
  passK: PassK[];
}

export function summarizeDataset({ records, plans }: Survey): DatasetSummary {
  const from = (source: string): number =>
    records.filter(({ expectedFrom = "given" }) => expectedFrom === source).length;
  const ordered = records.filter((record) => hasGroundTruth(record) && record.expected.length > 1);
  return {
    records: records.length,
    plans: plans.length,
    calls: plans.reduce((sum, { calls }) => sum + calls.length, 0),
    outcomes: plans.filter(({ outcome }) => outcome !== undefined).length,
    groundTruth: { given: from("given") + from("actions"), trace: from("trace"), none: from("none") },
    dependencies: Object.fromEntries(
      [...groupBy(ordered, (record) => record.dependencies)].map(([source, own]) => [source, own.length]),
    ),
    withoutSchemas: records.filter(({ tools }) => !tools.some((tool) => tool.parameters)).length,
    passK: recordedPassK(plans),
  };
}
