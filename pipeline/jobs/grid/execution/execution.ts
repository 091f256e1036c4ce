import type { Plan } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { rounded } from "../../../table/summarize.js";
import type { Summary } from "../../../table/summary.js";
import { type BrokenWorlds, brokenWorlds } from "./broken-worlds.js";
import { type Disagreement, disagreementOf } from "./disagreement.js";
import { type OutcomeRow, outcomeRows } from "./outcomes.js";
import { recordedPassK } from "./pass-k.js";
import { inFixedOrder } from "./rates.js";
import { rulingOn } from "./rulings.js";

export interface ExecutionSummary {
  generators: OutcomeRow[];
  broken: BrokenWorlds;
  /** Absent when no plan is scored by all three references. */
  references?: Disagreement;
}

interface Data {
  records: TaskRecord[];
  plans: Plan[];
}

/** The parts of a summary that come from how the plans fared, with no judge involved. */
export function planFigures(data: Data, seed: number): Pick<Summary, "execution" | "recordedPassK"> {
  const passK = recordedPassK(data.plans);
  return rounded({
    ...(data.plans.some(({ execution }) => execution) && { execution: summarizeExecution(data, seed) }),
    ...(passK.length > 0 && { recordedPassK: passK }),
  });
}

function summarizeExecution(data: Data, seed: number): ExecutionSummary {
  const plans = inFixedOrder(data.plans);
  const records = new Map(data.records.map((record) => [record.id, record]));
  const recordOf = (plan: Plan): TaskRecord => records.get(plan.record) as TaskRecord;
  const rulings = plans.flatMap((plan) => rulingOn(plan, recordOf(plan)) ?? []);
  return {
    generators: outcomeRows(plans, recordOf),
    broken: brokenWorlds(plans),
    references: disagreementOf(rulings, seed),
  };
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** Present when any plan was executed in its world. */
    execution?: ExecutionSummary;
  }
}
