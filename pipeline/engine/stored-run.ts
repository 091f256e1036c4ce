import type { Verdict } from "../judging/judge.js";
import type { Plan } from "../records/plan.js";
import type { Condition } from "../records/verdict.js";
import type { ModelUse, ReplyCounts } from "../report/run-facts.js";
import { checkStored, damagedStore } from "../store/failures.js";
import type { Snapshot, Store } from "../store/store.js";
import type { LoadedStudy, Study } from "./study.js";

/** One verdict that a plan is due. With neither `rows` nor `verdict`, it is pending. */
export interface StoredAnswer {
  /** The judge's place in the grid's list. */
  judge: number;
  condition: Condition;
  repeat: number;
  /** Where the store has the replies from which the verdict is read. */
  rows?: number[];
  /** Of a judge that gave no reply to read, such as a rule or a simulation. */
  verdict?: Verdict;
}

export interface AnsweredPlan {
  plan: Plan;
  answers: StoredAnswer[];
}

export interface RunTotals {
  /** By generator, how many plans are still to come. */
  missingPlans: [generator: string, plans: number][];
  /** The replies that the run rests on, as a later command finds them: none is new. */
  replies: ReplyCounts;
  models: ModelUse[];
}

/** A run as its store keeps it. Every figure and report is made from this and the replies that it points to. */
export interface StoredRun extends RunTotals {
  loaded: LoadedStudy;
  /** Recorded and generated alike, record by record. */
  plans: AnsweredPlan[];
}

export function saveRun(store: Store, { loaded: { study, records }, plans, ...totals }: StoredRun): void {
  const answers = plans.map((each) => each.answers);
  store.saveSnapshot({ study, records, plans: plans.map(({ plan }) => plan), answers, totals });
}

/** A snapshot has the plans that the study's generators made, too. They are no part of its inputs. */
export function inputsOf({ records, plans, ...snapshot }: Snapshot): LoadedStudy {
  const study = snapshot.study as Study;
  const makers = new Set(study.generators.map(({ name }) => name));
  return { study, records, plans: plans.filter(({ generator }) => !makers.has(generator)) };
}

/** Undefined for a snapshot of format 1. */
export function runIn(snapshot: Snapshot, place: string): StoredRun | undefined {
  if (!snapshot.answers) return undefined;
  const { answers, totals } = checkStored<{ answers: StoredAnswer[][]; totals: RunTotals }>("run", snapshot, place);
  if (answers.length !== snapshot.plans.length) throw damagedStore(place);
  const plans = snapshot.plans.map((plan, at) => ({ plan, answers: answers[at] as StoredAnswer[] }));
  return { ...totals, loaded: inputsOf(snapshot), plans };
}

export function isPending({ rows, verdict }: StoredAnswer): boolean {
  return rows === undefined && verdict === undefined;
}

export function isFinished({ missingPlans, plans }: StoredRun): boolean {
  return missingPlans.length === 0 && !plans.some(({ answers }) => answers.some(isPending));
}

/** The same run in another store, with the replies that it points to. */
export function copyRun(run: StoredRun, from: Store, to: Store): StoredRun {
  const copied = (answer: StoredAnswer): StoredAnswer => ({
    ...answer,
    rows: answer.rows?.map((row) => copyReply(row, from, to)),
  });
  return { ...run, plans: run.plans.map(({ plan, answers }) => ({ plan, answers: answers.map(copied) })) };
}

/** Gives the row of the copy. The newest reply to a question stands, so copying twice changes nothing. */
export function copyReply(row: number, from: Store, to: Store, key: string = from.keyAt(row)): number {
  const [reply, held] = [from.replyAt(row), to.findReply(key)];
  return held && held.receivedAt >= reply.receivedAt ? held.row : to.saveReply(key, reply);
}
