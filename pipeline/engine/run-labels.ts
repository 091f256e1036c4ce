import { humanScores, samplingWeights } from "../records/labels/label.js";
import {
  type CurrentLabels,
  currentLabels,
  type LogEntry,
  type PlanAndRecord,
  plansByItem,
} from "../records/labels/label-log.js";
import { isMetric } from "../records/metrics.js";
import type { Plan } from "../records/plan.js";
import type { VerdictRow } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";
import { type VerdictTable, VerdictTableBuilder } from "../table/verdict-table.js";
import type { Grid, GridJudge } from "./grid.js";
import { leftOutCause } from "./plan-views.js";
import type { Session } from "./session.js";
import type { Stage } from "./share.js";
import type { StoredRun } from "./stored-run.js";
import { type TabulateOptions, type Tabulation, tabulate } from "./tabulate.js";

/** A run's labels, with the plans and verdicts that they bear on. */
export interface LabelledRun {
  current: CurrentLabels;
  /** The plans that went to the judges. */
  plans: ReadonlyMap<string, PlanAndRecord>;
  /** Every verdict of the run, on labelled plans or not. */
  table: VerdictTable;
  judges: Pick<GridJudge, "name" | "rubric" | "values">[];
  reference: ReferenceName;
}

export interface LabelledTabulation extends Tabulation {
  /** Absent when nothing has been labelled. */
  labelled?: LabelledRun;
}

/** A report that is rebuilt into another folder takes its labels from the store that has its replies. */
export function labelLogOf({ store, sharedStore }: Session, { stage }: { stage?: Stage }): LogEntry[] {
  const log = store.readLabelLog();
  return log.length === 0 && stage === "report" && sharedStore ? sharedStore.readLabelLog() : log;
}

export function judgedPlans(plans: Plan[], grid: Grid): Map<string, PlanAndRecord> {
  const all = [...plansByItem({ plans, records: grid.records })];
  return new Map(all.filter(([, { plan, record }]) => leftOutCause(plan, record, grid) === undefined));
}

/**
 * Under the `human` reference, the table has the verdicts on labelled plans alone, each beside its majority label.
 * Where a sample was drawn, it has only the sample's plans, with their weights.
 */
export async function tabulateWithLabels(
  run: StoredRun,
  grid: Grid,
  { log, onRow, ...options }: TabulateOptions & { log: LogEntry[] },
): Promise<LabelledTabulation> {
  const isHuman = grid.reference === "human";
  const labelledItems = new Set(log.flatMap((entry) => (entry.kind === "label" ? [entry.label.item] : [])));
  const held: VerdictRow[] = [];
  const hold = (row: VerdictRow): void => {
    if (labelledItems.has(row.item)) held.push(row);
  };
  const tabulation = await tabulate(run, grid, { ...options, onRow: isHuman ? hold : onRow });
  if (!isHuman && labelledItems.size === 0) return tabulation;

  const plans = judgedPlans(tabulation.plans, grid);
  const current = currentLabels(log, plans);
  const { judges, reference } = grid;
  const labelled = labelledItems.size > 0 ? { current, plans, table: tabulation.table, judges, reference } : undefined;
  if (!isHuman) return { ...tabulation, labelled };

  const scoresOf = humanScores(current.labels);
  const weights = current.sample && samplingWeights(current.sample, current.labels);
  const builder = new VerdictTableBuilder();
  for (const row of held) {
    const scores = scoresOf.get(row.item);
    if (!scores || weights?.has(row.item) === false) continue;
    const { overall = 0 } = scores;
    const reference = (isMetric(row.metric) ? scores[row.metric] : undefined) ?? overall;
    const samplingWeight = current.sample?.design === "stratified" ? weights?.get(row.item) : undefined;
    const relabelled = { ...row, reference, faulty: overall < 1, samplingWeight };
    builder.add(relabelled);
    onRow?.(relabelled);
  }
  return { ...tabulation, labelled, table: builder.build() };
}
