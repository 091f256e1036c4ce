import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { idAt } from "../records/calls.js";
import { type DraftStep, inferDependencies } from "../records/dependencies.js";
import { InputError } from "../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { seededRandom, shuffled } from "../stats/random.js";
import type { Format, ReadContext } from "./format.js";
import { badField, openSource, type Row, rowsOf, type Source, stemOf } from "./source.js";
import { mapValues, type OnUnknownType, toJsonSchema } from "./tools.js";

const DISTRACTORS = 8;

/** IBM's NESTFUL: a data file of plans whose calls use each other's outputs, and a spec file of their tools. */
export const nestful: Format = {
  name: "NESTFUL data and specs",
  detects: (row) => isSpec(row) || (typeof row.input === "string" && Array.isArray(row.output)),
  async read(sources, { collection, eachRow, note, seed, unknownTypesIn }): Promise<void> {
    const specs = sources.filter(({ firstRow }) => isSpec(firstRow));
    const unused = new Set(specs);
    for (const source of sources.filter(({ firstRow }) => !isSpec(firstRow))) {
      const spec = await findSpec(source.path, specs);
      unused.delete(spec);
      const tools = await readSpec(spec, unknownTypesIn);
      await eachRow([source], (row) => collection.addRecord(readTask(row, tools, seed), row));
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

const PARAMETER_SECTIONS = ["path_parameters", "query_parameters", "parameters", "arguments"];

/** The tools of a spec file. The published specs list some tools more than once, and the first entry stands. */
async function readSpec(source: Source, unknownTypesIn: ReadContext["unknownTypesIn"]): Promise<Tool[]> {
  const tools = new Map<string, Tool>();
  for await (const row of rowsOf([source])) {
    const tool = readTool(row, unknownTypesIn(row));
    if (!tools.has(tool.name)) tools.set(tool.name, tool);
  }
  return [...tools.values()];
}

function readTool(row: Row, onUnknown: OnUnknownType): Tool {
  const { name, description, output_parameters: outputs } = row.value;
  if (typeof name !== "string" || name === "") throw badField(row, "name", "the name of a tool");
  const sections = PARAMETER_SECTIONS.map((section) => row.value[section]).filter(isJsonObject);
  return {
    name,
    ...(typeof description === "string" && { description }),
    parameters: toJsonSchema(objectSchema(sections.flatMap((section) => Object.entries(section))), onUnknown),
    ...(isJsonObject(outputs) && { returns: toJsonSchema(objectSchema(Object.entries(outputs)), onUnknown) }),
  };
}

function objectSchema(fields: [string, Json][]): JsonObject {
  const required = fields.filter(([, field]) => isJsonObject(field) && field.required === true).map(([key]) => key);
  const properties = Object.fromEntries(fields.map(([key, field]) => [key, fieldSchema(field)]));
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

function fieldSchema(field: Json): JsonObject {
  if (!isJsonObject(field)) return { type: field };
  const { allowed_values, possible_values, default_value, optional: _, ...rest } = field;
  const values = allowed_values ?? possible_values;
  return {
    ...rest,
    ...(Array.isArray(values) && values.length > 0 && { enum: values }),
    ...(default_value !== undefined && { default: default_value }),
  };
}

/** `$var1$`, `$var1.items[0].id$`, `$var1.Exchange Rate$`; but not the middle of `$100-$500`. */
const REFERENCE = /(\$var\d+(?:[.[][^$]*)?\$)/;

/** The calls of a task, with their references as wires. The closing `var_result` only gathers outputs. */
function readSteps(row: Row): DraftStep[] {
  const { output } = row.value;
  if (!Array.isArray(output)) throw badField(row, "output", "a list of calls");
  const steps: DraftStep[] = [];
  // Labels are variables, and some plans assign one twice, so they cannot serve as ids.
  const idOfLabel = new Map<string, string>();
  for (const call of output) {
    const { name, label, arguments: args = {} } = isJsonObject(call) ? call : ({} as JsonObject);
    if (typeof name !== "string" || !isJsonObject(args))
      throw badField(row, "output", "calls with names and arguments");
    if (name === "var_result") continue;
    const id = idAt(steps.length);
    steps.push({ id, name, arguments: wireObject(args, idOfLabel) });
    if (typeof label === "string") idOfLabel.set(label, id);
  }
  return steps;
}

function wireObject(args: JsonObject, idOfLabel: Map<string, string>): JsonObject {
  const visit = (value: Json): Json => {
    if (typeof value === "string") return wireText(value, idOfLabel);
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? wireObject(value, idOfLabel) : value;
  };
  return mapValues(args, visit);
}

/** A reference inside longer text becomes a wire among `$join`'s parts, so it follows its step when ids change. */
function wireText(text: string, idOfLabel: Map<string, string>): Json {
  const wire = (reference: string): Json => ({
    $from: reference.slice(1, -1).replace(/^var\d+/, (label) => idOfLabel.get(label) ?? label),
  });
  const parts = text
    .split(REFERENCE)
    .map((part, index) => (index % 2 === 1 ? wire(part) : part))
    .filter((part) => part !== "");
  return parts.length > 1 ? { $join: parts } : (parts[0] ?? "");
}
