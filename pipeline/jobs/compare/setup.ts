import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildGrid, chooseRecords } from "../../engine/grid.js";
import { DEFAULT_CONDITION } from "../../engine/job-options.js";
import { defaultFolder, STORE_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../../engine/study.js";
import type { StudyFile } from "../../engine/study-file.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { InputError } from "../../records/errors.js";
import { count, list } from "../../records/phrases.js";
import type { TaskRecord } from "../../records/record.js";
import { ProbePool } from "../audit/probe-pool.js";
import { loadStudy } from "../grid/load-study.js";
import { pickCondition, pickEntrants, requireRivals } from "./analysis/contenders.js";
import { History, recordHash, recordHashes, rubricHashes, shortHash, type Tryout } from "./history.js";
import { entrantsOf, heldToOneTruth, judgesOf } from "./judges.js";
import type { CompareOptions } from "./options.js";
import { comparisonPlans, DEFAULT_RECORDS } from "./probes.js";

/** A comparison that is ready to run. */
export interface Setup {
  loaded: LoadedStudy;
  out: string;
  store?: string;
  history: History;
  tryout: Tryout;
  notes: string[];
}

/** Far from any seed that a person would type, so that a confirmation meets no audit's records either. */
const SEED_STRIDE = 1_000_003;

export async function setUpOnProbes(options: CompareOptions): Promise<Setup> {
  const { data, seed = DEFAULT_SEED, limit = DEFAULT_RECORDS, condition = DEFAULT_CONDITION, store } = options;
  const { out = defaultFolder("compare") } = options;
  const asked = judgesOf(options, condition);
  requireRivals(entrantsOf(asked));
  const { judges, values, notes } = heldToOneTruth(asked);
  const study: Study = { name: "compare", seed, generators: [], judges, conditions: [condition], reference: "graph" };

  const history = await historyAt(out, store);
  const confirms = options.confirm ? confirmationKey({ ...study, limit }, data) : undefined;
  const past = confirms === undefined ? undefined : history.before(confirms);
  const poolSeed = past && !data?.length ? seed + SEED_STRIDE * (past.confirmations + 1) : seed;
  const pool = await ProbePool.open({
    assumeCorrect: options.assumeCorrect,
    skipInvalid: options.skipInvalid,
    data,
    count: limit,
    seed: poolSeed,
    values,
    ...surroundings(options),
  });
  const records = unused(pool.records, past?.used).slice(0, limit);
  const plans = comparisonPlans(records, pool, { seed });

  const unmade = pool.probes.map(({ name }) => name).filter((name) => !plans.some((plan) => plan.generator === name));
  if (unmade.length > 0) notes.push(`Not tested on these records: ${list(unmade)}.`);
  if (!values) notes.push("No contender checks argument values, so no plan has a wrong one.");
  notes.push(...pool.intake.notes);
  const tryout = { records: recordHashes(records), rubrics: rubricHashes(asked), confirms };
  return { loaded: { study, records, plans }, out, store, history, tryout, notes };
}

export async function setUpOnStudy(source: string | StudyFile, options: CompareOptions): Promise<Setup> {
  const whole = await loadStudy(source, { ...options, ...surroundings(options) });
  const asked = pickJudges(whole.study.judges, options);
  const { judges, notes } = heldToOneTruth(asked);
  const conditions = [pickCondition(whole.study.conditions, options.condition)];
  const study = { ...whole.study, judges, conditions };

  const { out = defaultFolder(`${study.name}-compare`), store = storeOfRun(study) } = options;
  const history = await historyAt(out, store);
  const confirms = options.confirm ? confirmationKey(study, recordHashes(whole.records)) : undefined;
  const used = confirms === undefined ? undefined : history.before(confirms).used;
  const inPlay = buildGrid({ ...whole, study: { ...study, limit: undefined } }, surroundings(options).env).records;
  const records = chooseRecords(unused(inPlay, used), study);
  const tryout = { records: recordHashes(records), rubrics: rubricHashes(asked), confirms };
  return {
    loaded: used ? narrowed({ ...whole, study }, records) : { ...whole, study },
    out,
    store,
    history,
    tryout,
    notes,
  };
}

function pickJudges(all: JudgeSpec[], options: CompareOptions): JudgeSpec[] {
  const picked = pickEntrants(entrantsOf(all), options);
  requireRivals(picked);
  return all.flatMap((spec): JudgeSpec[] => {
    const names = picked.filter(({ judge }) => judge === spec.name).map(({ rubric }) => rubric);
    if (names.length === 0) return [];
    return [spec.rubrics ? { ...spec, rubrics: spec.rubrics.filter(({ name }) => names.includes(name)) } : spec];
  });
}

function narrowed({ study, plans }: LoadedStudy, records: TaskRecord[]): LoadedStudy {
  const ids = new Set(records.map(({ id }) => id));
  return { study, records, plans: plans.filter((plan) => ids.has(plan.record)) };
}

/** What `run` has paid for is not paid for again. */
function storeOfRun({ name }: Study): string | undefined {
  const path = join(defaultFolder(name), STORE_FILE);
  return existsSync(path) ? path : undefined;
}

function historyAt(out: string, store: string | undefined): Promise<History> {
  return History.read([...(store === undefined ? [] : [store]), join(out, STORE_FILE)]);
}

/** Leaves out the measure and the pace of the calls, so that changing those draws nothing new. */
function confirmationKey({ judges, conditions, seed, limit }: Study, data: string[] | undefined): string {
  return shortHash([judges.map(({ name }) => name).sort(), rubricHashes(judges), conditions, seed, limit, data]);
}

function unused(records: TaskRecord[], used: Set<string> | undefined): TaskRecord[] {
  const fresh = used ? records.filter((record) => !used.has(recordHash(record))) : records;
  if (fresh.length > 0 || !used) return fresh;
  throw new InputError(`this store has used all ${count(records.length, "record")} already`, {
    place: "--confirm",
    fix: "Add new records. Next time, keep some back with --limit.",
  });
}
