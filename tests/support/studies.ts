import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type RunOptions, runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { jsonLines, readLines, scratch } from "./files.js";
import { correctCalls, incidentRecords } from "./records.js";

export const PASS_FAIL_RUBRIC = `---
scale: pass/fail
---
Request: {{query}}
Expected: {{groundTruth}}
Plan: {{calls}}
Answer {"score": 1} or {"score": 0}.
`;

export const PASS = '{"score": 1}';
export const FAIL = '{"score": 0}';

export const served = (server: { url: string }, name: string, settings: object = {}) => ({
  name,
  model: "compatible:test-model",
  baseUrl: `${server.url}/v1`,
  ...settings,
});

/** A folder with records, a correct recorded plan for each, a pass/fail rubric and a study that crosses them. */
export function studyFolder(study: object, { records = 2, files = {} }: { records?: number; files?: object } = {}) {
  const plans = incidentRecords(records).map(({ id }, index) => ({
    record: id,
    generator: "recorded",
    calls: correctCalls(index),
  }));
  const folder = scratch({
    "records.jsonl": jsonLines(incidentRecords(records)),
    "plans.jsonl": jsonLines(plans),
    "mine.md": PASS_FAIL_RUBRIC,
    ...files,
  });
  const [path, out] = [join(folder, "study.json"), join(folder, "out")];
  const defaults = {
    records: "records.jsonl",
    generators: [{ plans: "plans.jsonl" }],
    rubrics: ["mine.md"],
    conditions: ["without-gt"],
  };
  const change = (changes: object) =>
    writeFileSync(path, JSON.stringify({ ...defaults, ...study, ...changes }, null, 2));
  change({});
  return {
    folder,
    path,
    out,
    change,
    run: (options: RunOptions = {}) => runStudy(path, { out, onWarning: () => {}, ...options }),
    verdicts: () => readLines(join(out, "verdicts.jsonl")),
  };
}
