import { buildJudges, type GridJudge } from "../../engine/grid.js";
import { checkJobOptions, DEFAULT_CONDITION, flagOf } from "../../engine/job-options.js";
import { type OneJudgeOptions, oneJudgeStudy } from "../../engine/one-judge.js";
import { defaultFolder } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import type { LoadedStudy, Study } from "../../engine/study.js";
import type { DataOptions } from "../../formats/dataset.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { SCHEMA_JUDGE, schemaKind } from "../../judging/schema-judge.js";
import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { count } from "../../records/phrases.js";
import { itemOf, type Plan } from "../../records/plan.js";
import { CONDITIONS, type Condition } from "../../records/verdict.js";
import { inHashOrder } from "../../stats/random.js";
import { type EarlierAudit, readEarlierAudit } from "./against.js";
import { DEFAULT_LIMITS, fewestRecordsToShow, type Limits, MOST_RECORDS, type Round, roundsFor } from "./gate.js";
import { ProbePool } from "./probe-pool.js";
import { limitText } from "./reason.js";

/** The judge to audit, the records to plant faults in, and the limits of the gate. */
export interface AuditOptions extends DataOptions, OneJudgeOptions, Partial<Limits> {
  /** Paths of your own records. Default: synthesized ones. */
  data?: string[];
  /** The run folder of an earlier audit. A judge that has surely got worse fails. */
  against?: string;
  /** Also write the decision to this file, as JUnit XML. */
  junit?: string;
  /** Also ask under all four conditions, and say how the judge uses a ground truth. */
  anchoring?: boolean;
  /** Verdicts on each of about 60 plans, to count flips. Default: 2. */
  repeats?: number;
}

/** An audit, ready to run its rounds. */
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
  checkJobOptions(options, { repeats: options.repeats });
  const { condition = DEFAULT_CONDITION, out = defaultFolder(NAME), against } = options;
  const limits = limitsOf(options);
  const study = studyOf(options, condition);
  const judge = buildJudges(study, env)[0] as GridJudge;
  const { seed } = study;
  const pool = await ProbePool.open({ ...options, count: SYNTHESIZED_RECORDS, seed, values: judge.values, warn });
  const allRounds = roundsFor(pool.size);
  const plansAt = (records: number): Plan[] => pool.probes.flatMap((probe) => pool.plansOf(probe, records));
  const firstPlans = plansAt((allRounds[0] as Round).records);
  const earlier =
    against === undefined
      ? undefined
      : await readEarlierAudit(against, { out, judge: judge.name, condition, plansAt, warn });
  if (pool.isOfTraces) for (const note of pool.intake.notes) warn(note);
  warnOfTooFewRecords(pool, limits, warn);
  // The second judge is the check against the tool schemas, which needs some.
  const judges = pool.hasSchemas ? study.judges : study.judges.slice(0, 1);

  const repeatedItems = spreadOverRecords(firstPlans, seed);
  const studyAt: AuditSetup["studyAt"] = (round, { anchoring } = {}) => {
    const plans = plansAt(round.records);
    // `corrupted-gt` shows another record's ground truth. Drawn among one round's records, that would change with
    // every round, and each reply would be paid for again.
    const records = condition === "corrupted-gt" ? pool.records : pool.recordsOf(plans);
    const conditions = conditionsOf(condition, anchoring);
    return { study: { ...study, judges, repeatedItems, conditions }, records, plans };
  };
  // An audit against an earlier one starts at that one's size, so that the two share all their plans.
  const least = Math.min(earlier?.records ?? 0, pool.size, MOST_RECORDS);
  const rounds = allRounds.filter(({ records }) => records >= least);
  return { out, judge, condition, limits, pool, rounds, earlier, studyAt };
}

/** The audited judge, with the check against the tool schemas beside it. */
function studyOf(options: AuditOptions, condition: Condition): Study {
  const { repeats = 2, anchoring } = options;
  const job = { name: NAME, reference: "graph", conditions: conditionsOf(condition, anchoring), repeats } as const;
  // The limit is on the pool, of which each round takes a part.
  const study = oneJudgeStudy({ ...options, limit: undefined }, job);
  const schemaCheck: JudgeSpec = { kind: schemaKind.name, name: SCHEMA_JUDGE, repeats: 1 };
  return study.judges[0]?.kind === schemaCheck.kind ? study : { ...study, judges: [...study.judges, schemaCheck] };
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

/** The plans to ask about again: one from every record before a second from any. */
function spreadOverRecords(plans: Plan[], seed: number): string[] {
  const items = plans.map((plan) => ({ id: itemOf(plan), record: plan.record }));
  return [...groupBy(inHashOrder(items, seed, "repeats"), ({ record }) => record).values()]
    .flatMap((own) => own.map(({ id }, turn) => ({ id, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, REPEATED_ITEMS)
    .map(({ id }) => id);
}
