import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { LikelyCost } from "../../engine/cost-estimate.js";
import type { Output } from "../../engine/output.js";
import { isFolder } from "../../engine/read-verdicts.js";
import { withRun } from "../../engine/run.js";
import { BASELINE_FILE, claimRunFile, JOBS, VERDICTS_FILE } from "../../engine/run-folder.js";
import type { StoredRun } from "../../engine/stored-run.js";
import type { LoadedStudy } from "../../engine/study.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import type { Round } from "./analysis/rounds.js";
import { likelyAuditCost } from "./estimate.js";
import { type AuditResult, auditPresenter } from "./presenter.js";
import { auditToJunit } from "./report/junit.js";
import { holdRounds } from "./rounds.js";
import { type AuditOptions, setUpAudit } from "./setup.js";

const JUNIT_OPENING = /^<\?xml .*\s+<testsuites .*\s+<testsuite name="voirdire audit /;

/** Puts a judge to planted faults and harmless edits until the gate decides, and writes the run folder. */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const setup = await setUpAudit(options);
  const { out, judge, condition, limits, rounds, studyAt } = setup;
  let round = rounds[0] as Round;
  const { data = [], against, junit, store } = options;
  const job = { kind: JOBS.audit };
  const inputs = against === undefined || setup.earlier?.isReplaced ? data : [...data, verdictsFileOf(against)];
  const junitOptions = { job, inputs, out, store, flag: "--junit", opening: JUNIT_OPENING };
  const junitFile = junit === undefined ? undefined : claimRunFile(junit, junitOptions);
  const claim = { job, inputs, files: [BASELINE_FILE], data: (): LoadedStudy => studyAt(rounds.at(-1) as Round) };
  const result = await withRun(studyAt(round), { ...options, claim, out }, async (run) => {
    let isPending = false;
    let last: StoredRun | undefined;
    const hold = async (next: Round): Promise<VerdictTable | undefined> => {
      round = next;
      const likelyCost = (): Promise<LikelyCost> => likelyAuditCost(run, { ...setup, round }, options);
      const { table, coverage, run: stored } = await run.evaluate(studyAt(round), { likelyCost });
      last = stored;
      isPending = coverage.pending.verdicts > 0;
      return isPending ? undefined : table;
    };
    const gate = await holdRounds({ rounds, limits, judge: judge.name, condition, hold });

    const anchoring = Boolean(options.anchoring) && !isPending;
    const stored = last && !anchoring ? last : await run.collect(studyAt(round, { anchoring }));
    const isOwnBaseline = setup.earlier?.isReplaced ?? false;
    if (isOwnBaseline) keepBaseline(run.output);
    const audited = await run.publish(stored, auditPresenter(setup, { loaded: stored.loaded, round, gate, anchoring }));
    // A baseline outlives the audit that fails against it, or the next would find that nothing is worse.
    const isStillNeeded = audited.pending.length > 0 || (isOwnBaseline && audited.decision === "fail");
    if (!isStillNeeded) await run.output.save(() => run.output.remove(BASELINE_FILE));
    return audited;
  });
  await junitFile?.save(() => junitFile.write(basename(junit as string), auditToJunit(result)));
  return result;
}

function verdictsFileOf(path: string): string {
  return isFolder(path) ? join(path, VERDICTS_FILE) : path;
}

/** Copies the verdicts that are about to be replaced, unless an older baseline is being kept already. */
function keepBaseline(output: Output): void {
  if (existsSync(join(output.folder, BASELINE_FILE))) return;
  output.write(BASELINE_FILE, readFileSync(join(output.folder, VERDICTS_FILE), "utf8"));
  output.commit();
}
