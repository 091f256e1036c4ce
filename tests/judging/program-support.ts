import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { RunOptions } from "../../pipeline/jobs/grid/run-study.js";
import { studyFolder } from "../support/studies.js";

/** A study of one judge, over correct plans unless `files` brings others. */
export function ownJudge(judge: object, files: object = {}, { records = 6, conditions = ["without-gt"] } = {}) {
  const study = studyFolder({ judges: [{ name: "mine", ...judge }], conditions }, { records, files });
  const warnings: string[] = [];
  const onWarning = (message: string) => void warnings.push(message);
  const spy = vi.spyOn(console, "warn").mockImplementation(onWarning);
  onTestFinished(() => spy.mockRestore());
  const byRecord = () => study.verdicts().sort((a, b) => a.record.localeCompare(b.record, "en", { numeric: true }));
  const read = (name: string) =>
    existsSync(join(study.folder, name)) ? readFileSync(join(study.folder, name), "utf8") : "";
  return {
    ...study,
    warnings,
    read,
    run: (options: RunOptions = {}) => study.run({ onWarning, ...options }),
    column: (name: string) => byRecord().map((row) => row[name]),
  };
}

const PRELUDE = `import fs from "node:fs";
const indexOf = ({ query }) => Number(/INC(\\d+)/.exec(query)[1]);`;

/** `body` sees `request`, `fs`, and the record's index `n`. */
export const moduleOf = (body: string) => `${PRELUDE}
export default async (request) => { const n = indexOf(request); ${body} };`;

/** The same, with `reply(fields)` to answer. */
export const scriptOf = (body: string) => `${PRELUDE}
import { createInterface } from "node:readline";
createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line), n = indexOf(request);
  const reply = (fields) => process.stdout.write(JSON.stringify({ id: request.id, ...fields }) + "\\r\\n");
  ${body}
});`;

export const MODULE = { model: "module:judge.mjs" };
export const EXEC = { model: "exec:node judge.mjs" };
export const times = <T>(count: number, value: T) => Array<T>(count).fill(value);
