import { basename, extname, resolve } from "node:path";
import { writeSummary } from "../../engine/manifest.js";
import { eachVerdictRow, isFolder, readVerdicts } from "../../engine/read-verdicts.js";
import { claimFolder, defaultFolder, JOBS, jobOn, SUMMARY_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED } from "../../engine/study.js";
import { readTextFile } from "../../formats/text-file.js";
import type { InputError } from "../../records/errors.js";
import { isJsonObject, tryParseJson } from "../../records/json.js";
import { count } from "../../records/phrases.js";
import { summarize } from "../../table/summarize.js";
import { NO_CALLS } from "../analyze/rows.js";
import { contestOf } from "./analysis/contest.js";
import { comparisonOf } from "./analysis/describe.js";
import { Flips } from "./analysis/flips.js";
import type { CompareOptions, CompareResult } from "./options.js";
import { compareReport } from "./report/report.js";

/** Whether a source holds verdicts. Anything else is a study, which in JSON is one object that is no verdict. */
export function isRecorded(source: CompareOptions["source"]): source is string {
  if (typeof source !== "string" || /\.ya?ml$/i.test(source)) return false;
  if (!/\.json$/i.test(source) || isFolder(source)) return true;
  const content = tryParseJson(readTextFile(source));
  return !isJsonObject(content) || "item" in content;
}

/** Compares the verdicts of a run folder or a table, with no call. */
export async function compareRecorded(path: string, options: CompareOptions): Promise<CompareResult> {
  const { seed = DEFAULT_SEED, scale, passAt, columns, skipInvalid } = options;
  const name = basename(resolve(path), extname(path));
  const { out = defaultFolder(`${name}-compare`) } = options;
  const job = jobOn(JOBS.recordedComparison, path, out);
  const output = await claimFolder(out, { job, files: [SUMMARY_FILE], inputs: isFolder(path) ? [] : [path] });
  const invalid: InputError[] = [];
  const reading = {
    scale,
    passAt,
    columns,
    onInvalid: skipInvalid ? (error: InputError): void => void invalid.push(error) : undefined,
  };
  const table = await readVerdicts([path], { ...reading, warn: surroundings(options).warn });
  const notes = invalid[0] ? [`Left out as invalid: ${count(invalid.length, "row")}. ${invalid[0].message}`] : [];
  const contest = contestOf(table, { ...options, seed });
  const flips = new Flips(contest, seed);
  await eachVerdictRow([path], { ...reading, warn: () => {} }, (row) => flips.note(row));
  const comparison = comparisonOf(contest, flips);
  const result: CompareResult = {
    winner: comparison.winner,
    comparison,
    rubricsTried: null,
    confirmation: false,
    notes,
    name,
    out,
    summary: { ...summarize(table, { seed }), comparison },
    ...NO_CALLS,
    models: [],
  };
  await output.save(() => writeSummary(output, result.summary, compareReport(result)));
  return result;
}
