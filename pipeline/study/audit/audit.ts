import type { Round } from "../../analysis/audit/rounds.js";
import type { VerdictTable } from "../../analysis/verdict-table.js";
import { withRun } from "../run.js";
import type { StoredRun } from "../stored-run.js";
import { dropEarlierVerdicts, keepEarlierVerdicts } from "./against.js";
import { type AuditResult, auditPresenter } from "./presenter.js";
import { holdRounds } from "./rounds.js";
import { type AuditOptions, setUpAudit } from "./setup.js";

/** Puts a judge to planted faults and harmless edits until the gate decides, and writes the run folder. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const setup = await setUpAudit(options);
  const { out, judge, condition, limits, rounds, studyAt } = setup;
  let round = rounds[0] as Round;
  const result = await withRun(studyAt(round), { ...options, out }, async (run) => {
    let isPending = false;
    let last: StoredRun | undefined;
    const hold = async (next: Round): Promise<VerdictTable | undefined> => {
      round = next;
      const { table, coverage, run: stored } = await run.evaluate(studyAt(round));
      last = stored;
      isPending = coverage.pending.verdicts > 0;
      return isPending ? undefined : table;
    };
    const gate = await holdRounds({ rounds, limits, judge: judge.name, condition, hold });

    const anchoring = Boolean(options.anchoring) && !isPending;
    const stored = last && !anchoring ? last : await run.collect(studyAt(round, { anchoring }));
    if (setup.earlier?.isReplaced) keepEarlierVerdicts(out);
    return run.publish(stored, auditPresenter(setup, { loaded: stored.loaded, round, gate, anchoring }));
  });
  if (result.pending.length === 0) dropEarlierVerdicts(out);
  return result;
}
