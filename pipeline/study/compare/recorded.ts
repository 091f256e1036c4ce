import { statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { contestOf } from "../../analysis/compare/contest.js";
import { comparisonOf } from "../../analysis/compare/describe.js";
import { Flips } from "../../analysis/compare/flips.js";
import { summarize } from "../../analysis/summarize.js";
import { readTextFile } from "../../formats/text-file.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, tryParseJson } from "../../records/json.js";
import { compareReport } from "../../report/compare/report.js";
import { eachVerdictRow, readVerdicts } from "../read-verdicts.js";
import { defaultFolder, writeReport } from "../run-folder.js";
import { surroundings } from "../session.js";
import { DEFAULT_SEED } from "../study.js";
import type { CompareOptions, CompareResult } from "./options.js";

/** Whether a source holds verdicts. Anything else is a study, which in JSON is one object that is no verdict. */
export function isRecorded(source: CompareOptions["source"]): source is string {
  if (typeof source !== "string" || /\.ya?ml$/i.test(source)) return false;
  if (!/\.json$/i.test(source) || statSync(source, { throwIfNoEntry: false })?.isDirectory()) return true;
  const content = tryParseJson(readTextFile(source));
  return !isJsonObject(content) || "item" in content;
}

/** Compares the verdicts of a run folder or a table, with no call. */
export async function compareRecorded(path: string, options: CompareOptions): Promise<CompareResult> {
  const { seed = DEFAULT_SEED, scale, passAt } = options;
  const name = basename(resolve(path), extname(path));
  const { out = defaultFolder(`${name}-compare`) } = options;
  if (resolve(out) === resolve(path)) {
    throw new InputError("this would replace the run's own report", {
      place: "--out",
      fix: `Choose another folder, such as ${join(path, "compare")}.`,
    });
  }
  const table = await readVerdicts([path], { scale, passAt, warn: surroundings(options).warn });
  const contest = contestOf(table, { ...options, seed });
  const flips = new Flips(contest, seed);
  await eachVerdictRow([path], { scale, passAt, warn: () => {} }, (row) => flips.note(row));
  const comparison = comparisonOf(contest, flips);
  const result: CompareResult = {
    winner: comparison.winner,
    comparison,
    rubricsTried: null,
    confirmation: false,
    notes: [],
    name,
    out,
    summary: { ...summarize(table, { seed }), comparison },
    replies: { new: 0, reused: 0 },
    spend: { calls: 0, cost: 0 },
    models: [],
    pending: [],
  };
  await writeReport(out, result.summary, compareReport(result));
  return result;
}
