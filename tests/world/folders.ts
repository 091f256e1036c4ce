import { join } from "node:path";
import { readDataset } from "../../pipeline/formats/dataset.js";
import type { JsonObject } from "../../pipeline/records/json.js";
import { projectRoot, scratch } from "../support/files.js";

export const SUPPORT_DESK = join(projectRoot, "examples", "worlds", "support-desk");

/** One task that stands alone: add 2 to a counter. */
export const COUNTER = {
  "task.md": "Add 2.",
  "environment/tools.json": [{ name: "add", parameters: { properties: { n: { type: "integer" } }, required: ["n"] } }],
  "environment/tools.mjs": "export const add = ({ n }, { state }) => ({ total: (state.total += n) });",
  "environment/state.json": { total: 0 },
  "oracle/plan.yaml": "calls:\n  - { name: add, arguments: { n: 2 } }\n",
  "verifier/verify.mjs": "export default ({ state }) => state.total === 2;",
};

/** The counter's files under a folder. A change that is undefined removes its file. */
export function counterFiles(changes: Record<string, unknown> = {}, folder = "") {
  const files = Object.entries({ ...COUNTER, ...changes }).filter(([, content]) => content !== undefined);
  return Object.fromEntries(files.map(([name, content]) => [join(folder, name), content]));
}

export const counter = (changes?: Record<string, unknown>) => scratch(counterFiles(changes));

export async function readRecords(...paths: string[]) {
  const warn = (message: string) => {
    throw new Error(`Unexpected warning: ${message}`);
  };
  return (await readDataset(paths, { seed: 1, warn })).records;
}

export const callsOf = (...calls: [string, JsonObject][]) =>
  calls.map(([name, args], index) => ({ id: `s${index + 1}`, name, arguments: args }));
