import { refuseOptions } from "../../engine/job-options.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { count } from "../../records/phrases.js";
import { plainText } from "../../report/terminal.js";
import { openLabelLog } from "../../store/labels.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";
import { printJson } from "../../terminal/print.js";
import { printWarning as warn } from "../../terminal/watch.js";
import { annotatorName, Labelling } from "./labelling.js";
import { type RunToLabel, readRunToLabel } from "./run-to-label.js";
import { chooseSample, type SampleOptions } from "./sample.js";
import { servePage } from "./server.js";
import { type ExportOptions, exportSheet, importSheet } from "./sheets.js";
import { folderToLabel, isRunFolder } from "./traces.js";

interface Options extends Omit<SampleOptions, "warn">, ExportOptions {
  out?: string;
  port?: number;
  export?: string;
  import?: string;
  skipInvalid?: boolean;
  json?: boolean;
}

export const labelCommand: Action<Options> = async ([path = ""], given) => {
  const flags = { ...given, annotator: given.annotator === undefined ? undefined : annotatorName(given.annotator) };
  checkFlags(flags, path);
  const folder = await folderToLabel(path, { ...flags, warn });
  if (folder !== path) console.error(plainText(`The labels are kept in ${folder}.`));
  const run = await readRunToLabel(folder);
  if (run.plans.size === 0) {
    throw new InputError("no plan of this run went to a judge", {
      place: folder,
      fix: 'If its plans have no ground truth, run it with "--reference human".',
    });
  }
  const log = await openLabelLog(run.store);
  try {
    const labelling = new Labelling(run.plans, log);
    if (flags.import === undefined) await chooseSample(run, log, { ...flags, warn });
    const { stale } = labelling.current();
    if (stale > 0) warn(`Kept but not used, as their plans have changed or gone: ${count(stale, "label")}.`);
    if (flags.import !== undefined) await takeSheet(labelling, flags.import, flags);
    else if (flags.export !== undefined) await giveSheet(labelling, flags.export, flags);
    else await serve(labelling, run.store, flags);
    if (flags.export === undefined) console.error(`${progressOf(labelling)}\n${nextStep(run, folder)}`);
    return EXIT.done;
  } finally {
    log.close();
  }
};

function nextStep({ needed, hasJudges }: RunToLabel, folder: string): string {
  if (needed) return "For the decision, run the command that asked for them again.";
  return hasJudges
    ? `For the figures: voirdire analyze ${folder}`
    : `To hold a judge to them: voirdire audit --judge SPEC --data ${folder}`;
}

function checkFlags(flags: Options, path: string): void {
  if (!isRunFolder(path)) refuseOptions(flags, ["needed"], "no audit or comparison has run here");
  if (flags.needed) refuseOptions(flags, ["count", "by", "seed", "redraw"], "--needed sets the sample");
  if (flags.import === undefined && isRunFolder(path))
    refuseOptions(flags, ["skipInvalid"], "nothing is being imported");
  if (flags.import !== undefined) {
    const idle = ["export", "count", "by", "seed", "redraw", "port", "showGroundTruth"] as const;
    refuseOptions(flags, idle, "--import only reads labels");
  }
  if (flags.export !== undefined) refuseOptions(flags, ["port"], "--export serves no page");
}

async function takeSheet(labelling: Labelling, path: string, flags: Options): Promise<void> {
  const imported = await importSheet(labelling, path, { ...flags, warn });
  if (flags.json) return printJson(imported);
  const { added, changed, unchanged, blank, skipped } = imported;
  console.log(
    `Labels: ${added} new, ${changed} changed, ${unchanged} as before. Rows: ${blank} blank, ${skipped} invalid.`,
  );
}

async function giveSheet(labelling: Labelling, path: string, flags: Options): Promise<void> {
  const plans = await exportSheet(labelling, path, flags);
  if (flags.json) printJson({ file: path, plans });
  else
    console.log(
      `Wrote ${count(plans, "plan")} to ${path}. Fill in "label" with pass, fail or unsure, then --import it.`,
    );
}

async function serve(labelling: Labelling, store: string, flags: Options): Promise<void> {
  const page = await servePage(labelling, { ...flags, store, warn });
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  console.error(progressOf(labelling));
  if (flags.json) printJson({ url: page.url });
  else
    console.log(
      `Open ${page.url}\nThe address is the key to the labels: give it only to annotators.\nEach label is saved as it is given. Ctrl-C stops, and the same command resumes.`,
    );
  await stopped;
  await page.close();
}

function progressOf(labelling: Labelling): string {
  const { labels, sample } = labelling.current();
  const strata = new Set(sample?.items.map(({ stratum }) => stratum)).size;
  const how = sample?.design === "stratified" ? `from ${count(strata, "stratum", "strata")}` : "at random";
  const drawn = sample
    ? `Sample: ${sample.items.length} of ${count(labelling.plans.size, "plan")}, drawn ${how}.`
    : "No sample is drawn.";
  const each = [...groupBy(labels, ({ annotator }) => annotator)].map(([name, own]) => `${own.length} by ${name}`);
  return plainText(`${drawn} Labels: ${each.join(", ") || "none yet"}.`);
}
