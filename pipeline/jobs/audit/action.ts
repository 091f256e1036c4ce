import { InputError } from "../../records/errors.js";
import { column, tableOf } from "../../report/table.js";
import type { Action } from "../../terminal/command.js";
import { EXIT, type ExitCode } from "../../terminal/exit-codes.js";
import { printBlocks, printEstimate, printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import { audit } from "./audit.js";
import { type EndingEstimate, estimateAudit } from "./estimate.js";
import { auditReport } from "./report.js";
import type { AuditOptions } from "./setup.js";

const EXIT_CODES = { pass: EXIT.done, fail: EXIT.gateFailed, inconclusive: EXIT.gateInconclusive };

const ENDINGS: Record<EndingEstimate["ending"], string> = {
  "first-round": "In the first round, as a plain fail does",
  "likely-pass": "At the first chance of a pass",
  most: "In the last round, for a judge near a limit",
};

/** What `voirdire audit` does: it runs `audit` of audit.ts, prints the result and picks the exit code. */
export const auditCommand: Action<AuditOptions> = async (_operands, { judge, ...flags }) => {
  if (judge === undefined) {
    throw new InputError("audit needs --judge", { fix: "For example: voirdire audit --judge simulated:order-blind" });
  }
  const options = { ...flags, judge };
  if (flags.dryRun) return estimate(options, flags);
  const { summary: _summary, ...result } = await watched((watch) => audit({ ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(auditReport(result, result.models), result);
  return exitCodeFor(result.pending, EXIT_CODES[result.decision]);
};

async function estimate(options: AuditOptions, flags: { json?: boolean }): Promise<ExitCode> {
  const result = await watched((watch) => estimateAudit({ ...options, ...watch }));
  const exitCode = await printEstimate(result, flags);
  if (flags.json || result.calls === 0) return exitCode;
  const table = tableOf("endings", result.endings, [
    column("ending", "If the audit ends", "text", (row) => ENDINGS[row.ending]),
    column("records", "Records", "count", (row) => row.records),
    column("calls", "Calls", "count", (row) => row.calls),
    column("cost", "Likely cost", "dollars", (row) => row.cost),
    column("costAtMost", "At most", "dollars", (row) => row.costAtMost),
  ]);
  console.log();
  printBlocks([{ kind: "table", table }]);
  return exitCode;
}
