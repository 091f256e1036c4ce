import { FAILURE_STAGES, type FailureStage } from "../../../records/execution.js";
import { DIFFICULTIES, type Plan } from "../../../records/plan.js";
import type { TaskRecord } from "../../../records/record.js";
import { failureStageOf } from "../../../scoring/failure-stage.js";
import {
  matchTrajectory,
  TRAJECTORY_MODES,
  type TrajectoryMatch,
  type TrajectoryMode,
} from "../../../scoring/trajectory-match.js";
import type { Estimate } from "../../../stats/estimate.js";
import { type MeanEffort, meanEffort } from "./effort.js";
import { type PassAtK, passAtEachK } from "./pass-k.js";
import { byGenerator, meanByRecord, rateByRecord } from "./rates.js";

/** How one generator fared in the worlds. */
export interface OutcomeRow {
  generator: string;
  /** Null for all of them together. */
  difficulty: string | null;
  simulated: boolean;
  /** Plans that passed or failed. Every figure below is of these. */
  attempts: number;
  /** The records behind them: the sample size of the intervals. */
  records: number;
  passed: number;
  /** Plans whose world broke. */
  broken: number;
  /** Plans that never reached a world: the provider gave an error, or the record has none. */
  notExecuted: number;
  /** Its interval allows for any result of the plans whose world broke. */
  passRate: Estimate;
  /** Empty when each task was tried once. */
  passK: PassAtK[];
  trajectory: Record<TrajectoryMode, Estimate>;
  failures: Record<FailureStage, number>;
  /** Only of an agent that made its calls turn by turn. */
  effort?: MeanEffort;
}

/** A plan, with what its record says of it. */
interface Examined extends Plan {
  match?: TrajectoryMatch;
  stage?: FailureStage;
}

function isAttempt({ execution }: Plan): boolean {
  return execution !== undefined && execution.status !== "broken";
}

function hasPassed({ execution }: Plan): boolean {
  return execution?.status === "passed";
}

/** A row for each generator, followed by one for each of its difficulties where it has several. */
export function outcomeRows(plans: Plan[], recordOf: (plan: Plan) => TaskRecord): OutcomeRow[] {
  return byGenerator(plans.map((plan) => examine(plan, recordOf(plan)))).flatMap(([generator, own]) => {
    const levels = DIFFICULTIES.filter((level) => own.some(({ difficulty }) => difficulty === level));
    return [null, ...(levels.length > 1 ? levels : [])].map((difficulty) => ({
      generator,
      difficulty,
      simulated: own.some(({ simulated }) => simulated),
      ...outcomesOf(own.filter((plan) => difficulty === null || plan.difficulty === difficulty)),
    }));
  });
}

function examine(plan: Plan, record: TaskRecord): Examined {
  const { execution, calls, status } = plan;
  if (!isAttempt(plan)) return plan;
  return {
    ...plan,
    // A reply that held no plan would otherwise be a subset of everything.
    match: status === "ok" ? matchTrajectory(calls, record) : undefined,
    stage: execution?.status === "failed" ? (execution.stage ?? failureStageOf(calls, record)) : undefined,
  };
}

/** It is often a bad call that breaks a tool, so leaving those plans out could flatter the agent. */
function passRateOf(plans: Plan[]): Estimate {
  const rate = rateByRecord(plans.filter(isAttempt), hasPassed);
  if (rate.value === null) return rate;
  const played = plans.filter(({ execution }) => execution);
  const worst = meanByRecord(played, (plan) => Number(hasPassed(plan)));
  const best = meanByRecord(played, (plan) => Number(hasPassed(plan) || !isAttempt(plan)));
  return { value: rate.value, low: Math.min(rate.low, worst.low), high: Math.max(rate.high, best.high) };
}

function outcomesOf(plans: Examined[]): Omit<OutcomeRow, "generator" | "difficulty" | "simulated"> {
  const attempts = plans.filter(isAttempt);
  const matches = TRAJECTORY_MODES.map((mode) => [mode, rateByRecord(attempts, ({ match }) => match?.[mode])]);
  const failures = FAILURE_STAGES.map((name) => [name, attempts.filter(({ stage }) => stage === name).length]);
  return {
    attempts: attempts.length,
    records: new Set(attempts.map(({ record }) => record)).size,
    passed: attempts.filter(hasPassed).length,
    broken: plans.filter(({ execution }) => execution?.status === "broken").length,
    notExecuted: plans.filter(({ execution }) => !execution).length,
    passRate: passRateOf(plans),
    passK: passAtEachK(attempts, hasPassed),
    trajectory: Object.fromEntries(matches),
    failures: Object.fromEntries(failures),
    effort: meanEffort(attempts.flatMap(({ effort }) => effort ?? [])),
  };
}
