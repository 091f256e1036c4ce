import { existsSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { contestOf } from "../../analysis/compare/contest.js";
import { comparisonOf } from "../../analysis/compare/describe.js";
import { Flips } from "../../analysis/compare/flips.js";
import { summarize } from "../../analysis/summarize.js";
import { readTextFile } from "../../formats/text-file.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, tryParseJson } from "../../records/json.js";
import { count } from "../../records/phrases.js";
import { compareReport } from "../../report/compare/report.js";
import { eachVerdictRow, isFolder, readVerdicts } from "../analyze/read-verdicts.js";
import { NO_CALLS } from "../analyze/rows.js";
import { defaultFolder, STORE_FILE, SUMMARY_FILE, writeReport } from "../run-folder.js";
import { surroundings } from "../session.js";
import { DEFAULT_SEED } from "../study.js";
import type { CompareOptions, CompareResult } from "./options.js";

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
  if (resolve(out) === resolve(path) || holdsOtherReport(out)) {
    throw new InputError(`this would replace the report of the run in ${out}`, {
      place: "--out",
      fix: `Choose another folder, such as ${join(out, "compare")}.`,
    });
  }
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
  await writeReport(out, result.summary, compareReport(result));
  return result;
}

/** Only an earlier comparison of recorded verdicts may be written over. */
function holdsOtherReport(folder: string): boolean {
  if (existsSync(join(folder, STORE_FILE))) return true;
  if (!existsSync(join(folder, SUMMARY_FILE))) return false;
  const summary = tryParseJson(readTextFile(join(folder, SUMMARY_FILE)));
  return !isJsonObject(summary) || !("comparison" in summary) || "coverage" in summary;
}
