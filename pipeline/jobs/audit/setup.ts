import { buildJudges, type GridJudge } from "../../engine/grid.js";
import { checkJobOptions, DEFAULT_CONDITION, flagOf, RUBRIC_FOR_PROBES } from "../../engine/job-options.js";
import { type OneJudgeOptions, oneJudgeStudy } from "../../engine/one-judge.js";
import { defaultFolder } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import type { LoadedStudy, Study } from "../../engine/study.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { SCHEMA_JUDGE, schemaKind } from "../../judging/schema-judge.js";
import { SHORTCUTS_JUDGE, shortcutsKind } from "../../judging/shortcuts-judge.js";
import { UNEDITED } from "../../probes/harmless.js";
import { probeChoices } from "../../probes/own-probes.js";
import type { Probe } from "../../probes/probe.js";
import { fitNotes, type ProbeFit, probeFitsOf } from "../../probes/probe-fits.js";
import { hasSchemas } from "../../probes/probe-plans.js";
import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { count, list } from "../../records/phrases.js";
import { itemOf } from "../../records/plan.js";
import { CONDITIONS, type Condition } from "../../records/verdict.js";
import { inHashOrder } from "../../stats/random.js";
import { type EarlierAudit, readEarlierAudit } from "./against.js";
import type { Draws } from "./answers.js";
import {
  type Criterion,
  criteriaFor,
  DEFAULT_LIMITS,
  fewestRecordsFor,
  type Limits,
  MOST_RECORDS,
  neededBy,
} from "./criteria.js";
import { roundsFor } from "./gate.js";
import { type Case, dataOf, hasUnchecked, openPool, type Pool } from "./pool.js";
import { FEWEST_RECORDS_FOR_A_PROBE, limitText } from "./reason.js";
import { evidenceShownTo, type Scope, scopeOf } from "./scope.js";
import type { WriterOptions } from "./written/options.js";
import { type TwinWriter, twinWriterOf } from "./written/writer.js";

/** The judge to audit, the records to plant faults in, and the limits of the gate. */
export interface AuditOptions extends DataOptions, OneJudgeOptions, WriterOptions, Partial<Limits> {
  /** A built-in name or a path. Default: `whole-trace`. */
  rubric?: string;
  /** Paths of your own records or traces, or of one labelled folder. Default: synthesized conversations. */
  data?: string[];
  /** The path of tool schemas, for traces that lack them. */
  tools?: string;
  /** The groups or probes to hold the judge to, and `module:FILE` for your own. Default: all that it is shown the evidence for. */
  probes?: string[];
  /** Make each probe on at most this many records. */
  limit?: number;
  /** The run folder of an earlier audit. A judge that has surely got worse fails. */
  against?: string;
  /** Also write the decision to this file, as JUnit XML. */
  junit?: string;
  /** Also ask under all four conditions, and say how the judge uses a ground truth. */
  anchoring?: boolean;
  /** Verdicts on each of about 60 plans, to count flips. Default: 2. */
  repeats?: number;
}

/** A case, with the pool's step at which it was made. */
export type DrawnCase = Case & { step: number };

/** An audit, ready to run its rounds. */
export interface AuditSetup {
  out: string;
  judge: GridJudge;
  condition: Condition;
  seed: number;
  limits: Limits;
  pool: Pool;
  scope: Scope;
  /** For each probe in scope, on the user's records that the audit may use. Empty where cases are synthesized. */
  fits: ProbeFit[];
  /** What the user should know of those records. */
  notes: string[];
  criteria: Criterion[];
  /** The least share of the real faults to catch, or null if the judge is not held to them. */
  realFaultLimit: number | null;
  /** The steps after which the gate looks. */
  rounds: number[];
  earlier?: EarlierAudit;
  writer?: TwinWriter;
  /** What to do about too few cases, as a sentence. */
  remedy: string;
  /** Whether `limit` keeps the audit from cases that it could have. */
  isLimited: boolean;
  /** As they were given, for the commands that the report suggests. */
  options: AuditOptions & { env: NodeJS.ProcessEnv };
  /** Every probe in scope, drawn for so many steps. */
  evenDraws(steps: number): Draws;
  /** The real faults are among them, whatever is drawn. */
  casesOf(draws: Draws): DrawnCase[];
  /** With `anchoring`, it has all four conditions. */
  studyOf(cases: Case[], options?: { anchoring?: boolean }): LoadedStudy;
}

const NAME = "audit";
const REPEATED_ITEMS = 60;

/**
 * Reads everything that an audit needs. Whatever is wrong with it is found here, before any call or write.
 * Once a writer has made new twins, the audit is set up again with it.
 */
