import { existsSync } from "node:fs";
import { join } from "node:path";
import { claimFile, type Output } from "../../engine/output.js";
import { eachVerdictRow } from "../../engine/read-verdicts.js";
import { defaultFolder, PLANS_FILE, STORE_FILE, VERDICTS_FILE } from "../../engine/run-folder.js";
import { DEFAULT_SEED } from "../../engine/study.js";
import { type DataOptions, nothingFound, type Survey, surveyFiles } from "../../formats/dataset.js";
import { planToJson, recordToJson } from "../../formats/own-files.js";
import type { Source } from "../../formats/source.js";
import { isTableName } from "../../formats/table-objects.js";
import { fieldOf } from "../../formats/tidy-rows.js";
import type { VerdictFileOptions } from "../../formats/verdict-files.js";
import { verdictLine } from "../../formats/verdict-rows.js";
import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { type DependencySource, hasGroundTruth } from "../../records/record.js";
import { VerdictTableBuilder } from "../../table/verdict-table.js";
import { type PassK, recordedPassK } from "../grid/execution/pass-k.js";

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
  if (existsSync(join(out, STORE_FILE))) {
    throw new InputError(`${out} is a run folder`, { place: "--out", fix: "Choose a folder of its own." });
  }
  const output = claimFile(join(out, "import"), { job: { kind: "import" }, inputs: paths });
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

  const { verdicts, skipped } = await output.save(() => {
    if (records.length > 0) output.writeJsonLines(RECORDS_FILE, records, recordToJson);
    if (plans.length > 0) output.writeJsonLines(PLANS_FILE, plans, planToJson);
    return writeVerdicts(tables, output, { ...options, warn });
  });
  const counts = { [RECORDS_FILE]: records.length, [PLANS_FILE]: plans.length, [VERDICTS_FILE]: verdicts };
  const written: string[] = [];
  for (const [name, count] of Object.entries(counts)) {
    if (count > 0) written.push(join(out, name));
    else if (existsSync(join(out, name))) warn(`${join(out, name)} is from earlier, and was left as it was.`);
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
  output: Output,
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
  const file = output.open(VERDICTS_FILE);
  await eachVerdictRow(tables, options, (row) => {
    table.add(row);
    file.write(verdictLine(row));
    counts.verdicts++;
  });
  table.build();
  if (counts.skipped > 0) warn(`Verdicts left out as invalid: ${counts.skipped}.`);
  return counts;
}

export interface DatasetSummary {
  records: number;
  plans: number;
  calls: number;
  /** Plans that have a recorded outcome. */
  outcomes: number;
  /** Records, by where their ground truth came from. */
  groundTruth: { given: number; trace: number; none: number };
  /** Records with two steps or more, by what their dependencies rest on. */
  dependencies: Partial<Record<DependencySource, number>>;
  /** Records that have no tool schemas. */
  withoutSchemas: number;
  passK: PassK[];
}

function summarizeDataset({ records, plans }: Survey): DatasetSummary {
  const from = (source: string): number =>
    records.filter(({ expectedFrom = "given" }) => expectedFrom === source).length;
  const ordered = records.filter((record) => hasGroundTruth(record) && record.expected.length > 1);
  return {
    records: records.length,
    plans: plans.length,
    calls: plans.reduce((sum, { calls }) => sum + calls.length, 0),
    outcomes: plans.filter(({ outcome }) => outcome !== undefined).length,
    groundTruth: { given: from("given") + from("actions"), trace: from("trace"), none: from("none") },
    dependencies: Object.fromEntries(
      [...groupBy(ordered, (record) => record.dependencies)].map(([source, own]) => [source, own.length]),
    ),
    withoutSchemas: records.filter(({ tools }) => !tools.some((tool) => tool.parameters)).length,
    passK: recordedPassK(plans),
  };
}
