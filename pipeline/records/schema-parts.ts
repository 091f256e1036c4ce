import { valueAt } from "./arguments.js";
import type { Json } from "./json.js";
import type { Tool } from "./record.js";

/** The schema of an object's field or of an array's item, where it is spelt out. */
export function schemaOfPart(schema: Json | undefined, key: string): Json | undefined {
  return valueAt(schema, ["properties", key]) ?? (/^\d+$/.test(key) ? valueAt(schema, ["items"]) : undefined);
}

export function isRequired(tool: Tool, parameter: string): boolean {
  const required = tool.parameters?.required;
  return Array.isArray(required) && required.includes(parameter);
}

export function defaultOf(tool: Tool, parameter: string): Json | undefined {
  return valueAt(tool.parameters, ["properties", parameter, "default"]);
}

export function toolNamed(name: string | undefined, tools: Tool[]): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}
