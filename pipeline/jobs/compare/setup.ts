import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildGrid, chooseRecords } from "../../engine/grid.js";
import { DEFAULT_CONDITION, MODEL_OPTIONS, refuseOptions } from "../../engine/job-options.js";
import { defaultFolder, STORE_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../../engine/study.js";
import type { StudyFile } from "../../engine/study-file.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { UNEDITED } from "../../probes/harmless.js";
import type { Probe } from "../../probes/probe.js";
import { GROUP_EVIDENCE } from "../../probes/probe.js";
import { fitNotes, probeFitsOf } from "../../probes/probe-fits.js";
import { InputError } from "../../records/errors.js";
import { count, list } from "../../records/phrases.js";
import type { TaskRecord } from "../../records/record.js";
import type { Condition } from "../../records/verdict.js";
import { dataOf, hasUnchecked, openPool } from "../audit/pool.js";
import { evidenceShownTo, type Scope, scopeOf, scopeText } from "../audit/scope.js";
import { WRITER_OPTIONS } from "../audit/written/options.js";
import { type TwinWriter, twinWriterOf } from "../audit/written/writer.js";
import { loadStudy } from "../grid/load-study.js";
import { DEFAULT_CONVERSATIONS, DEFAULT_RECORDS, editedCases, synthesizedCases } from "./cases.js";
import { pickByName, pickCondition, requireRivals } from "./contenders.js";
import { checkMeasureForUnchecked } from "./contest.js";
import { History, type HistoryEntry, recordHash, recordHashes, rubricHashes, shortHash } from "./history.js";
import { judgesOf, judgesWithRubrics, promptNameOf, withSameValueCheck } from "./judges.js";
import type { CompareOptions } from "./options.js";
import { holdsPairs, loadPairs } from "./pair-setup.js";
import type { CompareResult } from "./result.js";

/** What the result says of how a comparison was set up. */
export type SetupFacts = Pick<CompareResult, "scope" | "rubricsTried" | "confirmation" | "notes" | "written">;

/** A comparison that is ready to run. */
export interface CompareSetup {
  loaded: LoadedStudy;
  out: string;
  store?: string;
  history: History;
  /** What to add to the history once the comparison has run. */
  entry: HistoryEntry;
  facts: SetupFacts;
  writer?: TwinWriter;
}

const NOT_FOR_STUDIES = ["data", "tools", "probes", ...WRITER_OPTIONS, "scale", "passAt", ...MODEL_OPTIONS] as const;

/** A confirmation synthesizes its records from a seed this much higher, which no audit is likely to have used. */
const SEED_STRIDE = 1_000_003;

/** Reads everything that a comparison needs, before any call or write. It is done again once a writer has made new twins. */
export function setUpComparison(options: CompareOptions, usedWriter?: TwinWriter): Promise<CompareSetup> {
  if (options.source === undefined) return setUpOnProbes(options, usedWriter);
  refuseOptions(options, NOT_FOR_STUDIES, "a study names its own records and judges");
  return setUpOnStudy(options.source, options);
}

async function setUpOnProbes(options: CompareOptions, usedWriter?: TwinWriter): Promise<CompareSetup> {
  const { data, seed = DEFAULT_SEED, condition = DEFAULT_CONDITION, store } = options;
  const { out = defaultFolder("compare"), limit = data?.length ? DEFAULT_RECORDS : DEFAULT_CONVERSATIONS } = options;
  const judges = judgesOf(options, condition);
  const contenders = judgesWithRubrics(judges);
  const isOfPairs = await holdsPairs(data);
  if (!isOfPairs || contenders.length === 0) requireRivals(contenders);
  const study: Study = {
    name: "compare",
    seed,
    generators: [],
    judges,
    conditions: [condition],
    reference: "recorded",
    judgesUnscored: true,
  };

  const history = await historyAt(out, store);
  if (isOfPairs) {
    const { loaded, notes } = await loadPairs(study, { ...options, limit });
    const entry = { records: recordHashes(loaded.records), rubrics: rubricHashes(judges) };
    return { loaded, out, store, history, entry, facts: factsOf(history, entry, notes) };
  }
  const confirms = options.confirm ? confirmationKey({ ...study, limit }, data, options.probes) : undefined;
  const past = confirms === undefined ? undefined : history.before(confirms);
  const poolSeed = past && !data?.length ? seed + SEED_STRIDE * (past.confirmations + 1) : seed;
  const { assumeCorrect, skipInvalid, tools, probes } = options;
  const writer = usedWriter ?? twinWriterOf(options, judges);
  const { warn } = surroundings(options);
  const pool = await openPool({
    data,
    tools,
    probes,
    written: writer?.probes,
    assumeCorrect,
    skipInvalid,
    out,
    seed: poolSeed,
    warn,
  });
  if (hasUnchecked(pool)) checkMeasureForUnchecked(options.measure);
  // Were the scope the narrowest contender's, hiding evidence would pay.
  const values = contenders.some((contender) => contender.values);
  const scope = scopeOf(pool, { shown: evidenceShownTo(judges, condition), values, chosen: options.probes });
  // A fault on a user's record may have no twin, and balanced accuracy needs correct cases.
  const unedited = pool.records && pool.probes.find(({ name }) => name === UNEDITED);
  if (unedited && !scope.probes.includes(unedited)) scope.probes.push(unedited);
  const usable = pool.records && unused(pool.records, past?.used).slice(0, limit);
  await writer?.recall(usable ?? [], { probes: scope.probes, out });
  const supply = usable ? fitNotes(probeFitsOf(scope.probes as Probe[], usable, { seed }), usable) : [];
  for (const note of supply) warn(note);
  const cases = usable
    ? editedCases(usable, { pool, scope, seed })
    : synthesizedCases(scope, { count: limit, seed: poolSeed });
  const realFaults = (pool.realFaults ?? [])
    .filter(({ record }) => !past?.used.has(recordHash(record)))
    .slice(0, limit);
  const { records, plans } = dataOf([...cases, ...realFaults]);

  const unmade = scope.probes.map(({ name }) => name).filter((name) => !plans.some((plan) => plan.generator === name));
  const notes = [
    ...scopeNotes(scope, judges, condition),
    ...(unmade.length > 0 ? [`Not tested on these records: ${list(unmade)}.`] : []),
    ...pool.intake.notes,
    ...supply,
  ];
  const entry = { records: recordHashes(records), rubrics: rubricHashes(judges), confirms };
  return {
    loaded: { study, records, plans },
    out,
    store,
    history,
    entry,
    facts: { ...factsOf(history, entry, notes, scope), ...(writer && { written: writer.written }) },
    writer,
  };
}

/** What the scope leaves out, and what it asks of a contender that its prompt does not. */
function scopeNotes({ groups, probes, outOfScope }: Scope, judges: JudgeSpec[], condition: Condition): string[] {
  const needed = new Set(probes.flatMap(({ group, evidence }) => [...GROUP_EVIDENCE[group], ...evidence]));
  const notShown = judges.flatMap((judge) =>
    (judge.rubrics ?? []).flatMap((rubric) => {
      const shown = evidenceShownTo([{ ...judge, rubrics: [rubric] }], condition);
      const hidden = [...needed].filter((part) => !shown.includes(part));
      return hidden.length > 0 ? `${rubric.name} is not shown the ${list(hidden)}` : [];
    }),
  );
  const notAsked = judgesWithRubrics(judges)
    .filter(({ values }) => !values && probes.some(({ kind }) => kind === "value"))
    .map((contender) => `${promptNameOf(contender)} is not asked to check argument values`);
  const narrower = [...new Set([...notShown, ...notAsked])];
  return [
    ...(outOfScope.length > 0 ? [`${scopeText(groups, outOfScope)}: the comparison says nothing of the rest.`] : []),
    ...(narrower.length > 0
      ? [`Every contender is held to the widest one's scope (${list(groups)}), though ${narrower.join("; ")}.`]
      : []),
  ];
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

function factsOf(history: History, entry: HistoryEntry, notes: string[], scope?: Scope): SetupFacts {
  const rubricsTried = history.rubricsTried(entry);
  const overfitting = `${rubricsTried} rubrics have now been tried on these records, and the best of many may just overfit them. Add --confirm to repeat the comparison on records never used before.`;
  const confirmation = entry.confirms !== undefined;
  return {
    scope: scope?.groups ?? null,
    rubricsTried,
    confirmation,
    notes: rubricsTried > entry.rubrics.length ? [...notes, overfitting] : notes,
  };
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
function confirmationKey(
  { judges, conditions, seed, limit }: Study,
  data: string[] | undefined,
  probes: string[] = [],
): string {
  const names = judges.map(({ name }) => name).sort();
  return shortHash([names, rubricHashes(judges), conditions, seed, limit, data, ...probes]);
}

function unused(records: TaskRecord[], used: Set<string> | undefined): TaskRecord[] {
  const fresh = used ? records.filter((record) => !used.has(recordHash(record))) : records;
  if (fresh.length > 0 || !used) return fresh;
  throw new InputError(`this store has used all ${count(records.length, "record")} already`, {
    place: "--confirm",
    fix: "Add new records. Next time, keep some back with --limit.",
  });
}
