import { randomUUID } from "node:crypto";
import { valueAt } from "./arguments.js";
import { isJsonObject, type Json, type JsonObject } from "./json.js";
import type { Call } from "./plan.js";
import type { Tool } from "./record.js";
import { schemaOfPart, toolNamed } from "./schema-parts.js";

// An integer above 2^53 is held as text, so that no digit changes. Its schema tells it from text that is meant as text.

/** Random, so that no text of a user's can pass for a marked integer. */
const MARK = randomUUID();
const MARKED_INTEGER = new RegExp(`"${MARK}(-?\\d+)"`, "g");

/** A copy for a schema check, in which long integers are the nearest numbers. */
export function withRoundedIntegers<Value extends Json>(value: Value, schema: JsonObject | undefined): Value {
  return mapLongIntegers(value, schema, Number) as Value;
}

/** Copies of calls, whose long integers `withBareIntegers` turns back into numbers once they are written as JSON. */
export function withMarkedIntegers(calls: Call[], tools: Tool[] = []): Call[] {
  return calls.map((call) => {
    const marked = mapLongIntegers(call.arguments, toolNamed(call.name, tools)?.parameters, (digits) => MARK + digits);
    return { ...call, arguments: marked as JsonObject };
  });
}

export function withBareIntegers(json: string): string {
  return json.replace(MARKED_INTEGER, "$1");
}

function mapLongIntegers(whole: Json, root: JsonObject | undefined, replace: (digits: string) => Json): Json {
  const visit = (value: Json, path: string[]): Json => {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, String(index)]));
    if (isJsonObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, visit(field, [...path, key])]));
    }
    if (typeof value !== "string" || !/^-?[1-9]\d{15,}$/.test(value) || Number.isSafeInteger(Number(value)))
      return value;
    const types = typesAt(root, path);
    return !types.includes("string") && (types.includes("integer") || types.includes("number"))
      ? replace(value)
      : value;
  };
  return visit(whole, []);
}

/** Every type that a schema allows at a path, through its unions and its references to itself. */
function typesAt(root: JsonObject | undefined, path: string[]): Json[] {
  const withBranches = (schemas: (Json | undefined)[]): JsonObject[] => {
    const found = new Set(schemas.filter(isJsonObject));
    for (const { anyOf, oneOf, allOf, $ref } of found) {
      const referred = typeof $ref === "string" ? valueAt(root, $ref.split("/").slice(1)) : undefined;
      for (const branch of [anyOf, oneOf, allOf, referred].flat().filter(isJsonObject)) found.add(branch);
    }
    return [...found];
  };
  const partOf = (schema: JsonObject, key: string): Json | undefined =>
    schemaOfPart(schema, key) ?? valueAt(schema.prefixItems, [key]) ?? schema.additionalProperties;
  return path
    .reduce((schemas, key) => withBranches(schemas.map((schema) => partOf(schema, key))), withBranches([root]))
    .flatMap(({ type }) => type ?? []);
}
