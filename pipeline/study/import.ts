import { statSync } from "node:fs";
import { join } from "node:path";
import { VerdictTableBuilder } from "../analysis/verdict-table.js";
import { type DataOptions, nothingFound, surveyFiles } from "../formats/dataset.js";
import { listFiles } from "../formats/list-files.js";
import { planToJson, recordToJson } from "../formats/own-files.js";
import type { Source } from "../formats/source.js";
import { isTableName } from "../formats/table-objects.js";
import { fieldOf } from "../formats/tidy-rows.js";
import type { VerdictFileOptions } from "../formats/verdict-files.js";
import { verdictLine } from "../formats/verdict-lines.js";
import { Replacement, writeJsonLines } from "../formats/write-file.js";
import { InputError, type Warn } from "../records/errors.js";
import { eachVerdictRow } from "./analyze/read-verdicts.js";
import { type DatasetSummary, summarizeDataset } from "./import-summary.js";
import { defaultFolder, PLANS_FILE, STORE_FILE, VERDICTS_FILE } from "./run-folder.js";
import { DEFAULT_SEED } from "./study.js";

export interface ImportOptions extends DataOptions, Pick<VerdictFileOptions, "scale" | "passAt" | "columns"> {
  /** Default: `reports/import`. */
  out?: string;
  seed?: number;
}

export interface ImportResult extends DatasetSummary {
  files: { path: string; format: string }[];
  verdicts: number;
  /** Rows and files left out under `skipInvalid`. */
  skipped: number;
  /** All that was left out, changed or assumed. */
  notes: string[];
  written: string[];
}

const RECORDS_FILE = "records.jsonl";
const FAULTS_SHOWN = 5;

/** Reads files of any known format, and writes the records, plans and verdicts that they hold in voirdire's own. */
export async function importFiles(paths: string[], options: ImportOptions = {}): Promise<ImportResult> {
  const { out = defaultFolder("import"), seed = DEFAULT_SEED } = options;
  refuseOverwriting(paths, out);
  const notes: string[] = [];
  const warn: Warn = (message) => void notes.push(message);
  const tables: string[] = [];
  const claims = (source: Source, named: boolean): boolean =>
    holdsVerdicts(source, named, options) && tables.push(source.path) > 0;
  const survey = await surveyFiles(paths, { ...options, seed, warn, claims });
  const { records, plans } = survey;
  if (records.length + plans.length + tables.length === 0) {
    if (notes.length === 0) throw nothingFound("records, plans or verdicts", paths);
    throw new InputError("nothing here can be imported", { place: paths.join(", "), fix: notes.join(" ") });
  }

  if (records.some(({ world }) => world)) {
    warn("A records file holds no world. To execute plans, name the world's folder in place of the imported records.");
  }

  // Verdicts go first: they are checked as they are written, and a fault must leave the folder as it was.
  const { verdicts, skipped } = await writeVerdicts(tables, join(out, VERDICTS_FILE), { ...options, warn });
  if (records.length > 0) writeJsonLines(join(out, RECORDS_FILE), records, recordToJson);
  if (plans.length > 0) writeJsonLines(join(out, PLANS_FILE), plans, planToJson);
  const counts = { [RECORDS_FILE]: records.length, [PLANS_FILE]: plans.length, [VERDICTS_FILE]: verdicts };
  const written: string[] = [];
  for (const [name, count] of Object.entries(counts)) {
    if (count > 0) written.push(join(out, name));
    else if (identityOf(join(out, name))) warn(`${join(out, name)} is from earlier, and was left as it was.`);
  }
  return {
    files: [...survey.files, ...tables.map((path) => ({ path, format: "verdict table" }))],
    ...summarizeDataset(survey),
    verdicts,
    skipped: survey.invalid + skipped,
    notes,
    written,
  };
}

/** A spreadsheet that the user names can be nothing else, and the verdict reader says which columns it lacks. */
function holdsVerdicts({ path, firstRow }: Source, named: boolean, { columns = {} }: ImportOptions): boolean {
  const has = (field: "item" | "reference"): boolean =>
    fieldOf(firstRow, ...[columns[field] ?? field].flat()) !== undefined;
  return (
    (has("item") && (has("reference") || "score" in firstRow)) || (named && (isTableName(path) || "score" in columns))
  );
}

async function writeVerdicts(
  tables: string[],
  path: string,
  { scale, passAt, columns, skipInvalid, warn }: ImportOptions & { warn: Warn },
): Promise<{ verdicts: number; skipped: number }> {
  const counts = { verdicts: 0, skipped: 0 };
  if (tables.length === 0) return counts;
  const skip = (error: InputError): void => {
    if (++counts.skipped <= FAULTS_SHOWN) warn(`Left out: ${error.message}`);
  };
  const options: VerdictFileOptions = {
    ...{ scale, passAt, columns, warn },
    onInvalid: skipInvalid ? skip : undefined,
    onAssumedScale: ({ name }) => warn(`The scale was assumed from the scores: ${name}. --scale sets another.`),
  };
  // The table refuses what `analyze` would, such as a verdict that is given twice.
  const table = new VerdictTableBuilder();
  const file = new Replacement(path);
  try {
    await eachVerdictRow(tables, options, (row) => {
      table.add(row);
      file.write(verdictLine(row));
      counts.verdicts++;
    });
    table.build();
    file.commit();
  } finally {
    file.discard();
  }
  if (counts.skipped > 0) warn(`Verdicts left out as invalid: ${counts.skipped}.`);
  return counts;
}

function refuseOverwriting(paths: string[], out: string): void {
  const fix = "Choose a folder of its own, outside the input.";
  if (identityOf(join(out, STORE_FILE))) throw new InputError(`${out} is a run folder`, { place: "--out", fix });
  const targets = [RECORDS_FILE, PLANS_FILE, VERDICTS_FILE].flatMap((name) => identityOf(join(out, name)) ?? []);
  const input = listFiles(paths).find(({ path }) => targets.includes(identityOf(path) ?? ""));
  if (input) throw new InputError(`${input.path} is an input, and could be written over`, { place: "--out", fix });
}

/** The same for every link to a file and every spelling of its path. Undefined if there is no such file. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
