import { groupBy } from "../records/group-by.js";
import { compareText } from "../records/json.js";
import { DIFFICULTIES, itemOf, type Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { VerdictRow } from "../records/verdict.js";
import type { CaseSet } from "../report/cases/case-set.js";
import { gatherCases } from "../report/cases/gather.js";
import { type Truth, truthOf } from "../scoring/truth.js";
import type { Store } from "../store/store.js";
import { sampleCases } from "../table/case-sample.js";
import type { Coverage, PlanCount } from "../table/summary.js";
import { type VerdictTable, VerdictTableBuilder } from "../table/verdict-table.js";
import type { Grid, GridJudge } from "./grid.js";
import { leftOutCause } from "./plan-views.js";
import type { ReplyLedger } from "./reply-ledger.js";
import type { AnsweredPlan, StoredRun } from "./stored-run.js";
import { breathe } from "./tasks.js";
import { rowsOf } from "./verdict-rows.js";

/** A run's verdict table, with what it was made from and what it lacks. */
export interface Tabulation {
  run: StoredRun;
  grid: Grid;
  table: VerdictTable;
  coverage: Coverage;
  plans: Plan[];
  /** The names of the generators and judges that still owe a reply. */
  owing: { generators: Set<string>; judges: Set<string> };
}

export interface TabulateOptions {
  store: Pick<Store, "replyAt">;
  onRow?(row: VerdictRow): void;
  /** Is told of each reply that is read. */
  ledger?: ReplyLedger;
}

/** Reads the replies that a run points to into its verdict table. It makes no prompt and no call. */
export async function tabulate(
  run: StoredRun,
  grid: Grid,
  { store, onRow, ledger }: TabulateOptions,
): Promise<Tabulation> {
  const builder = new VerdictTableBuilder();
  const records = new Map(grid.records.map((record) => [record.id, record]));
  const fates: PlanFate[] = [];
  const pending = { plans: run.missingPlans.reduce((sum, [, plans]) => sum + plans, 0), verdicts: 0 };
  const owing = { generators: new Set(run.missingPlans.map(([name]) => name)), judges: new Set<string>() };

  function addVerdicts({ plan, answers }: AnsweredPlan, record: TaskRecord): void {
    const truths = new Map<boolean, Truth | undefined>();
    for (const answer of answers) {
      const judge = grid.judges[answer.judge] as GridJudge;
      const replies = answer.rows?.map((row) => store.replyAt(row));
      for (const reply of replies ?? []) ledger?.note(reply, { role: "judge", name: judge.name, record: record.id });
      const verdict = replies ? judge.read?.(replies) : answer.verdict;
      if (!verdict) {
        pending.verdicts++;
        owing.judges.add(judge.name);
        continue;
      }
      const { values } = judge;
      const truth = truths.get(values) ?? truthOf(plan, record, { reference: grid.reference, values });
      truths.set(values, truth);
      for (const row of rowsOf(verdict, { plan, record, truth, judge, input: answer })) {
        builder.add(row);
        onRow?.(row);
      }
    }
  }

  for (const answered of run.plans) {
    await breathe();
    const { plan } = answered;
    const record = records.get(plan.record) as TaskRecord;
    const leftOut = leftOutCause(plan, record, grid);
    fates.push({ plan, leftOut });
    if (!leftOut) addVerdicts(answered, record);
  }

  const needsPartners = grid.conditions.includes("corrupted-gt");
  const coverage: Coverage = {
    reference: grid.reference,
    records: grid.records.length,
    plans: countPlans(fates),
    withoutPartner: needsPartners ? grid.records.filter(({ id }) => !grid.partners.has(id)).length : 0,
    pending,
    ...(grid.judgeSizes.length > 0 && { judgeSizes: grid.judgeSizes }),
  };
  return { run, grid, table: builder.build(), coverage, plans: fates.map(({ plan }) => plan), owing };
}

export interface PlanFate {
  plan: Plan;
  /** Why it went to no judge. */
  leftOut: string | undefined;
}

/** A row for each generator and difficulty, in a fixed order. */
export function countPlans(fates: PlanFate[]): PlanCount[] {
  const byGenerator = [...groupBy(fates, ({ plan }) => plan.generator)].sort(([a], [b]) => compareText(a, b));
  return byGenerator.flatMap(([generator, own]) =>
    DIFFICULTIES.flatMap((difficulty) => {
      const cell = own.filter(({ plan }) => plan.difficulty === difficulty);
      if (cell.length === 0) return [];
      const causes = cell.flatMap(({ leftOut }) => leftOut ?? []).sort(compareText);
      const leftOut = [...groupBy(causes, (cause) => cause)].map(([cause, { length }]) => [cause, length]);
      return {
        generator,
        difficulty,
        simulated: cell.some(({ plan }) => plan.simulated),
        scored: cell.length - causes.length,
        leftOut: Object.fromEntries(leftOut),
      };
    }),
  );
}

/** The cases of a run. The table keeps no reasons, so the replies on the chosen plans are read a second time. */
export function casesOf(
  { table, run, grid }: Tabulation,
  store: Store,
  choice: { judge?: string; first: ReadonlySet<string> },
): Promise<CaseSet> {
  const sample = sampleCases(table, { seed: run.loaded.study.seed, ...choice });
  const items = new Set(sample.items.map(({ item }) => item));
  const chosen = run.plans.filter(({ plan }) => items.has(itemOf(plan)));
  return gatherCases(sample, {
    eachRow: (onRow) => tabulate({ ...run, plans: chosen }, grid, { store, onRow }),
    records: grid.records,
    plans: chosen.map(({ plan }) => plan),
  });
}
