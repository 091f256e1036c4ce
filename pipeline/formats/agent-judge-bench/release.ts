import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../records/errors.js";
import type { Json } from "../../records/json.js";
import { itemOf } from "../../records/plan.js";
import type { Topology } from "../../records/record.js";
import { decoded } from "../exact-json.js";
import { listFiles } from "../list-files.js";
import { openSource, rowsOf, type Source } from "../source.js";
import { asNumber } from "../tables/cells.js";
import { difficultyOf, generatorOf, idOf, topologyOf } from "./fields.js";

/** The files of a download of the released set, or of a part of it. */
export interface Release {
  judges: Source[];
  /** The main file, which has each record once. */
  records: Source[];
  generators: Source[];
}

const JUDGE_FILE = /^judge_.+\.jsonl(\.gz)?$/;
const RECORDS_FILE = /^records\.jsonl(\.gz)?$/;
const SCORE_KEYS = ["tool_selection", "parameter_structure", "sequence_accuracy", "query_coverage"];

/** Undefined where the path holds no judge file. The records are sought beside `judges/`, even if it alone is named. */
export async function findRelease(path: string): Promise<Release | undefined> {
  const judges = (await sourcesIn(path, JUDGE_FILE)).filter(
    ({ firstRow }) => "with_gt" in firstRow || "without_gt" in firstRow,
  );
  if (judges.length === 0) return undefined;
  const folder = resolve(statSync(path).isDirectory() ? path : dirname(path));
  const others = await sourcesIn(basename(folder) === "judges" ? dirname(folder) : path, RECORDS_FILE);
  const generators = others.filter(({ firstRow }) => "generated_tool_calls" in firstRow);
  return { judges, records: others.filter((source) => !generators.includes(source)), generators };
}

async function sourcesIn(path: string, name: RegExp): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of listFiles([path]).filter((listed) => name.test(basename(listed.path)))) {
    if (statSync(file.path).size === 0) continue;
    const source = await openSource(file.path).catch((cause: unknown) => {
      // A clone without Git LFS leaves a pointer of about 130 bytes in place of each large file.
      if (!(cause instanceof InputError) || !/"version/.test(cause.message)) throw cause;
      const fix = 'Fetch it with "git lfs pull".';
      throw new InputError("this is a Git LFS pointer, not the data", { place: file.path, fix, cause });
    });
    if (source) sources.push(source);
  }
  return sources;
}

export async function readTopologies({ records, generators }: Release): Promise<Map<string, Topology>> {
  const topologies = new Map<string, Topology>();
  for await (const row of rowsOf(records.length > 0 ? records : generators)) {
    const [id, topology] = [idOf(row), topologyOf(row)];
    if (id !== undefined && topology && !topologies.has(id)) topologies.set(id, topology);
  }
  return topologies;
}

/** The programmatic scores of some plans. The benchmark leaves out empty plans, so they have none here. */
export async function readReferences({ generators }: Release, items: Set<string>): Promise<Map<string, number[]>> {
  const references = new Map<string, number[]>();
  for await (const row of rowsOf(items.size > 0 ? generators : [])) {
    const [record, difficulty] = [idOf(row), difficultyOf(row)];
    if (record === undefined || difficulty === undefined) continue;
    const item = itemOf({ record, generator: generatorOf(row), difficulty, trial: 0 });
    if (!items.has(item) || references.has(item)) continue;
    const calls = decoded(row.value.generated_tool_calls);
    const scores = numbersOf(SCORE_KEYS.map((key) => row.value[`score_${key}`]));
    if (Array.isArray(calls) && calls.length > 0 && scores.every((score) => score !== undefined)) {
      references.set(item, scores);
    }
  }
  return references;
}

export function numbersOf(values: (Json | undefined)[]): (number | undefined)[] {
  return values.map((value) =>
    typeof value === "string" ? asNumber(value) : typeof value === "number" ? value : undefined,
  );
}
