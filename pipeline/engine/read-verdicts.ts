import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readTextFile } from "../formats/text-file.js";
import { readVerdictFiles, type VerdictFileOptions } from "../formats/verdict-files.js";
import { valueAt } from "../records/arguments.js";
import { InputError } from "../records/errors.js";
import { tryParseJson } from "../records/json.js";
import { SCORE_TOLERANCE, type Scale, toUnit } from "../records/scale.js";
import type { VerdictRow } from "../records/verdict.js";
import { type VerdictTable, VerdictTableBuilder } from "../table/verdict-table.js";
import { SUMMARY_FILE, VERDICTS_FILE } from "./run-folder.js";

/** Reads run folders and verdict tables into one table, for jobs that need to tell a pass from a fail. */
export async function readVerdicts(paths: string[], options: VerdictFileOptions): Promise<VerdictTable> {
  const builder = new VerdictTableBuilder();
  await eachVerdictRow(paths, options, (row) => {
    if (row.scale.unordered) {
      throw new InputError("on an unordered scale nothing is a pass or a fail", { fix: 'Use "voirdire analyze".' });
    }
    builder.add(row);
  });
  return builder.build();
}

/** Streams the rows, with the reasons that a table does not keep. */
export async function eachVerdictRow(
  paths: string[],
  options: VerdictFileOptions,
  onRow: (row: VerdictRow) => void,
): Promise<void> {
  const files = paths.map((path) => (isFolder(path) ? join(path, VERDICTS_FILE) : path));
  let [rows, weighted] = [0, 0];
  const highest = new Map<Scale, number>();
  await readVerdictFiles(files, options, (row) => {
    onRow(row);
    rows++;
    if (row.samplingWeight !== undefined) weighted++;
    if (row.faulty === undefined) highest.set(row.scale, Math.max(highest.get(row.scale) ?? 0, row.reference ?? 0));
  });
  for (const [scale, reference] of highest) checkUnits(scale, reference, files.join(", "));
  const byStrata = weighted === 0 && files.find(wasLabelledByStrata);
  if (byStrata) {
    throw new InputError("this run's labels were drawn by strata, and its verdicts have no sampling weights yet", {
      place: byStrata,
      fix: `Label a plan of every stratum, and run "voirdire analyze ${dirname(byStrata)}".`,
    });
  }
  if (rows > 0) return;
  throw new InputError("there are no verdicts here", {
    place: files.join(", "),
    fix: "Name a run folder, or a table with a header and a row for each score.",
  });
}

/** References of 1 and 0 beside scores out of 10 would make every plan faulty. `highest` is from 0 to 1. */
function checkUnits(scale: Scale, highest: number, place: string): void {
  if (scale.labels || scale.max <= 1 || highest === 0 || highest > toUnit(scale, 1) + SCORE_TOLERANCE) return;
  throw new InputError(`no reference is above 1, though the scale runs to ${scale.max}`, {
    place,
    fix: 'If 1 means a correct plan, write pass and fail for 1 and 0. If every plan is faulty, say so in a "faulty" column.',
  });
}

/** Whether a file is the verdicts of a run whose reference is a stratified sample of labels. */
function wasLabelledByStrata(file: string): boolean {
  const path = join(dirname(file), SUMMARY_FILE);
  if (basename(file) !== VERDICTS_FILE || !existsSync(path)) return false;
  const summary = tryParseJson(readTextFile(path));
  return (
    valueAt(summary, ["coverage", "reference"]) === "human" && valueAt(summary, ["human", "design"]) === "stratified"
  );
}

/** False for a path that cannot be looked at, too: reading it says why. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
