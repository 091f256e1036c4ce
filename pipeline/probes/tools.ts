import { valueAt } from "../records/arguments.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { TaskRecord, Tool } from "../records/record.js";

export function toolNamed({ tools }: TaskRecord, name: string | undefined): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}

export function propertiesOf(schema: Json | undefined): JsonObject {
  const properties = valueAt(schema, ["properties"]);
  return isJsonObject(properties) ? properties : {};
}

export function requiredOf(tool: Tool | undefined): string[] {
  const required = tool?.parameters?.required;
  return Array.isArray(required) ? required.map(String) : [];
}

/** The schema of the part of a value that a path names. */
export function schemaAt(schema: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce(
    (outer, key) => valueAt(outer, ["properties", key]) ?? (/^\d+$/.test(key) ? valueAt(outer, ["items"]) : undefined),
    schema,
  );
}

/** A type that is not given agrees with any. */
export function typesAgree(a: Json | undefined, b: Json | undefined): boolean {
  const [first, second] = [a, b].map((schema) => valueAt(schema, ["type"]));
  if (typeof first !== "string" || typeof second !== "string") return true;
  return first.replace("integer", "number") === second.replace("integer", "number");
}
