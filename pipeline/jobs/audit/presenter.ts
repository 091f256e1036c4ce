import type { RunResult } from "../../engine/result.js";
import type { Presenter } from "../../engine/run.js";
import type { LoadedStudy } from "../../engine/study.js";
import { metricsByRequest } from "../../judging/rubric/rubric.js";
import type { VerdictRow } from "../../records/verdict.js";
import { countValues } from "../../stats/column.js";
import { rounded } from "../../table/summarize.js";
import type { JudgeRow, Summary } from "../../table/summary.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { assembleAudit } from "./analysis/assemble.js";
import type { Audit } from "./analysis/audit.js";
import type { GateResult } from "./analysis/gate.js";
import type { Round } from "./analysis/rounds.js";
import { auditReport } from "./report/report.js";
import type { AuditSetup } from "./setup.js";

/** The decision on a judge, with the figures behind it. */
export interface AuditResult extends Audit, RunResult {}

/** Where the rounds ended. */
export interface Ending {
  loaded: LoadedStudy;
  round: Round;
  gate: GateResult | undefined;
  anchoring: boolean;
}

const LONGEST_REASON = 1000;
const WITHHELD = { value: null, reason: "Alignment misleads on probes, so an audit does not give it." };

export function auditPresenter(setup: AuditSetup, { loaded, round, gate, anchoring }: Ending): Presenter<AuditResult> {
  const { judge, condition, limits, pool, earlier } = setup;
  const rows = new Map<string, VerdictRow[]>();
  return {
    subject: judge.name,
    onRow(row): void {
      if (row.judge !== judge.name || row.condition !== condition || row.repeat !== 0) return;
      rows.set(row.item, [...(rows.get(row.item) ?? []), { ...row, reason: clipped(row.reason) }]);
    },
    present(run, table): ReturnType<Presenter<AuditResult>["present"]> {
      const { name, rubric, simulated, scale } = judge;
      const calls = judge.endpoint ? run.replies.new + run.replies.reused : callsWithoutEndpoint(table, loaded);
      const audit = rounded(
        assembleAudit(table, {
          facts: {
            judge: name,
            rubric,
            condition,
            simulated,
            records: round.records,
            ...pool.intake,
            calls,
            limits,
          },
          scale,
          seed: loaded.study.seed,
          probes: pool.probes,
          exhibits: { ...loaded, rows },
          gate,
          pendingVerdicts: run.summary.coverage?.pending.verdicts ?? 0,
          anchoring,
          before: earlier?.verdicts,
        }),
      );
      const result = { ...audit, ...run, summary: summaryOf(run.summary, audit) };
      return { result, report: auditReport(audit, run.models), keepsResult: true };
    },
  };
}

function clipped(reason: string | undefined): string | undefined {
  return reason && reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason;
}

/** What a model in this judge's place would have been sent. */
function callsWithoutEndpoint({ columns }: VerdictTable, { study: { judges } }: LoadedStudy): number {
  const [judge] = judges;
  const rubric = judge?.rubrics?.[0];
  const verdicts = countValues(columns.judge)[columns.judge.values.indexOf(judge?.name ?? "")] ?? 0;
  return verdicts * (rubric ? metricsByRequest(rubric).length : 1);
}

/** On probes, a judge that passes everything aligns better than one that catches every fault. */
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
