import { join } from "node:path";
import { buildGrid, type Grid, type GridJudge } from "../../engine/grid.js";
import { leftOutCause } from "../../engine/plan-views.js";
import { readRun } from "../../engine/read-run.js";
import { ReplyLedger } from "../../engine/reply-ledger.js";
import { STORE_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { isPending, type StoredRun } from "../../engine/stored-run.js";
import type { Study } from "../../engine/study.js";
import { tabulate } from "../../engine/tabulate.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { canonicalJson } from "../../records/json.js";
import { majorityOf } from "../../records/labels/label.js";
import { latestSample } from "../../records/labels/label-log.js";
import { count } from "../../records/phrases.js";
import { FAILS_UNJUDGED, itemOf } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { ReplyCounts } from "../../report/run-facts.js";
import { readLabels } from "../../store/labels.js";
import { type Store, withStore } from "../../store/store.js";
import type { PassRateOptions } from "./options.js";
import { type Choice, pooledNotes, refuseProbes, type Setup, type VerdictSource, verdictsIn } from "./source.js";

export interface StoredSource extends VerdictSource {
  replies: ReplyCounts;
}

/** A judge of a run, under one rubric and condition. `place` is where the grid lists it. */
type RunSetup = Setup & Pick<VerdictSource, "grading" | "simulated"> & { place: number };

/** For each judge that is chosen, its first verdict on each plan of a run, and the run's labels. */
export function readRunFolder(folder: string, options: PassRateOptions, choose: Choice): Promise<StoredSource[]> {
  const { env } = surroundings(options);
  return withStore(join(folder, STORE_FILE), { readOnly: true }, async (store) => {
    const run = await readRun(store, env);
    if (!run) throw new InputError("no run has finished here", { place: folder, fix: "Run it again." });
    refuseProbes(
      run.plans.map(({ plan }) => plan.generator),
      folder,
    );
    const grid = buildGrid(run.loaded, env);
    const sources: StoredSource[] = [];
    for (const [setup] of choose(setupsOf(run.loaded.study, grid.judges))) {
      sources.push(await sourceOf(setup, { folder, store, run, grid }));
    }
    return sources;
  });
}

export function setupsOf({ judges: specs, conditions }: Study, judges: GridJudge[]): RunSetup[] {
  return judges.flatMap((judge, place) => {
    const { name, rubric, simulated, promptHash, scale } = judge;
    const spec = specs.find((own) => own.name === name) as JudgeSpec;
    const { reply } = spec.rubrics?.find((own) => own.name === rubric) ?? {};
    return conditions.map((condition) => {
      const grading = {
        judge: canonicalJson(identityOf(spec)),
        rubric: canonicalJson({ promptHash, reply, condition }),
        "pass mark": `${scale.passAt} on ${scale.name}`,
      };
      return { judge: name, rubric, condition, grading, simulated, place };
    });
  });
}

/** What makes a judge the one that it is: not what it is called, where it is served, how fast, or at what price. */
function identityOf(spec: JudgeSpec): unknown {
  const { name: _name, repeats: _repeats, size: _size, rubrics: _rubrics, settings, ...own } = spec;
  if (settings) {
    const { model, maxTokens, temperature, thinking, structuredOutput, extraBody } = settings;
    return { model, maxTokens, temperature, thinking, structuredOutput, extraBody };
  }
  // The files of a command do not show its arguments, which only its name holds.
  const command = spec.name.startsWith("exec:") ? spec.name : undefined;
  const identity = [judgeKindOf(spec).ownPrompt?.(spec) ?? own, command];
  // The pass mark is a part of its own.
  return JSON.parse(JSON.stringify(identity, (key, value) => (key === "passAt" ? undefined : value)));
}

async function sourceOf(
  { judge, rubric, condition, grading, simulated, place }: RunSetup,
  { folder, store, run, grid }: { folder: string; store: Store; run: StoredRun; grid: Grid },
): Promise<StoredSource> {
  const generators = run.plans.map(({ plan }) => plan.generator);
  const plans = run.plans.map(({ plan, answers }) => ({
    plan,
    answers: answers.filter((each) => each.judge === place && each.condition === condition && each.repeat === 0),
  }));

  const ledger = new ReplyLedger(Number.POSITIVE_INFINITY);
  const verdicts = verdictsIn((await tabulate({ ...run, plans }, grid, { store, ledger })).table);
  const missing = plans.filter(({ answers }) => answers.some(isPending));
  for (const { plan } of missing) verdicts.set(itemOf(plan), { record: plan.record, passed: null });
  const records = new Map(grid.records.map((record) => [record.id, record]));
  const unmade = plans.filter(({ plan }) =>
    FAILS_UNJUDGED.includes(leftOutCause(plan, records.get(plan.record) as TaskRecord, grid) ?? ""),
  );
  for (const { plan } of unmade) verdicts.set(itemOf(plan), { record: plan.record, passed: false, unmade: true });
  const failed =
    unmade.length > 0
      ? [
          `Counted as fails: ${count(unmade.length, "plan")} that the agent did not finish, left unreadable, or broke a world with.`,
        ]
      : [];

  const labelling = labelsOf(store);
  const unjudged = plans.length - verdicts.size;
  const leftOut = unjudged > 0 ? [`Not in the rate: ${count(unjudged, "plan")} that went to no judge.`] : [];
  const toDo = `${count(missing.length, "plan")} still to be judged. Run the command that made ${folder} again.`;
  return {
    judge,
    rubric,
    condition,
    grading,
    simulated: simulated || plans.some(({ plan }) => plan.simulated),
    verdicts,
    ...labelling,
    notes: [...pooledNotes(generators), ...failed, ...leftOut, ...labelling.notes],
    replies: ledger.replies(),
    pending: missing.length > 0 ? [toDo] : [],
  };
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
