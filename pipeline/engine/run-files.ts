import { createHash } from "node:crypto";
import { FORMAT_VERSION, packageVersion } from "../records/package-files.js";
import type { Report } from "../report/report.js";
import type { ModelUse, ReplyCounts, Spend } from "../report/run-facts.js";
import type { Summary } from "../table/summary.js";
import type { Output } from "./output.js";
import { MANIFEST_FILE, SUMMARY_FILE, writeReport } from "./run-folder.js";
import type { LoadedStudy } from "./study.js";

/** Drafts a summary and its report. */
export function writeSummary(output: Output, summary: Summary, report: Report): Promise<void> {
  output.writeJson(SUMMARY_FILE, summary);
  return writeReport(output, report, summary);
}

export interface ManifestFacts {
  startedAt: number;
  replies: ReplyCounts;
  spend: Spend;
  models: ModelUse[];
}

/** Everything that differs between two equal runs, and so stays out of the summary. */
export function writeManifest(output: Output, { study, records, plans }: LoadedStudy, facts: ManifestFacts): void {
  output.writeJson(MANIFEST_FILE, {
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
