import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { LikelyCost } from "../../engine/cost-estimate.js";
import type { Output } from "../../engine/output.js";
import { isFolder } from "../../engine/read-verdicts.js";
import { type Run, withRun } from "../../engine/run.js";
import { BASELINE_FILE, claimRunFile, JOBS, VERDICTS_FILE } from "../../engine/run-folder.js";
import type { LoadedStudy } from "../../engine/study.js";
import type { Tabulation } from "../../engine/tabulate.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { withLabels } from "../labels/presenter.js";
import { likelyAuditCost } from "./estimate.js";
import { auditPresenter } from "./findings.js";
import { type Round, runRounds } from "./gate.js";
import { auditToJunit } from "./junit.js";
import type { AuditResult } from "./result.js";
import { type AuditOptions, type AuditSetup, setUpAudit } from "./setup.js";

/** How our own JUnit file begins, which tells it from a file that must not be replaced. */
const JUNIT_OPENING = /^<\?xml .*\s+<testsuites .*\s+<testsuite name="voirdire audit /;

/**
 * Puts a judge to planted faults and harmless edits until the gate decides, and writes the run folder.
 *
 * 1. setup.ts checks the options, and probe-pool.ts makes the plans of each round.
 * 2. The engine gets a round's verdicts, and gate.ts decides from them or asks for a larger round.
 * 3. findings.ts works out the figures of result.ts, and report.ts lays them out.
 */
export async function audit(options: AuditOptions): Promise<AuditResult> {
  const setup = await setUpAudit(options);
  const { out, rounds, studyAt, earlier } = setup;
  const { data = [], against, junit, store } = options;
  const job = { kind: JOBS.audit };
  const inputs = against === undefined || earlier?.isInOutFolder ? data : [...data, verdictsFileOf(against)];
  const junitOptions = { job, inputs, out, store, flag: "--junit", opening: JUNIT_OPENING };
  const junitFile = junit === undefined ? undefined : claimRunFile(junit, junitOptions);
  const claim = { job, inputs, files: [BASELINE_FILE], data: (): LoadedStudy => studyAt(rounds.at(-1) as Round) };
  const first = studyAt(rounds[0] as Round);
  const result = await withRun(first, { ...options, claim, out }, (run) => auditIn(run, setup, options));
  await junitFile?.save(() => junitFile.write(basename(junit as string), auditToJunit(result)));
  return result;
}

async function auditIn(run: Run, setup: AuditSetup, options: AuditOptions): Promise<AuditResult> {
  const { judge, condition, limits, rounds, studyAt, earlier } = setup;
  let round = rounds[0] as Round;
  let latest: Tabulation | undefined;
  const verdictsAt = async (next: Round): Promise<VerdictTable | undefined> => {
    round = next;
    const likelyCost = (): Promise<LikelyCost> => likelyAuditCost(run, { ...setup, round }, options);
    latest = await run.evaluate(studyAt(round), { likelyCost });
    return latest.coverage.pending.verdicts > 0 ? undefined : latest.table;
  };
  const gate = await runRounds({ rounds, limits, judge: judge.name, condition, verdictsAt });

  const anchoring = Boolean(options.anchoring) && !latest?.coverage.pending.verdicts;
  const stored = latest && !anchoring ? latest.run : await run.collect(studyAt(round, { anchoring }));
  if (earlier?.isInOutFolder) keepBaseline(run.output);
  const result = await run.publish(
    stored,
    withLabels(auditPresenter(setup, { loaded: stored.loaded, round, gate, anchoring })),
  );
  // A baseline outlives the audit that fails against it, or the next would find that nothing is worse.
  const isStillNeeded = result.pending.length > 0 || (earlier?.isInOutFolder && result.decision === "fail");
  if (!isStillNeeded) await run.output.save(() => run.output.remove(BASELINE_FILE));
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
