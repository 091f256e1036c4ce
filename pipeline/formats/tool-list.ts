import { InputError, type Warn } from "../records/errors.js";
import { canonicalJson, isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Tool } from "../records/record.js";
import { decoded } from "./exact-json.js";
import { openSource, type Row, rowsOf } from "./source.js";
import { toJsonSchema, withNumericBounds } from "./tools.js";

const FORMS = 'Give a list of OpenAI, Anthropic, Gemini or MCP tools, or an object that has one under "tools".';
/** As OpenAI, Anthropic, Gemini and MCP spell them. `returns` is ours. */
const INPUT_KEYS = ["parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"];
const OUTPUT_KEYS = [
  "returns",
  "output_schema",
  "outputSchema",
  "response",
  "responseJsonSchema",
  "response_json_schema",
];
const GEMINI_BUILT_IN = /^(google_?(search|maps)|code_?execution|url_?context|file_?search|computer_?use)/i;

interface Entry {
  value: Json;
  place: string;
}

/** Reads a list of tools, bare or inside a request or an MCP `tools/list` reply, as JSON, JSON Lines or YAML. */
export async function readToolList(path: string, warn: Warn): Promise<Tool[]> {
  const source = await openSource(path);
  const tools = new Map<string, Tool>();
  const builtIn: string[] = [];
  for await (const row of rowsOf(source ? [source] : [])) {
    for (const entry of entriesOf(row).flatMap(declarationsOf)) {
      const kind = builtInKind(entry.value);
      if (kind) builtIn.push(kind);
      else add(tools, toolOf(entry), entry.place);
    }
  }
  if (builtIn.length > 0) warn(`${path}: tools with no schema of their arguments are left out: ${builtIn.join(", ")}.`);
  if (tools.size === 0) throw new InputError("no tools were found", { place: path, fix: FORMS });
  return [...tools.values()];
}

function entriesOf({ value, placeOf }: Row): Entry[] {
  const [holder, path] = isJsonObject(value.result) ? [value.result, ["result"]] : [value, []];
  if (!Array.isArray(holder.tools)) return [{ value, place: placeOf() }];
  if (holder.nextCursor) {
    throw new InputError("this is one page of a longer list", {
      place: placeOf([...path, "nextCursor"]),
      fix: "Add the tools of the other pages, and remove nextCursor.",
    });
  }
  return holder.tools.map((tool, index) => ({ value: tool, place: placeOf([...path, "tools", index]) }));
}

/** Gemini gathers its functions in one tool. */
function declarationsOf({ value, place }: Entry): Entry[] {
  const declared = isJsonObject(value) && (value.functionDeclarations ?? value.function_declarations);
  if (!Array.isArray(declared)) return [{ value, place }];
  return declared.map((tool, index) => ({ value: tool, place: `${place}, function ${index + 1}` }));
}

/** A provider's own tool, such as web search, has no schema. It is known by a type or, in Gemini, by its only key. */
function builtInKind(value: Json): string | undefined {
  const keys = isJsonObject(value) ? Object.keys(value) : [];
  if (keys.length === 1 && GEMINI_BUILT_IN.test(keys.join())) return keys.join();
  if (!isJsonObject(value) || typeof value.type !== "string" || value.type === "function") return undefined;
  return INPUT_KEYS.some((key) => key in value) ? undefined : String(value.name ?? value.type);
}

function toolOf({ value, place }: Entry): Tool {
  const tool = isJsonObject(value) && isJsonObject(value.function) ? value.function : value;
  if (!isJsonObject(tool) || typeof tool.name !== "string" || tool.name.trim() === "") {
    throw new InputError("this is not a tool with a name", { place, fix: FORMS });
  }
  const returns = schemaUnder(OUTPUT_KEYS, tool, place);
  return {
    name: tool.name,
    ...(typeof tool.description === "string" && { description: tool.description }),
    parameters: schemaUnder(INPUT_KEYS, tool, place) ?? { type: "object", properties: {} },
    ...(returns && { returns }),
  };
}

function schemaUnder(keys: string[], tool: JsonObject, place: string): JsonObject | undefined {
  const key = keys.find((candidate) => (tool[candidate] ?? null) !== null);
  if (key === undefined) return undefined;
  const schema = withNumericBounds(decoded(tool[key]) ?? null);
  // Gemini's own form of schema has its types in capitals.
  if (isJsonObject(schema)) return /^[A-Z]+$/.test(String(schema.type)) ? toJsonSchema(schema, () => {}) : schema;
  throw new InputError(`"${key}" of ${tool.name} is not a JSON Schema`, { place, fix: "Write it as an object." });
}

function add(tools: Map<string, Tool>, tool: Tool, place: string): void {
  const twin = tools.get(tool.name);
  if (twin && canonicalJson(twin) !== canonicalJson(tool)) {
    throw new InputError(`two tools are named "${tool.name}"`, { place, fix: "Rename or remove one." });
  }
  tools.set(tool.name, tool);
}
