import { InputError, messageOf } from "../../records/errors.js";
import type { Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { checkSchema, createAjv } from "../../records/schema-check.js";
import type { Note } from "../exact-json.js";
import { RECORD_FIELDS } from "../tidy-rows.js";
import type { ParsedYaml } from "../yaml.js";
import { readData } from "./task-files.js";

/** A world's calls are held to these schemas, so one that cannot be used is refused before an agent is paid for. */
export function readWorldTools(file: string, note: Note): Pick<ParsedYaml, "placeOf"> & { tools: Json } {
  const { value, placeOf } = readData(file, note);
  const tools = RECORD_FIELDS.tools?.(value, note) ?? null;
  for (const [index, tool] of checkSchema<Tool[]>("world-tools", tools, placeOf).entries()) {
    for (const part of ["parameters", "returns"] as const) {
      try {
        createAjv().compile(tool[part] ?? {});
      } catch (cause) {
        const [place, fix] = [placeOf([index, part]), "Write it as JSON Schema, draft 7."];
        throw new InputError(`this schema cannot be used (${messageOf(cause)})`, { place, fix, cause });
      }
    }
  }
  return { tools, placeOf };
}
