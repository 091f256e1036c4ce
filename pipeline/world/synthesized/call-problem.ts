import { readChoice, valueAt } from "../../records/arguments.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { schemaOfPart } from "../../records/schema-parts.js";
import { parametersOf } from "../../records/solving/deriver.js";
import { schemaProblems } from "../../records/tool-schema.js";
import type { References } from "./references.js";

/** The values that exist, by kind. */
export type Things = Map<string, Set<Json>>;

/** Why a tool refuses these arguments. It speaks of the call and the tool's schema alone, never of what would be right. */
export function callProblem(tool: Tool, args: JsonObject, things: Things, references: References): string | undefined {
  const misfits = schemaProblems([{ name: tool.name, arguments: args }], [tool]).map(({ message }) => message);
  if (misfits.length > 0) return misfits.join(" ");

  for (const { name, kind, required } of parametersOf(tool)) {
    const [value, schema] = [valueAt(args, [name]), schemaOfPart(tool.parameters, name)];
    const place = `${tool.name}, argument "${name}"`;
    if (value === undefined && required) return `${tool.name} needs the argument "${name}".`;
    if (readChoice(value)) return `${place}: give one value, not a choice of them.`;
    if (typeof value !== "string" || things.get(kind)?.has(value)) continue;
    if (valueAt(schema, ["format"]) === "date" && !isDate(value)) {
      return `${place}: ${JSON.stringify(value)} is not a date. Write it as YYYY-MM-DD.`;
    }
    if (!references.mustExist(kind, schema)) continue;
    return references.mustBeMade(kind) && !things.has(kind)
      ? `${place}: ${JSON.stringify(value)} does not exist, as none has been created yet. Create it first.`
      : `${place}: ${JSON.stringify(value)} does not exist. Use a value from the request or from a tool's output.`;
  }
  return undefined;
}

function isDate(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}
