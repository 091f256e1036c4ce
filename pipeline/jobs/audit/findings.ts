import type { RunResult } from "../../engine/result.js";
import type { Presenter } from "../../engine/run.js";
import type { LoadedStudy } from "../../engine/study.js";
import { metricsByRequest } from "../../judging/rubric/rubric.js";
import { SCHEMA_JUDGE } from "../../judging/schema-judge.js";
import type { Probe } from "../../probes/probe.js";
import type { VerdictRow } from "../../records/verdict.js";
import { codesAt } from "../../stats/column.js";
import { Resamples } from "../../stats/resamples.js";
import { calibrationOf } from "../../table/calibration.js";
import { groupBy, having, selectAll, where } from "../../table/select.js";
import { rounded } from "../../table/summarize.js";
import type { JudgeRow, Summary } from "../../table/summary.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { regressionOf } from "./against.js";
import { anchoringOf } from "./anchoring.js";
import { diagnosisOf } from "./diagnosis.js";
import { examplesOf } from "./examples.js";
import {
  countsOf,
  failuresOf,
  firstAnswers,
  flagRate,
  flipsOf,
  passMarksOf,
  praiseOf,
  type RowsByItem,
  ratesOf,
} from "./figures.js";
import {
  FEWEST_RECORDS_FOR_A_PROBE,
  type GateResult,
  type JudgedCriterion,
  type Round,
  type Standing,
} from "./gate.js";
import { reasonOf } from "./reason.js";
import { auditReport } from "./report.js";
import type { Audit, AuditResult, CriterionRow } from "./result.js";
import type { AuditSetup } from "./setup.js";

/** Where the rounds ended. */
interface Ending {
  loaded: LoadedStudy;
  round: Round;
  /** The gate's result for the last whole round, if there was one. */
  gate: GateResult | undefined;
  /** Whether all four conditions were asked. */
  anchoring: boolean;
}

const LONGEST_REASON = 1000;
const WITHHELD = { value: null, reason: "Alignment misleads on probes, so an audit does not give it." };

/** Turns the verdicts of an audit into its result and its report. */
export function auditPresenter(setup: AuditSetup, ending: Ending): Presenter<AuditResult> {
  const { judge, condition } = setup;
  const rows = new Map<string, VerdictRow[]>();
  return {
    subject: judge.name,
    onRow({ reason, ...row }): void {
      if (row.judge !== judge.name || row.condition !== condition || row.repeat !== 0) return;
      const clipped = reason && reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason;
      rows.set(row.item, [...(rows.get(row.item) ?? []), { ...row, reason: clipped }]);
    },
    present(run, table): ReturnType<Presenter<AuditResult>["present"]> {
      const audit = rounded(findingsOf(setup, ending, { run, table, rows }));
      const result = { ...audit, ...run, summary: summaryOf(run.summary, audit) };
      return { result, report: auditReport(audit, run.models), keepsResult: true };
    },
  };
}

