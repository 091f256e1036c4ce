import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Tool } from "../records/record.js";
import { BOUND_KEY, decoded } from "./exact-json.js";

const TYPE_NAMES: Record<string, string[]> = {
  object: ["object", "dict", "hashmap"],
  array: ["array", "list", "tuple", "arraylist"],
  string: ["string", "str", "char"],
  number: ["number", "float", "double"],
  integer: ["integer", "int", "long"],
  boolean: ["boolean", "bool"],
  null: ["null", "none"],
};

/** Names in published data that are no mistake, but that JSON Schema has no type for. */
const UNTYPED = /^(any|enum|file|date)\b/i;

/** Told of a type that is dropped because we do not know its name. */
export type OnUnknownType = (type: Json) => void;

const HOLD_SCHEMAS = new Set(["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not"]);
const HOLD_VALUES = new Set(["default", "const", "enum", "examples"]);
const HOLD_NAMED_SCHEMAS = new Set(["properties", "patternProperties", "$defs", "definitions"]);

/** A list of tools, or JSON text of one, each bare or wrapped in `function`. Undefined if it is anything else. */
export function readTools(value: Json | undefined, onUnknown: OnUnknownType): Tool[] | undefined {
  const list = decoded(value);
  if (!Array.isArray(list)) return undefined;
  const tools = list.map((tool) => readTool(tool, onUnknown));
  if (!tools.every((tool) => tool !== undefined)) return undefined;
  return tools.filter((tool, index) => tools.findIndex((other) => isSame(tool, other)) === index);
}

/** Rewrites the type names of Python and Java as JSON Schema's. One with no counterpart, such as `any`, is dropped. */
export function toJsonSchema(schema: JsonObject, onUnknown: OnUnknownType): JsonObject {
  const convert = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(convert);
    // A bare type name may stand for a whole schema, as in `"count": "string"`.
    if (typeof value === "string") return convert({ type: value });
    return isJsonObject(value) ? toJsonSchema(value, onUnknown) : value;
  };
  const entries = Object.entries(withNumericBounds(schema) as JsonObject).flatMap(([key, value]): [string, Json][] => {
    if (key === "type") {
      const names = [value].flat();
      for (const name of names) if (!typeNamed(name) && !UNTYPED.test(String(name))) onUnknown(name);
      const types = names.map(typeNamed);
      return types.every((type) => type !== undefined) ? [[key, Array.isArray(value) ? types : types.join()]] : [];
    }
    // JSON Schema has `required` as a list on the parent, and providers refuse any other form.
    if (key === "required" && !Array.isArray(value)) return [];
    if (HOLD_NAMED_SCHEMAS.has(key) && isJsonObject(value)) return [[key, mapValues(value, convert)]];
    return [[key, HOLD_SCHEMAS.has(key) ? convert(value) : value]];
  });
  return Object.fromEntries(entries);
}

/**
 * A schema whose long bounds are numbers again, as JSON Schema requires. Only a schema's reader can do this: a call may
 * have an argument named `maximum` too, and that must keep its digits.
 */
export function withNumericBounds(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(withNumericBounds);
  if (!isJsonObject(schema)) return schema;
  // An infinite bound is no bound.
  const stated = Object.entries(schema).filter(
    ([key, value]) => !(BOUND_KEY.test(key) && (value === "Infinity" || value === "-Infinity")),
  );
  const entries = stated.map(([key, value]) => {
    if (BOUND_KEY.test(key) && typeof value === "string" && /^-?\d{16,}$/.test(value)) return [key, Number(value)];
    if (HOLD_VALUES.has(key)) return [key, value];
    if (!HOLD_NAMED_SCHEMAS.has(key) || !isJsonObject(value)) return [key, withNumericBounds(value)];
    return [key, mapValues(value, withNumericBounds)];
  });
  return Object.fromEntries(entries);
}

export function mapValues(object: JsonObject, change: (value: Json) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function readTool(value: Json, onUnknown: OnUnknownType): Tool | undefined {
  const outer = decoded(value);
  const tool = isJsonObject(outer) && isJsonObject(outer.function) ? outer.function : outer;
  if (!isJsonObject(tool) || typeof tool.name !== "string" || tool.name === "") return undefined;
  const parameters = decoded(tool.parameters);
  return {
    name: tool.name,
    ...(typeof tool.description === "string" && { description: tool.description }),
    ...(isJsonObject(parameters) && { parameters: toJsonSchema(parameters, onUnknown) }),
  };
}

function isSame(a: Tool, b: Tool): boolean {
  return a === b || (a.name === b.name && JSON.stringify(a) === JSON.stringify(b));
}

function typeNamed(name: Json): string | undefined {
  return Object.entries(TYPE_NAMES).find(([, names]) => names.includes(String(name).toLowerCase()))?.[0];
}
