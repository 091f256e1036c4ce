import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Summary } from "../analysis/summary.js";
import { replaceFile, writeJson } from "../formats/write-file.js";
import { FORMAT_VERSION, packageVersion } from "../records/package-files.js";
import { reportFiles } from "../report/files.js";
import type { Report } from "../report/report.js";
import type { ModelUse, ReplyCounts, Spend } from "../report/run-facts.js";
import { withHumanLabels } from "../report/sections/human.js";
import type { LoadedStudy } from "./study.js";

export const STORE_FILE = "store.sqlite";
export const VERDICTS_FILE = "verdicts.jsonl";
export const PLANS_FILE = "plans.jsonl";
export const SUMMARY_FILE = "summary.json";
export const MANIFEST_FILE = "manifest.json";
export const REPORT_FILE = "report.html";

/** What the last report wrote, so that the next can tell our files from the user's. */
const FILE_LIST = ".report-files";
const REMOVABLE = /^(tables|charts)\/[\w-]+\.(csv|md|tex|svg)$/;

export function defaultFolder(name: string): string {
  return join("reports", name.replace(/(?<=.)\)/g, "").replace(/[^\p{L}\p{N}_.-]+|^\.+/gu, "-"));
}

export async function writeReport(folder: string, summary: Summary, report: Report): Promise<void> {
  writeJson(join(folder, SUMMARY_FILE), summary);
  const files = await reportFiles(withHumanLabels(report, summary), { simulated: summary.simulated });
  const list = join(folder, FILE_LIST);
  const earlier = existsSync(list) ? readFileSync(list, "utf8").split(/\r?\n/) : [];
  // A table left from an earlier run would pass for one of this run.
  for (const path of earlier.filter((each) => REMOVABLE.test(each) && !files.has(each))) {
    rmSync(join(folder, path), { force: true });
  }
  replaceFile(list, `${[...files.keys()].join("\n")}\n`);
  for (const [path, content] of files) replaceFile(join(folder, path), content);
}

export interface ManifestFacts {
  startedAt: number;
  replies: ReplyCounts;
  spend: Spend;
  models: ModelUse[];
}

/** Everything that differs between two equal runs, and so stays out of the summary. */
export function writeManifest(folder: string, { study, records, plans }: LoadedStudy, facts: ManifestFacts): void {
  writeJson(join(folder, MANIFEST_FILE), {
    formatVersion: FORMAT_VERSION,
    name: study.name,
    versions: { voirdire: packageVersion(), node: process.versions.node },
    hashes: { study: hashOf([study]), records: hashOf(records), plans: hashOf(plans) },
    ...facts,
    startedAt: new Date(facts.startedAt).toISOString(),
    finishedAt: new Date().toISOString(),
  });
}

export function hashOf(values: readonly unknown[]): string {
  const hash = createHash("sha256");
  for (const value of values) hash.update(JSON.stringify(value));
  return hash.digest("hex");
}