/** Everything that an audit reports. */
function findingsOf(
  { judge, condition, limits, pool, earlier }: AuditSetup,
  { loaded, round, gate, anchoring }: Ending,
  { run, table, rows }: { run: RunResult; table: VerdictTable; rows: RowsByItem },
): Audit {
  const { seed } = loaded.study;
  const resamples = new Resamples({ records: table.columns.record.values.length, seed });
  const own = having(selectAll(table), "judge", judge.name);
  const answers = firstAnswers(table, { judge: judge.name, condition });
  // In an audit that was stopped, the schema check has seen plans that the judge has not.
  const answered = new Set(codesAt(table.columns.item.codes, answers.verdicts));
  const schemaAnswers = where(firstAnswers(table, { judge: SCHEMA_JUDGE, condition }), (verdict) =>
    answered.has(table.columns.item.codes[verdict] as number),
  );

  const pendingVerdicts = run.summary.coverage?.pending.verdicts ?? 0;
  const isFinished = pendingVerdicts === 0 && answers.verdicts.length > 0;
  const regression = isFinished && earlier ? regressionOf(answers, earlier.verdicts, resamples) : null;
  const gateDecision = isFinished && gate ? gate.decision : "inconclusive";
  const decision = regression?.regressed ? "fail" : gateDecision;
  const diagnosis = gate ? diagnosisOf({ ...gate, decision: gateDecision }) : { blindSpots: [], overStrict: [] };

  const standingOf = (name: string): Standing => {
    if (gate) return gate.criteria.find(({ probe }) => probe === name)?.standing ?? "untested";
    const made = loaded.plans.filter(({ generator }) => generator === name);
    return made.length >= FEWEST_RECORDS_FOR_A_PROBE ? "open" : "untested";
  };
  const isAtFault = ({ name }: Probe): boolean =>
    [...diagnosis.blindSpots, ...diagnosis.overStrict].includes(name) || standingOf(name) === "broken";

  const findings: Omit<Audit, "reason"> = {
    decision,
    judge: judge.name,
    rubric: judge.rubric,
    condition,
    simulated: judge.simulated,
    records: round.records,
    ...pool.intake,
    calls: judge.endpoint ? run.replies.new + run.replies.reused : own.verdicts.length * requestsPerVerdict(loaded),
    limits,
    ...countsOf(answers),
    ...ratesOf(answers),
    ...diagnosis,
    untested: pool.probes.map(({ name }) => name).filter((name) => standingOf(name) === "untested"),
    moreRecords: isFinished && decision === "inconclusive" ? gate?.moreRecords : undefined,
    criteria: gate?.criteria.map(criterionRow) ?? [],
    schemaCheck: ratesOf(schemaAnswers),
    probes: pool.probes.map(({ name, kind, description, needs }) => ({
      name,
      kind,
      description,
      needs,
      ...countsOf(having(answers, "generator", name)),
      flagged: flagRate(having(answers, "generator", name)),
      standing: standingOf(name),
      schemaCheck: flagRate(having(schemaAnswers, "generator", name)),
    })),
    difficulties: groupBy(answers, ["difficulty"]).map((group) => ({
      ...group.key,
      ...countsOf(group),
      ...ratesOf(group),
      schemaCheck: ratesOf(having(schemaAnswers, "difficulty", group.key.difficulty)),
    })),
    passMarks: passMarksOf(answers, judge.scale),
    examples: pool.probes.filter(isAtFault).flatMap((probe) => examplesOf(probe, loaded, rows)),
    failures: failuresOf(answers, rows),
    flips: flipsOf(having(own, "condition", condition)),
    praise: praiseOf(answers, { records: loaded.records, seed, resamples }),
    calibration: calibrationOf(answers) ?? null,
    anchoring: isFinished && anchoring ? anchoringOf(firstAnswers(table, { judge: judge.name }), resamples) : null,
    regression,
  };
  // The decision and its reason come first in the JSON.
  return Object.assign({ decision, reason: reasonOf(findings, pendingVerdicts) }, findings);
}

function criterionRow({ measure, probe, records, flagged, limit, standing }: JudgedCriterion): CriterionRow {
  return { measure, probe, records, flagged, limit, standing };
}

/** How many requests a model would be sent for one verdict, to count the calls of a judge that makes none. */
function requestsPerVerdict({ study }: LoadedStudy): number {
  const rubric = study.judges[0]?.rubrics?.[0];
  return rubric ? metricsByRequest(rubric).length : 1;
}

/**
 * The run's summary without alignment, which misleads on probes: a judge that passes everything aligns better than one
 * that catches every fault.
 */
function summaryOf({ formatVersion, seed, simulated, coverage, judges, cells }: Summary, audit: Audit): Summary {
  const withoutAlignment = <Row extends JudgeRow>({ failureBounds, ...row }: Row): Row =>
    ({
      ...row,
      alignment: WITHHELD,
      baseline: WITHHELD,
      skillScore: WITHHELD,
      ...(failureBounds && { failureBounds: { ...failureBounds, alignment: undefined } }),
    }) as Row;
  const rows = { judges: judges.map(withoutAlignment), cells: cells.map(withoutAlignment) };
  return { formatVersion, seed, simulated, audit, coverage, ...rows };
}
