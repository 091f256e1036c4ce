import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { refuseOptions } from "../../engine/job-options.js";
import { isFolder } from "../../engine/read-verdicts.js";
import { withRun } from "../../engine/run.js";
import { defaultFolder, jobOn, MANIFEST_FILE, STORE_FILE, SUMMARY_FILE } from "../../engine/run-folder.js";
import { DEFAULT_SEED, type LoadedStudy } from "../../engine/study.js";
import { readDataset } from "../../formats/dataset.js";
import { InputError, type Warn } from "../../records/errors.js";
import { count } from "../../records/phrases.js";
import type { Report } from "../../report/report.js";
import { withLabels } from "./presenter.js";

const JOB = "labelling of";

export interface TracesOptions {
  out?: string;
  skipInvalid?: boolean;
  warn: Warn;
}

/** Whether a path is the folder of a run, even one that has lost its store, and so not traces. */
export function isRunFolder(path: string): boolean {
  const has = (file: string): boolean => existsSync(join(path, file));
  return has(STORE_FILE) || (has(MANIFEST_FILE) && has(SUMMARY_FILE));
}

/** The folder that keeps the labels of a path: a run's own or, for traces, that of a run with no judge, which this writes. */
export async function folderToLabel(path: string, options: TracesOptions): Promise<string> {
  if (isRunFolder(path)) {
    refuseOptions(options, ["out"], "a run keeps its labels in its own folder");
    return path;
  }
  const name = `${basename(resolve(path)).replace(/(?<=.)\.(jsonl?|ndjson|csv|xlsx|eval)(\.gz)?$/i, "")}-labels`;
  const { out = defaultFolder(name), skipInvalid, warn } = options;
  if (isFolder(path) && !/^\.\.(\/|$)/.test(jobOn(JOB, out, path).of ?? "")) {
    throw new InputError(`the labels would go to ${out}, among the traces`, {
      place: path,
      fix: "Name a folder outside this one with --out.",
    });
  }
  const { records, plans } = await readDataset([path], { seed: DEFAULT_SEED, warn, skipInvalid, willScore: false });
  if (!plans.some(({ status }) => status === "ok")) {
    throw new InputError("there is no finished trace here to label", { place: path, fix: "Name your traces." });
  }
  const loaded: LoadedStudy = {
    study: { name, seed: DEFAULT_SEED, generators: [], judges: [], conditions: ["without-gt"], reference: "human" },
    records,
    plans,
  };
  const text =
    "No judge has seen these traces. Once some are labelled, this folder serves as --data for an audit or a comparison.";
  const report: Report = {
    title: name,
    subtitle: `${count(plans.length, "trace")}.`,
    sections: [{ title: "Traces", blocks: [{ kind: "paragraph", text }] }],
  };
  const claim = { job: jobOn(JOB, path, out), inputs: [path] };
  await withRun(loaded, { out, claim, onWarning: warn }, async (run) =>
    run.publish(await run.match(loaded), withLabels({ present: (result) => ({ result, report }) })),
  );
  return out;
}
