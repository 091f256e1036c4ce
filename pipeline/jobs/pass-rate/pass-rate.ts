import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { ASKING_OPTIONS, checkChoice, refuseOptions } from "../../engine/job-options.js";
import type { Output } from "../../engine/output.js";
import { isFolder } from "../../engine/read-verdicts.js";
import { NOTHING_ASKED } from "../../engine/result.js";
import {
  claimFolder,
  claimRows,
  defaultFolder,
  JOBS,
  jobOn,
  PASS_RATE_FILE,
  STORE_FILE,
  VERDICTS_FILE,
  writeReport,
} from "../../engine/run-folder.js";
import { InputError } from "../../records/errors.js";
import { FORMAT_VERSION } from "../../records/package-files.js";
import { rounded } from "../../table/summarize.js";
import { STATED_SAMPLES } from "./analysis/evidence.js";
import { estimatePassRate } from "./analysis/pass-rate.js";
import { readRunFolder } from "./folder.js";
import type { PassRateOptions, PassRateResult } from "./options.js";
import { type PassRateFacts, passRateReport } from "./report.js";
import { evidenceOf } from "./sample.js";
import type { VerdictSource } from "./source.js";
import { isVerdictTable, TableReading } from "./tables.js";
import { judgeTraces, TRAFFIC_NAME } from "./traces.js";

type Read = VerdictSource & Pick<PassRateResult, "out" | "replies" | "spend" | "pending"> & { runFolder?: string };

/** Within a run folder, beside the run's own report. */
const REPORT_FOLDER = "pass-rate";

/**
 * The true pass rate of some traffic, from a judge's verdicts on it and a labelled sample. The path is a run folder, a
 * verdict table, or traces for `judge` to be asked about. Throws an `InputError` for a judge no better than chance.
 */
export async function passRate(path: string, options: PassRateOptions = {}): Promise<PassRateResult> {
  checkOptions(options);
  const tables = new TableReading(options);
  const read = await readSource(path, tables, options);
  const source = options.labels === undefined ? read : await tables.withLabels(read, options.labels);
  if (source.verdicts.size === 0) throw new InputError("there are no verdicts here", { place: path });
  const { evidence, notes } = evidenceOf(source, options.sample);
  const next = read.runFolder
    ? `Next, run "voirdire label ${read.runFolder}", and then "voirdire pass-rate ${read.runFolder}".`
    : 'Give labels in a "label" column, or with --labels FILE.';
  const facts: PassRateFacts = {
    judge: source.judge,
    simulated: source.simulated,
    ...rounded(estimatePassRate(evidence, options)),
    notes: [...source.notes, ...tables.notes, ...notes, ...(evidence.labelled.length > 0 ? [] : [next])],
  };
  const { out, replies, spend, pending } = read;
  const output = await claimReport(out, read.runFolder ?? path, [path, options.labels ?? []].flat());
  await output.save(() => {
    if (source.written) claimRows(output, source.written, "verdict");
    output.writeJson(PASS_RATE_FILE, { formatVersion: FORMAT_VERSION, ...facts });
    return writeReport(output, passRateReport(facts), facts);
  });
  return { ...facts, out, replies, spend, pending };
}

/** A judge's name picks a column or a row of a table, so only what is no table is taken for traces. */
export async function kindOfSource(path: string, options: PassRateOptions): Promise<"run" | "table" | "traces"> {
  if (existsSync(join(path, STORE_FILE))) return "run";
  if (isFolder(path)) return existsSync(join(path, VERDICTS_FILE)) && !hasSpec(options) ? "table" : "traces";
  return hasSpec(options) && !options.columns && !(await isVerdictTable(path)) ? "traces" : "table";
}

function hasSpec({ judge }: PassRateOptions): boolean {
  return judge?.includes(":") ?? false;
}

/** A run folder is read through its store, and may hold the report of its own pass rate. */
function claimReport(out: string, source: string, paths: string[]): Promise<Output> {
  const inputs = paths.filter((path) => !isFolder(path));
  return claimFolder(out, { job: jobOn(JOBS.passRate, source, out), files: [PASS_RATE_FILE], inputs });
}

async function readSource(path: string, tables: TableReading, options: PassRateOptions): Promise<Read> {
  const kind = await kindOfSource(path, options);
  if (kind === "traces") {
    const { out = defaultFolder(TRAFFIC_NAME) } = options;
    await claimReport(join(out, REPORT_FOLDER), out, [path, options.labels ?? []].flat());
    const { replies, spend, pending } = await judgeTraces(path, options);
    const source = await readRunFolder(out, { env: options.env, store: options.store });
    return { ...source, runFolder: out, out: join(out, REPORT_FOLDER), replies, spend, pending };
  }
  refuseOptions(options, ["seed", ...ASKING_OPTIONS], "these verdicts are already given");
  if (kind === "run") {
    refuseOptions(options, ["scale", "passAt"], "a run keeps its judge's scale and pass mark");
    const out = options.out ?? join(path, REPORT_FOLDER);
    return { ...(await readRunFolder(path, options)), runFolder: path, out, spend: NOTHING_ASKED.spend };
  }
  const out = options.out ?? defaultFolder(`${basename(resolve(path)).replace(/\..*/, "")}-pass-rate`);
  return { ...NOTHING_ASKED, ...(await tables.readTraffic(isFolder(path) ? join(path, VERDICTS_FILE) : path)), out };
}

function checkOptions({ width, sample }: PassRateOptions): void {
  if (width !== undefined && !(width > 0 && width < 1)) {
    throw new InputError(`${width} will not do`, {
      place: "--width",
      fix: "Give a share between 0 and 1, such as 0.1.",
    });
  }
  checkChoice(sample, STATED_SAMPLES, "--sample");
}
