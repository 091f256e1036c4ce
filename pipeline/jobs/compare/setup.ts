import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildGrid, chooseRecords } from "../../engine/grid.js";
import { DEFAULT_CONDITION, MODEL_OPTIONS, refuseOptions } from "../../engine/job-options.js";
import { defaultFolder, STORE_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../../engine/study.js";
import type { StudyFile } from "../../engine/study-file.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import type { Probe } from "../../probes/probe.js";
import { InputError } from "../../records/errors.js";
import { count, list } from "../../records/phrases.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import { ProbePool } from "../audit/probe-pool.js";
import { loadStudy } from "../grid/load-study.js";
import { pickByName, pickCondition, requireRivals } from "./contenders.js";
import { History, type HistoryEntry, recordHash, recordHashes, rubricHashes, shortHash } from "./history.js";
import { judgesOf, judgesWithRubrics, withSameValueCheck } from "./judges.js";
import type { CompareOptions } from "./options.js";
import type { CompareResult } from "./result.js";

/** What the result says of how a comparison was set up. */
export type SetupFacts = Pick<CompareResult, "rubricsTried" | "confirmation" | "notes">;

/** A comparison that is ready to run. */
export interface CompareSetup {
  loaded: LoadedStudy;
  out: string;
  store?: string;
  history: History;
  /** What to add to the history once the comparison has run. */
  entry: HistoryEntry;
  facts: SetupFacts;
}

/** Verdicts on one record tend to err together, so calls go further on more records than on more probes of each. */
export const DEFAULT_RECORDS = 800;
const MOST_TURNS = 3;
const NOT_FOR_STUDIES = ["data", "scale", "passAt", ...MODEL_OPTIONS] as const;

/** A confirmation synthesizes its records from a seed this much higher, which no audit is likely to have used. */
const SEED_STRIDE = 1_000_003;

/** Reads everything that a comparison needs, before any call or write. */
export function setUpComparison(options: CompareOptions): Promise<CompareSetup> {
  if (options.source === undefined) return setUpOnProbes(options);
  refuseOptions(options, NOT_FOR_STUDIES, "a study names its own records and judges");
  return setUpOnStudy(options.source, options);
}

async function setUpOnProbes(options: CompareOptions): Promise<CompareSetup> {
  const { data, seed = DEFAULT_SEED, limit = DEFAULT_RECORDS, condition = DEFAULT_CONDITION, store } = options;
  const { out = defaultFolder("compare") } = options;
  const asked = judgesOf(options, condition);
  requireRivals(judgesWithRubrics(asked));
  const { judges, values, notes } = withSameValueCheck(asked);
  const study: Study = { name: "compare", seed, generators: [], judges, conditions: [condition], reference: "graph" };

  const history = await historyAt(out, store);
  const confirms = options.confirm ? confirmationKey({ ...study, limit }, data) : undefined;
  const past = confirms === undefined ? undefined : history.before(confirms);
  const poolSeed = past && !data?.length ? seed + SEED_STRIDE * (past.confirmations + 1) : seed;
  const { assumeCorrect, skipInvalid } = options;
  const { warn } = surroundings(options);
  const pool = await ProbePool.open({ data, assumeCorrect, skipInvalid, count: limit, seed: poolSeed, values, warn });
  const records = unused(pool.records, past?.used).slice(0, limit);
  const plans = comparisonPlans(records, pool, { seed });

  const unmade = pool.probes.map(({ name }) => name).filter((name) => !plans.some((plan) => plan.generator === name));
  if (unmade.length > 0) notes.push(`Not tested on these records: ${list(unmade)}.`);
  if (!values) notes.push("No contender checks argument values, so no plan has a wrong one.");
  notes.push(...pool.intake.notes);
  const entry = { records: recordHashes(records), rubrics: rubricHashes(asked), confirms };
  return { loaded: { study, records, plans }, out, store, history, entry, facts: factsOf(history, entry, notes) };
}

async function setUpOnStudy(source: string | StudyFile, options: CompareOptions): Promise<CompareSetup> {
  const whole = await loadStudy(source, { ...options, ...surroundings(options) });
  const asked = pickJudges(whole.study.judges, options);
  const { judges, notes } = withSameValueCheck(asked);
  const conditions = [pickCondition(whole.study.conditions, options.condition)];
  const study = { ...whole.study, judges, conditions };

  const { out = defaultFolder(`${study.name}-compare`), store = storeOfRun(study) } = options;
  const history = await historyAt(out, store);
  const confirms = options.confirm ? confirmationKey(study, recordHashes(whole.records)) : undefined;
  const used = confirms === undefined ? undefined : history.before(confirms).used;
  const inPlay = buildGrid({ ...whole, study: { ...study, limit: undefined } }, surroundings(options).env).records;
  const records = chooseRecords(unused(inPlay, used), study);
  const entry = { records: recordHashes(records), rubrics: rubricHashes(asked), confirms };
  const loaded = used ? narrowed({ ...whole, study }, records) : { ...whole, study };
  return { loaded, out, store, history, entry, facts: factsOf(history, entry, notes) };
}

function factsOf(history: History, entry: HistoryEntry, notes: string[]): SetupFacts {
  const rubricsTried = history.rubricsTried(entry);
  const overfitting = `${rubricsTried} rubrics have now been tried on these records, and the best of many may just overfit them. Add --confirm to repeat the comparison on records never used before.`;
  const confirmation = entry.confirms !== undefined;
  return { rubricsTried, confirmation, notes: rubricsTried > entry.rubrics.length ? [...notes, overfitting] : notes };
}

function pickJudges(all: JudgeSpec[], options: CompareOptions): JudgeSpec[] {
  const picked = pickByName(judgesWithRubrics(all), options);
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

/** The store that `voirdire run` made for this study, so that its replies are not paid for again. */
function storeOfRun({ name }: Study): string | undefined {
  const path = join(defaultFolder(name), STORE_FILE);
  return existsSync(path) ? path : undefined;
}

function historyAt(out: string, store: string | undefined): Promise<History> {
  return History.read([...(store === undefined ? [] : [store]), join(out, STORE_FILE)]);
}

/** What tells one confirmation from another. The measure is no part of it, so changing that draws no new records. */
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

/**
 * At each turn a record gets a fault and a harmless edit: those that fit it and have been used least, so that a rare
 * probe is made wherever it can be. Fewer records than the default take further turns, to make up as many plans. The
 * first turn of a record does not depend on those that follow, so a larger comparison reuses its replies.
 */
export function comparisonPlans(
  records: TaskRecord[],
  pool: Pick<ProbePool, "probes" | "planOf">,
  { seed }: { seed: number },
): Plan[] {
  const uses = new Map<Probe, number>();
  const usesOf = (probe: Probe): number => uses.get(probe) ?? 0;
  const leastUsed = (record: TaskRecord, untried: Set<Probe>, harmless: boolean): Plan[] => {
    const probes = [...untried].filter(({ kind }) => (kind === "harmless") === harmless);
    for (const probe of probes.sort((a, b) => usesOf(a) - usesOf(b))) {
      untried.delete(probe);
      const plan = pool.planOf(probe, record);
      if (!plan) continue;
      uses.set(probe, usesOf(probe) + 1);
      return [plan];
    }
    return [];
  };
  const queue = records.map((record) => ({
    record,
    untried: new Set(shuffled(pool.probes, seededRandom(seed, "comparison", record.id))),
  }));
  return Array.from({ length: MOST_TURNS }, () => queue)
    .flat()
    .slice(0, Math.max(records.length, DEFAULT_RECORDS))
    .flatMap(({ record, untried }) => [...leastUsed(record, untried, false), ...leastUsed(record, untried, true)]);
}
