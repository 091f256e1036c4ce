import type { Ajv, ErrorObject, ValidateFunction } from "ajv";
import { firstChoices, readWire, valueAt, wiresIn } from "./arguments.js";
import { isJsonObject, type Json, type JsonObject } from "./json.js";
import { withRoundedIntegers } from "./long-integers.js";
import { oncePerObject } from "./recent.js";
import type { Tool } from "./record.js";
import { createAjv, keyPathText } from "./schema-check.js";
import { explainSchemaErrors, pathOf } from "./schema-errors.js";
import { requiredKeys, toolNamed } from "./schema-parts.js";

interface SchemaProblem {
  /** The position of the call. */
  index: number;
  /** `wrong-type` is any value that its schema refuses: by type, but also by list of values, range or shape. */
  kind: "unknown-tool" | "missing-argument" | "unknown-argument" | "wrong-type";
  message: string;
}

type Problem = Omit<SchemaProblem, "index">;

/** Keywords that weigh a value as a whole, and so cannot be trusted while a wire stands for a part of it. */
const WHOLE_VALUE_KEYWORDS = new Set(["anyOf", "oneOf", "if", "not", "enum", "const", "contains"]);

let ajv: Ajv | undefined;
const compiled = new Map<string, ValidateFunction | undefined>();
const validatorsOf = oncePerObject((_tool: Tool) => new Map<string, ValidateFunction | undefined>());

/**
 * Where calls break their tools' schemas. A wire stands for any value, and a choice for its first one. With no tools
 * there is nothing to check against, so there are no problems.
 */
export function schemaProblems(calls: { name: string; arguments: JsonObject }[], tools: Tool[]): SchemaProblem[] {
  if (tools.length === 0) return [];
  return calls.flatMap((call, index): SchemaProblem[] => {
    const tool = toolNamed(call.name, tools);
    if (!tool) return [{ index, kind: "unknown-tool", message: `There is no tool named "${call.name}".` }];
    const args = withRoundedIntegers(firstChoices(call.arguments), tool.parameters);
    return argumentProblems(args, tool).map((problem) => ({ index, ...problem }));
  });
}

function argumentProblems(args: JsonObject, tool: Tool): Problem[] {
  const { properties, additionalProperties, patternProperties } = tool.parameters ?? {};
  const needed = requiredKeys(tool.parameters);
  const problems = needed
    .filter((key) => !Object.hasOwn(args, key))
    .map((key): Problem => ({ kind: "missing-argument", message: `${tool.name} needs the argument "${key}".` }));

  // Tool schemas rarely forbid other keys in so many words, but a list of arguments is meant to be whole.
  const isClosed = !patternProperties && (additionalProperties === false || (properties && !additionalProperties));
  for (const [key, value] of Object.entries(args)) {
    if (valueAt(properties, [key]) !== undefined) problems.push(...valueProblems(tool, key, value));
    else if (isClosed && !needed.includes(key)) {
      problems.push({ kind: "unknown-argument", message: `${tool.name} has no argument "${key}".` });
    }
  }
  return problems;
}

function valueProblems(tool: Tool, key: string, value: Json): Problem[] {
  const validate = validatorOf(tool, key);
  if (!validate || validate(value)) return [];
  const errors = apartFromWires(validate.errors ?? [], value);
  if (errors.length === 0) return [];
  const { path, problem } = explainSchemaErrors(errors, value);
  return [{ kind: "wrong-type", message: `${tool.name}, argument "${keyPathText([key, ...path])}": ${problem}.` }];
}

function apartFromWires(errors: ErrorObject[], value: Json): ErrorObject[] {
  const undecided = errors.filter(
    ({ keyword, data }) => WHOLE_VALUE_KEYWORDS.has(keyword) && wiresIn(data as Json).length > 0,
  );
  return errors.filter(({ instancePath }) => {
    if (undecided.some((other) => `${instancePath}/`.startsWith(`${other.instancePath}/`))) return false;
    const path = pathOf(instancePath, value).map(String);
    return ![value, ...path.map((_, depth) => valueAt(value, path.slice(0, depth + 1)))].some(isComputed);
  });
}

function isComputed(value: Json | undefined): boolean {
  return readWire(value) !== undefined || (isJsonObject(value) && Array.isArray(value.$join));
}

/** One validator per argument, so that an odd schema costs the check of that argument alone. */
function validatorOf(tool: Tool, key: string): ValidateFunction | undefined {
  const ofTool = validatorsOf(tool);
  if (!ofTool.has(key)) ofTool.set(key, compileArgument(tool.parameters ?? {}, key));
  return ofTool.get(key);
}

function compileArgument({ properties, $defs, definitions }: JsonObject, key: string): ValidateFunction | undefined {
  const own = valueAt(properties, [key]);
  // Compiling is slow, and most arguments differ in their descriptions alone.
  const schema = { allOf: [isJsonObject(own) ? { ...own, description: "" } : own], $defs, definitions };
  const text = JSON.stringify(schema);
  if (!compiled.has(text)) compiled.set(text, compile(schema));
  return compiled.get(text);
}

function compile(schema: object): ValidateFunction | undefined {
  ajv ??= createAjv();
  try {
    return ajv.compile(schema);
  } catch {
    return undefined;
  } finally {
    ajv.removeSchema(schema);
  }
}
