import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { refuseOptions } from "../../engine/job-options.js";
import { isFolder } from "../../engine/read-verdicts.js";
import { claimFolder, defaultFolder, JOBS, jobOn, SUMMARY_FILE, VERDICTS_FILE } from "../../engine/run-folder.js";
import { readJudgeFiles } from "../../formats/agent-judge-bench/judge-files.js";
import { findRelease } from "../../formats/agent-judge-bench/release.js";
import { InputError } from "../../records/errors.js";
import { analyzeRunFolder, holdsRun } from "./folder.js";
import type { Analysis, AnalyzeOptions, AnalyzeResult } from "./options.js";
import { analyzeRows, tableSource } from "./rows.js";

/** Summarizes a run folder, a verdict table or the released AgentJudgeBench files, and writes the report. No call is made. */
export async function analyze(path: string, options: AnalyzeOptions = {}): Promise<AnalyzeResult> {
  return (await analyzePath(path, options)).result;
}

export async function analyzePath(path: string, options: AnalyzeOptions): Promise<Analysis> {
  const name = nameOf(path);
  const rebuilt = isFolder(path) ? await analyzeRunFolder(path, options) : undefined;
  if (rebuilt) return rebuilt;

  const out = options.out ?? freeFolder(name, path);
  const hasVerdicts = isFolder(path) && existsSync(join(path, VERDICTS_FILE));
  const source = hasVerdicts ? join(path, VERDICTS_FILE) : path;
  const inputs = isFolder(source) ? [] : [source];
  const output = await claimFolder(out, { job: jobOn(JOBS.analysis, source, out), files: [SUMMARY_FILE], inputs });
  const release = hasVerdicts ? undefined : await findRelease(path);
  if (release) {
    refuseOptions(options, ["scale", "passAt", "columns"], "the released files have their own fields and scales");
    const read = readJudgeFiles.bind(undefined, release);
    return analyzeRows({ origin: "released", place: path, read }, { ...options, name, output });
  }
  if (isFolder(path) && !hasVerdicts) {
    throw new InputError(`this folder holds no finished run, no ${VERDICTS_FILE} and no AgentJudgeBench judge file`, {
      place: path,
      fix: "Name a table inside it. If a run was cut short here, run it again.",
    });
  }
  return analyzeRows(tableSource(path, options), { ...options, name, output });
}

/** `geobenchx/verdicts.csv` is called `geobenchx`. */
function nameOf(path: string): string {
  const whole = resolve(path);
  const stem = isFolder(path) ? basename(whole) : basename(whole).replace(/(\.[a-z]+)?(\.gz)?$/i, "");
  return (/^(verdicts|data|judges)$/.test(stem) ? basename(dirname(whole)) : stem) || "verdicts";
}

function freeFolder(name: string, source: string): string {
  const folder = defaultFolder(name);
  const isTaken = holdsRun(folder) || [source, dirname(source)].some((own) => resolve(own) === resolve(folder));
  return isTaken ? `${folder}-analysis` : folder;
}
