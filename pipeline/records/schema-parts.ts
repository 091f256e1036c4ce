import { valueAt } from "./arguments.js";
import { isJsonObject, type Json, type JsonObject } from "./json.js";
import type { Tool } from "./record.js";

/** The schema of an object's field or of an array's item, where it is spelt out. */
export function schemaOfPart(schema: Json | undefined, key: string): Json | undefined {
  return valueAt(schema, ["properties", key]) ?? (/^\d+$/.test(key) ? valueAt(schema, ["items"]) : undefined);
}

/** The schema of the part of a value that a path names. */
export function schemaAt(schema: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce(schemaOfPart, schema);
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  const properties = valueAt(schema, ["properties"]);
  return isJsonObject(properties) ? properties : {};
}

export function requiredKeys(schema: JsonObject | undefined): string[] {
  return Array.isArray(schema?.required) ? schema.required.map(String) : [];
}

/** A type that is not given agrees with any. */
export function typesAgree(a: Json | undefined, b: Json | undefined): boolean {
  const [first, second] = [a, b].map((schema) => valueAt(schema, ["type"]));
  if (typeof first !== "string" || typeof second !== "string") return true;
  return first.replace("integer", "number") === second.replace("integer", "number");
}

/** The types that a schema names, other than null. */
export function typesOf(schema: Json | undefined): string[] {
  return [valueAt(schema, ["type"]) ?? []]
    .flat()
    .map(String)
    .filter((type) => type !== "null");
}

export function isRequired(tool: Tool, parameter: string): boolean {
  return requiredKeys(tool.parameters).includes(parameter);
}

export function defaultOf(tool: Tool, parameter: string): Json | undefined {
  return valueAt(tool.parameters, ["properties", parameter, "default"]);
}

export function toolNamed(name: string | undefined, tools: Tool[]): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}
