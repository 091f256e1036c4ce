import { DEFAULT_LIMITS, type Limits } from "../../analysis/audit/criteria.js";
import { limitText } from "../../analysis/audit/reason.js";
import { fewestRecordsToShow, MOST_RECORDS, type Round, roundsFor } from "../../analysis/audit/rounds.js";
import { count } from "../../analysis/wording.js";
import type { DataOptions } from "../../formats/dataset.js";
import { NO_RUBRIC } from "../../judging/judge.js";
import { SCHEMA_JUDGE } from "../../judging/schema-judge.js";
import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { itemOf } from "../../records/plan.js";
import { CONDITIONS, type Condition } from "../../records/verdict.js";
import { inHashOrder } from "../../stats/random.js";
import { buildJudges, type GridJudge } from "../grid.js";
import { type JudgeOptions, judgeEntryOf } from "../judge-options.js";
import { ProbePool } from "../probe-pool.js";
import { resolveJudge } from "../resolve-models.js";
import { defaultFolder } from "../run-folder.js";
import { type CallOptions, surroundings } from "../session.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../study.js";
import { type EarlierAudit, readEarlierAudit } from "./against.js";

export interface AuditOptions extends DataOptions, CallOptions, JudgeOptions, Partial<Limits> {
  /** A model spec, `module:FILE`, `exec:COMMAND` or a URL. */
  judge: string;
  /** A built-in name or a path. Default: `thorough`. */
  rubric?: string;
  /** Paths of your own records. Default: synthesized ones. */
  data?: string[];
  /** Default: `without-gt`. */
  condition?: Condition;
  /** The run folder of an earlier audit. A judge that has surely got worse fails. */
  against?: string;
  /** Also ask under all four conditions, and say how the judge uses a ground truth. */
  anchoring?: boolean;
  /** Verdicts on each of about 60 plans, to count flips. Default: 2. */
  repeats?: number;
  seed?: number;
  /** Use at most this many records. */
  limit?: number;
  /** The run folder. Default: `reports/audit`. */
  out?: string;
}

/** An audit, ready to hold its rounds. */
export interface AuditSetup {
  out: string;
  judge: GridJudge;
  condition: Condition;
  limits: Limits;
  pool: ProbePool;
  rounds: Round[];
  earlier?: EarlierAudit;
  /** The study of a round. With `anchoring`, it has all four conditions. */
  studyAt(round: Round, options?: { anchoring?: boolean }): LoadedStudy;
}

const NAME = "audit";
/** Enough for the rarest probe, `skipped-optional`, to fit the records of the last round. */
export const SYNTHESIZED_RECORDS = 1600;
const REPEATED_ITEMS = 60;

/** Reads everything that an audit needs. Whatever is wrong with it is found here, before any call or write. */
export async function setUpAudit(options: AuditOptions): Promise<AuditSetup> {
  const { env, warn } = surroundings(options);
  const { condition = "without-gt", out = defaultFolder(NAME), against } = options;
  const limits = limitsOf(options);
  const study = studyOf(options, condition);
  const judge = buildJudges(study, env)[0] as GridJudge;
  if (options.rubric !== undefined && judge.rubric === NO_RUBRIC) {
    throw new InputError(`${judge.name} takes no rubric`, {
      place: "--rubric",
      fix: "Leave it out, or audit a model.",
    });
  }
  const { seed } = study;
  const pool = await ProbePool.open({ ...options, count: SYNTHESIZED_RECORDS, seed, values: judge.values, warn });
  const allRounds = roundsFor(pool.size);
  const firstPlans = pool.probes.flatMap((probe) => pool.plansOf(probe, (allRounds[0] as Round).records));
  const earlier =
    against === undefined
      ? undefined
      : await readEarlierAudit(against, { out, judge: judge.name, condition, items: firstPlans.map(itemOf), warn });
  if (pool.isOfTraces) for (const note of pool.intake.notes) warn(note);
  warnOfTooFewRecords(pool, limits, warn);
  const judges = pool.hasSchemas ? study.judges : study.judges.slice(0, 1);

  const repeatedItems = spreadOverRecords(firstPlans, seed);
  const studyAt: AuditSetup["studyAt"] = (round, { anchoring } = {}) => {
    const plans = pool.probes.flatMap((probe) => pool.plansOf(probe, round.records));
    // Partners drawn among one round's records would change with the next, and every reply would be paid for again.
    const records = condition === "corrupted-gt" ? pool.records : pool.recordsOf(plans);
    return {
      study: {
        ...study,
        judges,
        repeatedItems,
        conditions: [...new Set([condition, ...(anchoring ? CONDITIONS : [])])],
      },
      records,
      plans,
    };
  };
  const least = Math.min(earlier?.records ?? 0, pool.size, MOST_RECORDS);
  const rounds = allRounds.filter(({ records }) => records >= least);
  return { out, judge, condition, limits, pool, rounds, earlier, studyAt };
}

function studyOf(options: AuditOptions, condition: Condition): Study {
  const { rubric = "thorough", repeats = 2, seed = DEFAULT_SEED, anchoring } = options;
  for (const [name, value] of Object.entries({ repeats, limit: options.limit ?? 1 })) {
    if (Number.isInteger(value) && value >= 1) continue;
    throw new InputError(`${value} will not do`, { place: name, fix: "Give a whole number, 1 or more." });
  }
  const conditions = [...new Set([condition, ...(anchoring ? CONDITIONS : [])])];
  const context = { folder: ".", place: "--judge", env: surroundings(options).env, conditions };
  const judge = resolveJudge({ ...judgeEntryOf(options.judge, options), rubrics: [rubric], repeats }, context);
  const beside = judge.kind === "schema" ? [] : [resolveJudge({ model: SCHEMA_JUDGE, rubrics: [] }, context)];
  return { name: NAME, seed, generators: [], judges: [judge, ...beside], conditions, reference: "graph" };
}

function limitsOf(options: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const limit = options[name] ?? limits[name];
    if (!(limit >= 0 && limit <= 1)) {
      throw new InputError(`${limit} will not do`, { place: name, fix: "Give a share from 0 to 1, such as 0.8." });
    }
    limits[name] = limit;
  }
  return limits;
}

function warnOfTooFewRecords({ size, isOfTraces }: ProbePool, limits: Limits, warn: Warn): void {
  const { minDetection, minProbeDetection, maxFalseAlarms, maxProbeFalseAlarms } = limits;
  const share = Math.max(minDetection, minProbeDetection, 1 - maxFalseAlarms, 1 - maxProbeFalseAlarms);
  const fewest = fewestRecordsToShow(share);
  if (fewest !== undefined && fewest <= size) return;
  const need = fewest === undefined ? `more than the ${MOST_RECORDS} records that an audit uses` : `${fewest} records`;
  const have =
    fewest === undefined
      ? "Loosen the limits"
      : `This audit has ${isOfTraces ? count(size, "successful task") : count(size, "record")}`;
  warn(
    `No pass is possible, only a fail or inconclusive: even a flawless judge needs ${need} to show that it is right ${limitText(share)} of the time. ${have}.`,
  );
}

/** Takes one plan from every record before a second from any. */
function spreadOverRecords(plans: LoadedStudy["plans"], seed: number): string[] {
  const items = plans.map((plan) => ({ id: itemOf(plan), record: plan.record }));
  return [...groupBy(inHashOrder(items, seed, "repeats"), ({ record }) => record).values()]
    .flatMap((own) => own.map(({ id }, turn) => ({ id, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, REPEATED_ITEMS)
    .map(({ id }) => id);
}
