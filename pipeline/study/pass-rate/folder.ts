import { join } from "node:path";
import type { Judged } from "../../analysis/pass-rate/evidence.js";
import { passes } from "../../analysis/select.js";
import type { Verdict } from "../../judging/judge.js";
import type { Ask } from "../../models/ask.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { majorityOf } from "../../records/labels/label.js";
import { latestSample } from "../../records/labels/label-log.js";
import { count } from "../../records/phrases.js";
import { itemOf, type Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { type Scale, toUnit } from "../../records/scale.js";
import type { Condition } from "../../records/verdict.js";
import type { ReplyCounts } from "../../report/run-facts.js";
import { truthOf } from "../../scoring/truth.js";
import { readLabels } from "../../store/labels.js";
import type { Store } from "../../store/store.js";
import { buildGrid, type Grid, type GridJudge } from "../grid.js";
import { showingsOf } from "../hearings.js";
import { ReplyLedger } from "../reply-ledger.js";
import { STORE_FILE } from "../run-folder.js";
import { withStandIn } from "../run-labels.js";
import { surroundings, withSession } from "../session.js";
import type { Study } from "../study.js";
import { breathe } from "../tasks.js";
import type { PassRateOptions } from "./options.js";
import { chooseSetup, pooledNotes, refuseProbes, type VerdictSource } from "./source.js";

export interface StoredSource extends VerdictSource {
  replies: ReplyCounts;
  pending: string[];
}

/** The verdicts and labels of a run. They come from its store, since its verdict table holds only plans with a reference. */
export function readRunFolder(folder: string, options: PassRateOptions): Promise<StoredSource> {
  const { env } = surroundings(options);
  const reading = {
    path: join(folder, STORE_FILE),
    readOnly: true,
    store: options.store,
    onWarning: options.onWarning,
  };
  return withSession(reading, async ({ store, asker, startedAt }) => {
    const snapshot = store.readSnapshot();
    if (!snapshot) throw new InputError("no run has finished here", { place: folder, fix: "Run it again." });
    const study = snapshot.study as Study;
    refuseProbes(
      snapshot.plans.map(({ generator }) => generator),
      folder,
    );
    // The snapshot has the plans that its generators made, so they are read as recorded ones.
    const grid = withStandIn(buildGrid({ ...snapshot, study: { ...study, generators: [] } }, env));
    const setups = grid.judges.flatMap((own) =>
      grid.conditions.map((condition) => ({ judge: own.name, rubric: own.rubric, condition, own })),
    );
    const [{ own: judge, condition }] = chooseSetup(setups, options);
    const ledger = new ReplyLedger(startedAt);
    const heard = await hearAll(grid, snapshot.plans, { judge, condition, replay: ledger.watching(asker.replay) });
    const labelling = labelsOf(store);
    const unjudged =
      heard.unjudged > 0 ? [`Not in the rate: ${count(heard.unjudged, "plan")} that went to no judge.`] : [];
    const missing = `${count(heard.missing, "plan")} still to be judged. Run the command that made ${folder} again.`;
    return {
      judge: judge.name,
      simulated: judge.simulated || snapshot.plans.some(({ simulated }) => simulated),
      verdicts: heard.verdicts,
      ...labelling,
      notes: [...pooledNotes(snapshot.plans.map(({ generator }) => generator)), ...unjudged, ...labelling.notes],
      replies: ledger.replies(),
      pending: heard.missing > 0 ? [missing] : [],
    };
  });
}

async function hearAll(
  grid: Grid,
  plans: Plan[],
  { judge, condition, replay }: { judge: GridJudge; condition: Condition; replay: Ask },
): Promise<{ verdicts: Map<string, Judged>; missing: number; unjudged: number }> {
  const heard = { verdicts: new Map<string, Judged>(), missing: 0, unjudged: 0 };
  const byRecord = groupBy(plans, ({ record }) => record);
  const hear = async (plan: Plan, record: TaskRecord): Promise<void> => {
    const [showing] = showingsOf(plan, record, { ...grid, conditions: [condition] });
    const truth = judge.simulated
      ? truthOf(plan, record, { reference: grid.reference, values: judge.values })
      : undefined;
    if (!showing || (judge.simulated && !truth)) {
      heard.unjudged++;
      return;
    }
    const verdict = await judge.hear({
      ...showing,
      repeat: 0,
      ask: replay,
      answerKey: truth && { plan, record, truth },
    });
    if (!verdict) heard.missing++;
    heard.verdicts.set(itemOf(plan), { record: record.id, passed: isPassed(verdict, judge.scale) });
  };
  for (const record of grid.records) {
    await breathe();
    for (const plan of byRecord.get(record.id) ?? []) await hear(plan, record);
  }
  return heard;
}

function isPassed(verdict: Verdict | undefined, scale: Scale): boolean | null {
  return verdict?.status === "ok" ? verdict.scores.every(({ score }) => passes(scale, toUnit(scale, score))) : null;
}

function labelsOf(store: Store): Pick<VerdictSource, "labels" | "strata" | "notes"> {
  const { labels, stale } = readLabels(store);
  const words = { pass: true, fail: false, tied: null, unsure: null };
  return {
    labels: new Map([...groupBy(labels, ({ item }) => item)].map(([item, own]) => [item, words[majorityOf(own)]])),
    strata: latestSample(store.readLabelLog())?.strata,
    notes: stale > 0 ? [`Left out: ${count(stale, "label")} of plans that have since changed or gone.`] : [],
  };
}
