import { readWire, valueAt } from "../records/arguments.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";

type Resolved = { arguments: JsonObject } | { error: string };

/** The values that a tool would get, where `earlier` are the calls already made, each with its output or its error. */
export function resolveWires(args: JsonObject, earlier: Call[]): Resolved {
  const errors: string[] = [];
  const visit = (value: Json): Json => {
    const wire = readWire(value);
    if (wire) {
      const source = earlier.findLast(({ id }) => id === wire.source);
      const found = valueAt(source?.output, wire.path);
      if (found === undefined) errors.push(whyMissing(source, wire.source, wire.path));
      return found ?? null;
    }
    if (Array.isArray(value)) return value.map(visit);
    if (!isJsonObject(value)) return value;
    return Array.isArray(value.$join) ? value.$join.map(visit).map(asText).join("") : visitFields(value);
  };
  const visitFields = (fields: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, visit(value)]));
  const resolved = visitFields(args);
  return errors[0] === undefined ? { arguments: resolved } : { error: errors[0] };
}

function whyMissing(source: Call | undefined, id: string, path: string[]): string {
  if (!source) return `It needs the output of ${id}, which has not been called.`;
  if (source.error !== undefined) return `It needs the output of ${id}, which failed.`;
  return `The output of ${id} has no "${path.join(".")}".`;
}

function asText(part: Json): string {
  return typeof part === "string" ? part : JSON.stringify(part);
}
