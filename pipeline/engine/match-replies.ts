import type { Answer } from "../judging/judge.js";
import type { Ask } from "../models/ask.js";
import { isUnfinished } from "../models/known-replies.js";
import { canonicalJson } from "../records/json.js";
import { itemOf, type Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { SavedReply } from "../records/reply.js";
import { simulatedTruthOf } from "../scoring/truth.js";
import type { Store } from "../store/store.js";
import { buildGrid, type Grid, type GridJudge } from "./grid.js";
import { eachRepeat, planViewsOf } from "./plan-views.js";
import { ReplyLedger } from "./reply-ledger.js";
import type { AnsweredPlan, StoredAnswer, StoredRun } from "./stored-run.js";
import type { LoadedStudy } from "./study.js";
import { breathe } from "./tasks.js";

/** One verdict that is due, by the things that it is about. */
export interface DueVerdict extends Pick<StoredAnswer, "condition" | "repeat"> {
  plan: Plan;
  record: TaskRecord;
  /** Whose ground truth is shown under `corrupted-gt`. */
  partner?: TaskRecord;
  judge: GridJudge;
}

/** The replies with which an earlier run answered the same verdict, if it did. */
export type EarlierAnswer = (due: DueVerdict) => Promise<SavedReply[] | undefined>;

export interface MatchOptions {
  /** Gives stored replies, and makes no call. */
  replay: Ask;
  /** Asked where the store has no reply to today's request. */
  earlier?: EarlierAnswer;
  ledger?: ReplyLedger;
  /** Told, before each record, how many have been matched. */
  onRecord?(done: number): void;
}

/** Asks a run's questions again, of the store alone and in a fixed order, and notes which reply answers which. */
export async function matchReplies(loaded: LoadedStudy, grid: Grid, options: MatchOptions): Promise<StoredRun> {
  const { ledger = new ReplyLedger(Date.now()), earlier, onRecord } = options;
  const ask = ledger.watching(options.replay);
  const plans: AnsweredPlan[] = [];
  const missingPlans = new Map<string, number>();

  async function earlierAnswer(due: DueVerdict): Promise<Answer | undefined> {
    const { name, rubric, promptHash } = due.judge;
    const replies = await earlier?.(due);
    const draw = { role: "judge", name, rubric: promptHash && rubric, record: due.record.id } as const;
    for (const reply of replies ?? []) ledger.note(reply, draw);
    return replies;
  }

  async function answersOn(plan: Plan, record: TaskRecord): Promise<StoredAnswer[]> {
    const views = planViewsOf(plan, record, grid);
    const partner = grid.partners.get(record.id);
    const answers: StoredAnswer[] = [];
    for (const [place, judge] of views.length > 0 ? grid.judges.entries() : []) {
      const truth =
        judge.simulated && simulatedTruthOf(plan, record, { reference: grid.reference, values: judge.values });
      const answerKey = truth ? { plan, record, truth } : undefined;
      for (const input of eachRepeat(views, judge.repeats)) {
        const { condition, repeat } = input;
        const answer =
          (await judge.assess({ ...input, ask, answerKey })) ??
          (await earlierAnswer({ plan, record, partner, judge, condition, repeat }));
        answers.push(
          Array.isArray(answer)
            ? { judge: place, condition, repeat, rows: answer.map(({ row }) => row as number) }
            : { judge: place, condition, repeat, verdict: answer },
        );
      }
    }
    return answers;
  }

  for (const [done, record] of grid.records.entries()) {
    onRecord?.(done);
    await breathe();
    for (const generator of grid.generators) {
      for (const slot of generator.slots(record)) {
        const plan = await generator.generate(record, slot, ask);
        if (plan) plans.push({ plan, answers: await answersOn(plan, record) });
        else missingPlans.set(generator.name, (missingPlans.get(generator.name) ?? 0) + 1);
      }
    }
  }
  return { loaded, plans, missingPlans: [...missingPlans], replies: ledger.allReplies(), models: ledger.models() };
}

/**
 * A stored run's answers, for verdicts of the same judge, prompt, plan and record. With these, a report is rebuilt even
 * after a release has changed how requests are written.
 */
export function answersOf(
  read: () => Promise<StoredRun | undefined>,
  store: Store,
  env: NodeJS.ProcessEnv,
): EarlierAnswer {
  let answers: Promise<EarlierAnswer | undefined> | undefined;
  return async (due) => {
    answers ??= read().then((run) => run && answersIn(run, store, env));
    return (await answers)?.(due);
  };
}

function answersIn(run: StoredRun, store: Store, env: NodeJS.ProcessEnv): EarlierAnswer {
  const grid = buildGrid(run.loaded, env);
  const plans = new Map(run.plans.map((each) => [itemOf(each.plan), each]));
  const records = new Map(run.loaded.records.map((record) => [record.id, record]));
  const isSame = (a: object | undefined, b: object | undefined): boolean =>
    canonicalJson({ value: a }) === canonicalJson({ value: b });
  // A judge that has been called since may have answered some of today's requests, and the two must not be mixed.
  const judges = grid.judges.map(({ name, promptHash, rubric, endpoint }) =>
    endpoint && !isUnfinished(store, { draw: { role: "judge", name }, endpoint })
      ? JSON.stringify([name, rubric, promptHash, endpoint.identity])
      : undefined,
  );
  return async ({ plan, record, partner, judge, condition, repeat }) => {
    const place = judges.indexOf(
      JSON.stringify([judge.name, judge.rubric, judge.promptHash, judge.endpoint?.identity]),
    );
    const stored = plans.get(itemOf(plan));
    const rows = stored?.answers.find(
      (answer) => answer.judge === place && answer.condition === condition && answer.repeat === repeat,
    )?.rows;
    if (!rows || !isSame(stored?.plan, plan) || !isSame(records.get(record.id), record)) return undefined;
    if (condition === "corrupted-gt" && !isSame(grid.partners.get(record.id), partner)) return undefined;
    return rows.map((row) => store.replyAt(row));
  };
}
