import type { Ajv } from "ajv";
import { valueAt } from "../../records/arguments.js";
import { messageOf } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { createAjv } from "../../records/schema-check.js";
import { schemaOfPart } from "../../records/schema-parts.js";
import { firstProblem } from "./gate.js";

let ajv: Ajv | undefined;
const problems = new WeakMap<Tool, string | undefined>();

/** What is wrong with a tool's schemas, or between them and its effects. */
export function toolProblem(tool: Tool): string | undefined {
  if (!problems.has(tool)) {
    const problem = firstProblem(["parameters", "returns"] as const, (part) => {
      const fault = tool[part] && schemaFault(tool[part]);
      return fault && `The "${part}" of ${tool.name} is not valid JSON Schema: ${fault}.`;
    });
    problems.set(tool, problem ?? effectsProblem(tool));
  }
  return problems.get(tool);
}

/** Whichever draft it names, it is read as draft 7, as its arguments are. */
function schemaFault({ $schema: _draft, ...schema }: JsonObject): string | undefined {
  ajv ??= createAjv();
  if (!ajv.validateSchema(schema)) return ajv.errorsText(ajv.errors?.slice(0, 1), { dataVar: "#" });
  let hasReference = false;
  try {
    JSON.stringify(schema, (key, value) => {
      hasReference ||= key === "$ref";
      return key === "pattern" && typeof value === "string" ? new RegExp(value, "u") : value;
    });
    // Compiling is slow, and a reference to nothing is all that it has left to find.
    if (hasReference) createAjv().compile(schema);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function effectsProblem({ name, parameters, returns, effects }: Tool): string | undefined {
  if (!effects) return undefined;
  const stray =
    Object.keys(effects.takes).find((key) => !schemaOfPart(parameters, key)) ??
    Object.keys(effects.gives).find((key) => returns && !schemaOfPart(returns, key));
  if (stray !== undefined) return `The effects of ${name} name "${stray}", which its schemas lack.`;
  const required = [valueAt(parameters, ["required"]) ?? []].flat().map(String);
  const kindless = required.find((key) => !Object.hasOwn(effects.takes, key));
  return kindless && `The effects of ${name} give no kind for "${kindless}".`;
}
