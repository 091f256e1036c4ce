import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { withoutKeys } from "../../engine/first-format.js";
import { refuseOptions } from "../../engine/job-options.js";
import type { Job } from "../../engine/output.js";
import { readRun } from "../../engine/read-run.js";
import { NOTHING_ASKED, type RunResult, readResult, type StoredResult } from "../../engine/result.js";
import { type Presenter, withRun } from "../../engine/run.js";
import { writeSummary } from "../../engine/run-files.js";
import {
  claimFolder,
  JOBS,
  jobIn,
  jobOn,
  MANIFEST_FILE,
  STORE_FILE,
  SUMMARY_FILE,
  VERDICTS_FILE,
} from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { copyRun, type StoredRun } from "../../engine/stored-run.js";
import type { Study } from "../../engine/study.js";
import { readTextFile } from "../../formats/text-file.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, type JsonObject, tryParseJson } from "../../records/json.js";
import { checkSchema } from "../../records/schema-check.js";
import type { Report } from "../../report/report.js";
import type { ModelUse } from "../../report/run-facts.js";
import { withStore } from "../../store/store.js";
import type { Summary } from "../../table/summary.js";
import type { StoredResultKind } from "../../terminal/command.js";
import { gridPresenter } from "../grid/run-study.js";
import { JOB_COMMANDS } from "../jobs.js";
import { withLabels } from "../labels/presenter.js";
import { withHumanLabels } from "../labels/report/human.js";
import type { Analysis, AnalyzeOptions } from "./options.js";
import { analyzeRows, tableSource, untilAborted } from "./rows.js";

interface Stored {
  run: StoredRun;
  /** The result of a job that keeps its own. */
  kept?: StoredResult;
}

const READING_OPTIONS = ["seed", "scale", "passAt", "columns", "skipInvalid"] as const;
const AS_IT_RAN = `a run folder is rebuilt as it ran (to read it otherwise, name its ${VERDICTS_FILE})`;

/** Whether the folder is that of a job, other than an analysis of verdicts. */
export function holdsRun(folder: string): boolean {
  const summary = objectIn(folder, SUMMARY_FILE) ?? {};
  if ("coverage" in summary || kindOf(summary)) return true;
  return existsSync(join(folder, STORE_FILE)) || objectIn(folder, MANIFEST_FILE)?.hashes !== undefined;
}

/** Undefined for a folder that no longer says which job made it. */
export async function analyzeRunFolder(folder: string, options: AnalyzeOptions): Promise<Analysis | undefined> {
  const stored = await readStoredRun(folder);
  const summary = objectIn(folder, SUMMARY_FILE);
  if (!stored && !(summary && holdsRun(folder))) return undefined;
  refuseOptions(options, READING_OPTIONS, AS_IT_RAN);
  const wouldLoseResult = !stored?.kept && kindOf(summary ?? {}) !== undefined;
  return stored && !wouldLoseResult ? fromStore(folder, stored, options) : fromFiles(folder, options);
}

/** A folder that is rebuilt in place goes on holding its own job. */
async function jobOf(folder: string, out: string): Promise<Job> {
  const analysis = jobOn(JOBS.analysis, folder, out);
  return (analysis.of === "." && (await jobIn(folder))) || analysis;
}

async function readStoredRun(folder: string): Promise<Stored | undefined> {
  if (!existsSync(join(folder, STORE_FILE))) return undefined;
  return withStore(join(folder, STORE_FILE), { readOnly: true }, async (store) => {
    const run = await readRun(store, process.env);
    const firstStudy = store.hasFirstSnapshot() && (store.readSnapshot()?.study as Study);
    return run && { run, kept: firstStudy ? withoutKeys(readResult(store), firstStudy) : readResult(store) };
  });
}

async function fromStore(folder: string, { run: stored, kept }: Stored, options: AnalyzeOptions): Promise<Analysis> {
  const { loaded } = stored;
  const { out = folder, onWarning } = options;
  const presenter = kept ? withLabels(await keptPresenter(kept, folder, options)) : gridPresenter(loaded);
  let report: Report | undefined;
  const present: Presenter<RunResult>["present"] = (run, table, data) => {
    const presented = presenter.present(run, table, data);
    ({ report } = presented);
    return presented;
  };
  const onRow = untilAborted(options.signal, presenter.onRow);
  const claim = { job: await jobOf(folder, out) };
  const runOptions = { claim, out, onWarning, stage: "report", store: join(folder, STORE_FILE) } as const;
  const result = await withRun(loaded, runOptions, (run) => {
    // The folder's own store is the shared one only when the report goes elsewhere.
    const { store, sharedStore } = run.session;
    return run.publish(sharedStore ? copyRun(stored, sharedStore, store) : stored, { ...presenter, present, onRow });
  });
  return { result: { skipped: 0, notes: [], ...result }, report: report as Report };
}

/** Shows a stored result as it was reached. */
async function keptPresenter(
  { result: kept, files }: StoredResult,
  place: string,
  options: AnalyzeOptions,
): Promise<Presenter<RunResult>> {
  const kind = kindOf({ ...kept, ...kept.summary });
  if (!kind) throw new InputError("this is the result of a job that is not known", { place, fix: "Upgrade voirdire." });
  const reportOf = await kind.loadReport();
  const counts = ({ judges }: Summary): string =>
    JSON.stringify(judges.map((row) => [row.n, row.failed, row.agreement]));
  return {
    subject: kind.subjectOf?.(kept.summary),
    present({ summary, ...facts }): ReturnType<Presenter<RunResult>["present"]> {
      if (counts(summary) !== counts(kept.summary)) {
        surroundings(options).warn(
          "The store's verdicts have changed since this result was reached, and it is shown as it was. Run its command again to bring it up to date.",
        );
      }
      const result = { ...kept, ...facts, pending: kept.pending };
      return { result, report: reportOf(result), keepsResult: true, files };
    },
  };
}

/** Which job a result or a summary is of, among those that keep theirs. */
function kindOf(fields: object): StoredResultKind | undefined {
  return JOB_COMMANDS.find(({ storedResult }) => storedResult && storedResult.field in fields)?.storedResult;
}

async function fromFiles(folder: string, options: AnalyzeOptions): Promise<Analysis> {
  const { out = folder } = options;
  const summary = checkSchema<Summary>("summary", objectIn(folder, SUMMARY_FILE), join(folder, SUMMARY_FILE));
  const manifest = objectIn(folder, MANIFEST_FILE) ?? {};
  const name = typeof manifest.name === "string" ? manifest.name : basename(resolve(folder));
  const models = (Array.isArray(manifest.models) ? manifest.models : []) as unknown as ModelUse[];
  const output = await claimFolder(out, { job: await jobOf(folder, out), files: [SUMMARY_FILE] });
  const kind = kindOf(summary);
  if (summary.analyses || !kind) {
    return analyzeRows(tableSource(folder, {}), { ...options, name, output, earlier: { summary, models } });
  }
  const result = { name, out, summary, ...NOTHING_ASKED, models, skipped: 0, notes: [] };
  const report = (await kind.loadReport())(result);
  await output.save(() => writeSummary(output, summary, withHumanLabels(report, summary)));
  return { result, report };
}

function objectIn(folder: string, file: string): JsonObject | undefined {
  const value = existsSync(join(folder, file)) ? tryParseJson(readTextFile(join(folder, file))) : undefined;
  return isJsonObject(value) ? value : undefined;
}