export async function setUpAudit(options: AuditOptions, usedWriter?: TwinWriter): Promise<AuditSetup> {
  const { env, warn } = surroundings(options);
  checkJobOptions(options, { repeats: options.repeats });
  const { condition = DEFAULT_CONDITION, out = defaultFolder(NAME), against, repeats = 2, limit } = options;
  const limits = limitsOf(options);
  const conditions = conditionsOf(condition, options.anchoring);
  const job = { name: NAME, reference: "recorded", rubric: RUBRIC_FOR_PROBES, conditions, repeats } as const;
  const study = oneJudgeStudy({ ...options, limit: undefined }, job);
  const judge = buildJudges(study, env)[0] as GridJudge;
  const writer = usedWriter ?? twinWriterOf(options, study.judges);
  const pool = await openPool({ ...options, written: writer?.probes, out, seed: study.seed, warn });
  const shown = evidenceShownTo(study.judges, condition);
  const scope = scopeOf(pool, { shown, values: judge.values, chosen: options.probes });
  const unedited = pool.records && pool.probes.find(({ name }) => name === UNEDITED);
  if (unedited && !scope.probes.includes(unedited)) scope.probes.push(unedited);
  const rounds = pool.records
    ? roundsFor("own", Math.min(pool.records.length, limit ?? pool.records.length))
    : roundsFor("synthesized", limit);
  const steps = rounds.at(-1) as number;
  await writer?.recall(pool.records?.slice(0, steps) ?? [], { probes: scope.probes, out });

  const evenDraws = (each: number): Draws => new Map(scope.probes.map(({ name }) => [name, each]));
  const realFaults = (pool.realFaults ?? []).slice(0, limit ?? MOST_RECORDS).map((each) => ({ ...each, step: 0 }));
  const isNarrowed =
    probeChoices(options.probes).names.length > 0 || !judge.values || pool.holds.some((part) => !shown.includes(part));
  const casesOf: AuditSetup["casesOf"] = (draws) => [
    ...scope.probes.flatMap((probe) =>
      Array.from({ length: draws.get(probe.name) ?? 0 }, (_, step) => {
        const made = pool.caseAt(probe, step);
        return made ? [{ ...made, step }] : [];
      }).flat(),
    ),
    ...realFaults,
  ];
  const earlier =
    against === undefined
      ? undefined
      : await readEarlierAudit(against, { out, judge: judge.name, condition, pool, scope, steps, warn });
  const usable = pool.records?.slice(0, steps) ?? [];
  const fits = pool.records ? probeFitsOf(scope.probes as Probe[], usable, study) : [];
  const notes = [...pool.intake.notes, ...fitNotes(fits, usable)];
  for (const note of usable.some(({ trace }) => trace) ? notes : fitNotes(fits, usable)) warn(note);
  const remedy = remedyFor(pool, steps);
  const supply = { pool, scope, steps, remedy };
  const criteria = criteriaFor(scope, limits, {
    isOwnData: pool.records !== undefined,
    isUnchecked: hasUnchecked(pool),
  }).flatMap((criterion) => asSupplied(criterion, supply));
  warnOfTooFewRecords(criteria, supply, warn);

  const judges = withBaselines(study, pool);
  const repeatedItems = spreadOverRecords(casesOf(evenDraws(rounds[0] as number)), study.seed);
  const everyRecord = (): LoadedStudy["records"] =>
    pool.records?.concat(dataOf(realFaults).records) ?? dataOf(casesOf(evenDraws(steps))).records;
  const studyOf: AuditSetup["studyOf"] = (cases, { anchoring } = {}) => {
    const { records, plans } = dataOf(cases);
    return {
      study: { ...study, judges, judgesUnscored: true, repeatedItems, conditions: conditionsOf(condition, anchoring) },
      // `corrupted-gt` shows another record's ground truth. Drawn among one round's records, that would change with
      // every round, and each reply would be paid for again.
      records: condition === "corrupted-gt" ? everyRecord() : records,
      plans,
    };
  };
  return {
    out,
    judge,
    condition,
    seed: study.seed,
    limits,
    pool,
    scope,
    fits,
    notes,
    criteria,
    realFaultLimit: isNarrowed ? null : limits.minProbeDetection,
    rounds,
    earlier,
    writer,
    remedy,
    isLimited: isLimited(pool, steps),
    options: { ...options, env },
    evenDraws,
    casesOf,
    studyOf,
  };
}

