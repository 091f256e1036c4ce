import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { type Note, unpack } from "../exact-json.js";
import { toJsonSchema } from "../tools.js";
import { objectOf, textOf } from "./turns.js";

const SCHEMA_KEYS = ["parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"];

/** The tools that a request offers, in any dialect. One that the provider runs has only a type for a name. */
export function readToolSchemas(given: Json | undefined, note: Note): Tool[] {
  return [unpack(given, note) ?? []].flat().flatMap((entry) => {
    const outer = objectOf(unpack(entry, note));
    const declarations = outer.functionDeclarations ?? outer.function_declarations;
    if (declarations) return readToolSchemas(declarations, note);
    if (outer.cachePoint) return [];
    const tool = [outer.function, outer.custom, outer.toolSpec].find(isJsonObject) ?? outer;
    const name = textOf(tool.name ?? (tool.type === "function" ? undefined : tool.type));
    if (name === undefined) {
      note("Conversations that offer a tool with no name, which is left out");
      return [];
    }
    const stated = SCHEMA_KEYS.map((key) => unpack(tool[key], note)).find(isJsonObject);
    // Bedrock wraps a schema in `json`.
    const schema = outer.toolSpec ? objectOf(unpack(stated?.json, note)) : stated;
    const onUnknown = (): void => note("Conversations whose tool schemas have an unknown type, read as any value");
    return {
      name,
      ...(typeof tool.description === "string" && { description: tool.description }),
      ...(schema && { parameters: toJsonSchema(schema, onUnknown) }),
    };
  });
}

/** Gives equal tools one object, since a log repeats them in every request. */
export function toolSharer(): (tools: Tool[]) => Tool[] {
  const lists = new Map<string, Tool[]>();
  return (tools) => {
    const text = JSON.stringify(tools);
    if (!lists.has(text)) lists.set(text, tools);
    return lists.get(text) ?? tools;
  };
}

/** One tool for each name. If a tool is offered several times, the first that has a schema is kept. */
export function distinctTools(tools: Tool[]): Tool[] {
  const byName = new Map<string, Tool>();
  for (const tool of tools) if (!byName.get(tool.name)?.parameters) byName.set(tool.name, tool);
  return [...byName.values()];
}
