import type { Round } from "../../analysis/audit/rounds.js";
import type { VerdictTable } from "../../analysis/verdict-table.js";
import { withRun } from "../run.js";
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
    const hold = async (next: Round): Promise<VerdictTable | undefined> => {
      round = next;
      const loaded = studyAt(round);
      await run.collect(loaded);
      const { table, coverage } = await run.tabulate(loaded);
      isPending = coverage.pending.verdicts > 0;
      return isPending ? undefined : table;
    };
    const gate = await holdRounds({ rounds, limits, judge: judge.name, condition, hold });

    const anchoring = Boolean(options.anchoring) && !isPending;
    const loaded = studyAt(round, { anchoring });
    if (anchoring) await run.collect(loaded);
    if (setup.earlier?.isReplaced) keepEarlierVerdicts(out);
    return run.publish(loaded, auditPresenter(setup, { loaded, round, gate, anchoring }));
  });
  if (result.pending.length === 0) dropEarlierVerdicts(out);
  return result;
}
