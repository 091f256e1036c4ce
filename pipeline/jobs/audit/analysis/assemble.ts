import { SCHEMA_JUDGE } from "../../../judging/schema-judge.js";
import type { Probe } from "../../../probes/probe.js";
import type { Scale } from "../../../records/scale.js";
import { Resamples } from "../../../stats/resamples.js";
import { calibrationOf } from "../../../table/calibration.js";
import { groupBy, having, isValid, type Selection, selectAll, where } from "../../../table/select.js";
import type { VerdictTable } from "../../../table/verdict-table.js";
import { anchoringOf } from "./anchoring.js";
import type { Audit, Counts, CriterionRow, DifficultyRow, ProbeRow } from "./audit.js";
import { firstAnswers, type Limits } from "./criteria.js";
import { diagnosisOf } from "./diagnosis.js";
import { type Exhibits, examplesOf } from "./examples.js";
import { failuresOf } from "./failures.js";
import { flipsOf } from "./flips.js";
import type { GateResult, JudgedCriterion } from "./gate.js";
import { praiseOf } from "./praise.js";
import { flagRate, passMarksOf, ratesOf } from "./rates.js";
import { reasonOf } from "./reason.js";
import { regressionOf } from "./regression.js";
import { FEWEST_RECORDS_FOR_A_PROBE } from "./rounds.js";

export interface AuditEvidence {
  /** Who was audited and on how much. These go into the result as they are. */
  facts: Pick<
    Audit,
    "judge" | "rubric" | "condition" | "simulated" | "records" | "unfit" | "notes" | "calls" | "limits"
  >;
  scale: Scale;
  seed: number;
  probes: Probe[];
  exhibits: Exhibits;
  /** The gate's reading of the last whole round, if there was one. */
  gate: GateResult | undefined;
  pendingVerdicts: number;
  /** Whether all four conditions were asked. */
  anchoring: boolean;
  /** The first answers of an earlier audit. */
  before?: Selection;
}

/** The judge's first answers, and those of `rules:schema` on the same plans. */
interface Answers {
  judge: Selection;
  schema: Selection;
}

/** Everything that an audit reports, from its verdict table. */
export function assembleAudit(table: VerdictTable, evidence: AuditEvidence): Audit {
  const { facts, gate, exhibits, seed, pendingVerdicts, before } = evidence;
  const all = selectAll(table);
  const answers = answersOf(all, facts);
  const resamples = new Resamples({ records: table.columns.record.values.length, seed });
  const isFinished = pendingVerdicts === 0 && answers.judge.verdicts.length > 0;
  const regression = isFinished && before ? regressionOf(answers.judge, before, resamples) : null;
  const gateDecision = isFinished && gate ? gate.decision : "inconclusive";
  const decision = regression?.regressed ? "fail" : gateDecision;
  const diagnosis = gate ? diagnosisOf({ ...gate, decision: gateDecision }) : { blindSpots: [], overStrict: [] };
  const probes = evidence.probes.map((probe) => probeRow(probe, answers, evidence));
  const isAtFault = ({ name }: Probe): boolean =>
    [...diagnosis.blindSpots, ...diagnosis.overStrict].includes(name) ||
    probes.some((row) => row.name === name && row.standing === "broken");

  const findings: Omit<Audit, "reason"> = {
    decision,
    ...facts,
    ...countsOf(answers.judge),
    ...ratesOf(answers.judge),
    ...diagnosis,
    untested: probes.filter(({ standing }) => standing === "untested").map(({ name }) => name),
    moreRecords: isFinished && decision === "inconclusive" ? gate?.moreRecords : undefined,
    criteria: gate?.criteria.map((criterion) => criterionRow(criterion, facts.limits)) ?? [],
    schemaCheck: ratesOf(answers.schema),
    probes,
    difficulties: difficultyRows(answers),
    passMarks: passMarksOf(answers.judge, evidence.scale),
    examples: evidence.probes.filter(isAtFault).flatMap((probe) => examplesOf(probe, exhibits)),
    failures: failuresOf(answers.judge, exhibits.rows) ?? null,
    flips: flipsOf(having(having(all, "judge", facts.judge), "condition", facts.condition)) ?? null,
    praise: praiseOf(answers.judge, { records: exhibits.records, seed, resamples }) ?? null,
    calibration: calibrationOf(answers.judge) ?? null,
    anchoring:
      isFinished && evidence.anchoring ? anchoringOf(firstAnswers(all, { judge: facts.judge }), resamples) : null,
    regression,
  };
  return Object.assign({ decision, reason: reasonOf(findings, pendingVerdicts) }, findings);
}

/** In a stopped audit the free check has seen plans that the judge has not. */
function answersOf(all: Selection, key: { judge: string; condition: string }): Answers {
  const { item } = all.table.columns;
  const judge = firstAnswers(all, key);
  const heard = new Set([...judge.verdicts].map((verdict) => item.codes[verdict]));
  const schema = firstAnswers(all, { judge: SCHEMA_JUDGE, condition: key.condition });
  return { judge, schema: where(schema, (verdict) => heard.has(item.codes[verdict])) };
}

function countsOf(selection: Selection): Counts {
  const n = where(selection, (verdict) => isValid(selection.table, verdict)).verdicts.length;
  return { n, failed: selection.verdicts.length - n };
}

function criterionRow({ measure, probe, records, flagged, standing }: JudgedCriterion, limits: Limits): CriterionRow {
  const [overall, each] =
    measure === "detection"
      ? [limits.minDetection, limits.minProbeDetection]
      : [limits.maxFalseAlarms, limits.maxProbeFalseAlarms];
  return { measure, probe, records, flagged, limit: probe === undefined ? overall : each, standing };
}

function probeRow({ name, kind, description, needs }: Probe, answers: Answers, evidence: AuditEvidence): ProbeRow {
  const { gate, exhibits } = evidence;
  const own = having(answers.judge, "generator", name);
  const made = exhibits.plans.filter(({ generator }) => generator === name).length;
  const unjudged = !gate && made >= FEWEST_RECORDS_FOR_A_PROBE ? "open" : "untested";
  return {
    name,
    kind,
    description,
    needs,
    ...countsOf(own),
    flagged: flagRate(own),
    standing: gate?.criteria.find(({ probe }) => probe === name)?.standing ?? unjudged,
    schemaCheck: flagRate(having(answers.schema, "generator", name)),
  };
}

function difficultyRows({ judge, schema }: Answers): DifficultyRow[] {
  return groupBy(judge, ["difficulty"]).map((group) => ({
    ...group.key,
    ...countsOf(group),
    ...ratesOf(group),
    schemaCheck: ratesOf(having(schema, "difficulty", group.key.difficulty)),
  }));
}