/** The audited judge, and beside it those that need no model. The check against the tool schemas needs some. */
function withBaselines({ judges }: Study, { records = [] }: Pool): JudgeSpec[] {
  const baselines = [
    { kind: shortcutsKind.name, name: SHORTCUTS_JUDGE, repeats: 1 },
    ...(records.every(hasSchemas) ? [{ kind: schemaKind.name, name: SCHEMA_JUDGE, repeats: 1 }] : []),
  ];
  return [...judges, ...baselines.filter(({ kind }) => kind !== judges[0]?.kind)];
}

function conditionsOf(condition: Condition, anchoring = false): Condition[] {
  return [...new Set([condition, ...(anchoring ? CONDITIONS : [])])];
}

function limitsOf(options: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const limit = options[name] ?? limits[name];
    if (!(limit >= 0 && limit <= 1)) {
      throw new InputError(`${limit} will not do`, {
        place: flagOf(name),
        fix: "Give a share from 0 to 1, such as 0.8.",
      });
    }
    limits[name] = limit;
  }
  return limits;
}

interface Supply {
  pool: Pool;
  scope: Scope;
  steps: number;
  remedy: string;
}

function isLimited({ records }: Pool, steps: number): boolean {
  return steps < (roundsFor(records ? "own" : "synthesized", records?.length).at(-1) as number);
}

function remedyFor(pool: Pool, steps: number): string {
  const { records, realFaults } = pool;
  if (isLimited(pool, steps)) return "Raise --limit";
  if (realFaults) return "Label more traces, give their tool schemas, or narrow --probes";
  return records ? "Give more traces or their tool schemas, or narrow --probes" : "Loosen the limits";
}

/** How many records have a case for a criterion. It counts no further than `enough`, since each case must be made. */
function recordsFor({ probes, difficulty }: Criterion, { pool, scope, steps }: Supply, enough: number): number {
  const read = scope.probes.filter(({ name }) => probes.includes(name));
  const records = new Set<string>();
  for (let step = 0; step < steps && records.size < enough; step++) {
    for (const probe of read) {
      const plan = pool.caseAt(probe, step)?.plan;
      if (plan && (!difficulty || plan.difficulty === difficulty)) records.add(plan.record);
    }
  }
  return records.size;
}

/** On a user's records, a pass does not wait for a rare probe, or for hard cases that are few. It waits for every group. */
function asSupplied(criterion: Criterion, supply: Supply): Criterion[] {
  const { records } = supply.pool;
  if (!records || !(criterion.probe || criterion.difficulty)) return [criterion];
  if (criterion.difficulty && !records.some(({ queries }) => queries.hard)) return [];
  return [
    {
      ...criterion,
      isOptional: recordsFor(criterion, supply, FEWEST_RECORDS_FOR_A_PROBE) < FEWEST_RECORDS_FOR_A_PROBE,
    },
  ];
}

function warnOfTooFewRecords(criteria: Criterion[], supply: Supply, warn: Warn): void {
  const isEndless = !supply.pool.records && supply.steps === roundsFor("synthesized").at(-1);
  const short = criteria.flatMap((criterion) => {
    const fewest = fewestRecordsFor(criterion) ?? Number.POSITIVE_INFINITY;
    if (criterion.isOptional || (isEndless && fewest <= supply.steps)) return [];
    const has = recordsFor(criterion, supply, Math.min(fewest, MOST_RECORDS));
    return has < fewest ? [{ ...criterion, fewest, has }] : [];
  });
  const [first] = short;
  if (!first) return;
  const needs = `to show that it is right ${limitText(neededBy(first))} of the time, even a flawless judge needs`;
  const groups = [...new Set(short.flatMap(({ group }) => group ?? []))];
  const where = first.group ? ` with a case of ${first.group}` : "";
  const others = first.group && groups.length > 1 ? `, and too few for ${list(groups.slice(1))}` : "";
  const why =
    first.fewest > MOST_RECORDS
      ? `more than the ${MOST_RECORDS} records that an audit uses. Loosen the limits`
      : `${first.fewest} records${where}. This audit has ${count(first.has, "record")}${others}. ${supply.remedy}`;
  warn(`No pass is possible, only a fail or inconclusive: ${needs} ${why}.`);
}

/** The plans to ask about again: one from every record before a second from any. */
function spreadOverRecords(cases: Case[], seed: number): string[] {
  const items = cases.map(({ plan }) => ({ id: itemOf(plan), record: plan.record }));
  return [...groupBy(inHashOrder(items, seed, "repeats"), ({ record }) => record).values()]
    .flatMap((own) => own.map(({ id }, turn) => ({ id, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, REPEATED_ITEMS)
    .map(({ id }) => id);
}
