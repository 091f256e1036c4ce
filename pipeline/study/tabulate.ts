import type { Coverage } from "../analysis/summary.js";
import { type VerdictTable, VerdictTableBuilder } from "../analysis/verdict-table.js";
import type { Ask } from "../models/ask.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { VerdictRow } from "../records/verdict.js";
import { type Truth, truthOf } from "../scoring/truth.js";
import type { Grid } from "./grid.js";
import { eachRepeat, leftOutCause, showingsOf } from "./hearings.js";
import { countPlans, type PlanFate } from "./plan-counts.js";
import { breathe } from "./tasks.js";
import { rowsOf } from "./verdict-rows.js";

export interface Tabulation {
  table: VerdictTable;
  coverage: Coverage;
  plans: Plan[];
  /** The names of the generators and judges that still owe a reply. */
  owing: { generators: Set<string>; judges: Set<string> };
}

export interface TabulateOptions {
  /** Gives stored replies, and makes no call. */
  replay: Ask;
  onRow?(row: VerdictRow): void;
  /** Told, before each record, how many have been read. */
  onRecord?(done: number): void;
}

/** The second pass of a run: reads stored replies into plans and verdicts, always in the same order. */
export async function tabulate(grid: Grid, { replay, onRow, onRecord }: TabulateOptions): Promise<Tabulation> {
  const builder = new VerdictTableBuilder();
  const fates: PlanFate[] = [];
  const pending = { plans: 0, verdicts: 0 };
  const owing = { generators: new Set<string>(), judges: new Set<string>() };

  async function addVerdicts(plan: Plan, record: TaskRecord): Promise<void> {
    const showings = showingsOf(plan, record, grid);
    if (showings.length === 0) return;
    const truths = new Map<boolean, Truth | undefined>();
    for (const judge of grid.judges) {
      const { values } = judge;
      const truth = truths.get(values) ?? truthOf(plan, record, { reference: grid.reference, values });
      if (!truth) throw new Error("A plan without a reference reached a judge");
      truths.set(values, truth);
      const answerKey = judge.simulated ? { plan, record, truth } : undefined;
      for (const hearing of eachRepeat(showings, judge.repeats)) {
        const verdict = await judge.hear({ ...hearing, ask: replay, answerKey });
        if (!verdict) {
          pending.verdicts++;
          owing.judges.add(judge.name);
          continue;
        }
        for (const row of rowsOf(verdict, { plan, record, truth, judge, hearing })) {
          builder.add(row);
          onRow?.(row);
        }
      }
    }
  }

  for (const [done, record] of grid.records.entries()) {
    onRecord?.(done);
    await breathe();
    for (const generator of grid.generators) {
      for (const slot of generator.slots(record)) {
        const plan = await generator.generate(record, slot, replay);
        if (!plan) {
          pending.plans++;
          owing.generators.add(generator.name);
          continue;
        }
        fates.push({ plan, leftOut: leftOutCause(plan, record, grid) });
        await addVerdicts(plan, record);
      }
    }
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
  return { table: builder.build(), coverage, plans: fates.map(({ plan }) => plan), owing };
}
