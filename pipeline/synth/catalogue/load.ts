import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "../../formats/text-file.js";
import { parseYaml } from "../../formats/yaml.js";
import { firstRepeat } from "../../records/check-record.js";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import { packagePath } from "../../records/package-files.js";
import type { Tool } from "../../records/record.js";
import { checkSchema } from "../../records/schema-check.js";
import {
  type Catalogue,
  type CatalogueFile,
  type CatalogueTool,
  isBoolean,
  type Kind,
  type LookAlikeEntry,
  type Output,
  type Parameter,
  type ToolEntry,
} from "./catalogue.js";
import { checkCatalogue } from "./check.js";

let builtIn: Catalogue[] | undefined;

/** The catalogues in these files, or else our own. */
export function loadCatalogues(paths?: string[]): Catalogue[] {
  if (paths?.length) {
    const catalogues = paths.map(loadCatalogue);
    const repeat = firstRepeat(catalogues.map(({ prefix }) => prefix));
    if (repeat === -1) return catalogues;
    throw new InputError("another catalogue has the same prefix", { place: paths[repeat], fix: "Change one." });
  }
  const folder = packagePath("data/domains");
  builtIn ??= loadCatalogues(
    readdirSync(folder)
      .sort()
      .map((name) => join(folder, name)),
  );
  return builtIn;
}

function loadCatalogue(path: string): Catalogue {
  const { value, placeOf } = parseYaml(readTextFile(path), { file: path });
  const file = checkSchema<CatalogueFile>("catalogue", value, placeOf);
  checkCatalogue(file, placeOf);
  const kinds = new Map(Object.entries(file.kinds).map(([name, kind]) => [name, { name, ...kind }]));
  return {
    domain: file.domain,
    prefix: file.prefix,
    openers: file.openers ?? [],
    kinds: [...kinds.values()],
    tools: Object.entries(file.tools).map(([name, entry]) => linkTool(name, entry, (kind) => kinds.get(kind) as Kind)),
  };
}

function linkTool(name: string, entry: ToolEntry, kindOf: (name: string) => Kind): CatalogueTool {
  const { description, changes, ask, verb, excludes = [] } = entry;
  const parameters: Parameter[] = [
    ...Object.entries(entry.takes ?? {}).map(([key, kind]) => ({ name: key, kind: kindOf(kind), required: true })),
    ...Object.entries(entry.optional ?? {}).map(([key, given]) => ({
      ...given,
      name: key,
      kind: kindOf(given.kind),
      required: false,
    })),
  ];
  const outputs: Output[] = Object.entries(entry.gives).map(([field, given]) => ({
    ...given,
    field,
    kind: kindOf(given.kind),
  }));
  return {
    name,
    parameters,
    outputs,
    feeds: outputs.filter(({ phrase }) => changes !== undefined || phrase !== undefined),
    changes,
    ask,
    verb,
    excludes,
    definition: defineTool({ name, description, parameters, outputs, changes }),
    lookAlikes: (entry.alike ?? []).map((alike) => defineLookAlike(alike, parameters)),
  };
}

type ToolParts = Pick<CatalogueTool, "name" | "parameters" | "outputs" | "changes"> & { description: string };

/** A catalogue's tool as a record offers it: JSON Schemas for agents and judges, and effects for the proof. */
function defineTool({ name, description, parameters, outputs, changes }: ToolParts): Tool {
  return {
    name,
    description,
    parameters: {
      type: "object",
      properties: Object.fromEntries(parameters.map((parameter) => [parameter.name, parameterSchema(parameter)])),
      required: parameters.filter(({ required }) => required).map((parameter) => parameter.name),
    },
    returns: {
      type: "object",
      properties: Object.fromEntries(outputs.map(({ field, kind }) => [field, kindSchema(kind)])),
    },
    effects: {
      takes: Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.kind.name])),
      gives: Object.fromEntries(outputs.map(({ field, kind, noun }) => [field, { kind: kind.name, fact: noun }])),
      ...(changes !== undefined && { changes }),
    },
  };
}

/** What a look-alike gives is of a kind of its own, so it can feed nothing. */
function defineLookAlike({ name, description, gives, writes }: LookAlikeEntry, parameters: Parameter[]): Tool {
  const own = `${name}.${gives}`;
  const kind: Kind = { name: own, description: `The ${gives.replaceAll("_", " ")}.` };
  const outputs = [{ field: gives, kind, noun: own }];
  return defineTool({ name, description, parameters, outputs, changes: writes ? `${name} done` : undefined });
}

function parameterSchema(parameter: Parameter): JsonObject {
  return { ...kindSchema(parameter.kind), ...(parameter.default !== undefined && { default: parameter.default }) };
}

function kindSchema(kind: Kind): JsonObject {
  const { description, choices, range, date } = kind;
  if (isBoolean(kind)) return { type: "boolean", description };
  if (choices) return { type: "string", enum: Object.keys(choices), description };
  if (range) return { type: range.every(Number.isInteger) ? "integer" : "number", description };
  return { type: "string", ...(date && { format: "date" }), description };
}
