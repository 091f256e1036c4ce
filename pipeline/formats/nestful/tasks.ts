import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inferDependencies } from "../../records/dependencies.js";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import type { TaskRecord, Tool } from "../../records/record.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import type { Format } from "../format.js";
import { badField, openSource, type Row, rowsOf, type Source, stemOf } from "../source.js";
import { readSpec } from "./spec.js";
import { readSteps } from "./steps.js";

const DISTRACTORS = 8;

/** IBM's NESTFUL: a data file of plans whose calls use each other's outputs, and a spec file of their tools. */
export const nestful: Format = {
  name: "NESTFUL data and specs",
  detects: (row) => isSpec(row) || (typeof row.input === "string" && Array.isArray(row.output)),
  async read(sources, { collection, attempt, note, seed, unknownTypesIn }): Promise<void> {
    const specs = sources.filter(({ firstRow }) => isSpec(firstRow));
    const unused = new Set(specs);
    for (const source of sources.filter(({ firstRow }) => !isSpec(firstRow))) {
      const spec = await findSpec(source.path, specs);
      unused.delete(spec);
      const tools = await readSpec(spec, unknownTypesIn);
      for await (const row of rowsOf([source])) {
        attempt(row, () => collection.addRecord(readTask(row, tools, seed), row));
      }
    }
    for (const { path } of unused) note("NESTFUL specs with no data file, passed over", path);
  },
};

function isSpec(row: JsonObject): boolean {
  return "name" in row && "output_parameters" in row;
}

/** `sgd-data.jsonl` and `sgd-spec.json` both belong to the set `sgd`. */
function setOf(path: string): string {
  return stemOf(path).replace(/[-_](data|spec)$/, "");
}

async function findSpec(data: string, given: Source[]): Promise<Source> {
  const beside = join(dirname(data), `${setOf(data)}-spec.json`);
  const spec =
    given.find(({ path }) => resolve(path) === resolve(beside)) ??
    given.find(({ path }) => setOf(path) === setOf(data)) ??
    (existsSync(beside) ? await openSource(beside) : given.length === 1 && given[0]);
  if (spec) return spec;
  throw new InputError("the spec of these NESTFUL tasks was not found", {
    place: data,
    fix: `Give it too, or save it as ${beside}.`,
  });
}

function readTask(row: Row, spec: Tool[], seed: number): TaskRecord {
  const query = row.value.input;
  if (typeof query !== "string" || query === "") throw badField(row, "input", "a query");
  const id = `${setOf(row.file)}-${row.index}`;
  const { steps, source } = inferDependencies(readSteps(row), query);
  const random = seededRandom(seed, "distractors", id);
  const used = spec.filter((tool) => steps.some((step) => step.name === tool.name));
  const distractors = shuffled(spec, random).filter((tool) => !used.includes(tool));
  const tools = shuffled([...used, ...distractors.slice(0, DISTRACTORS)], random);
  return { id, queries: { default: query }, tools, expected: steps, dependencies: source };
}
