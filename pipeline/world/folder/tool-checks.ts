import type { ValidateFunction } from "ajv";
import type { Json, JsonObject } from "../../records/json.js";
import { withRoundedIntegers } from "../../records/long-integers.js";
import type { Tool } from "../../records/record.js";
import { createAjv, keyPathText } from "../../records/schema-check.js";
import { explainSchemaErrors } from "../../records/schema-errors.js";
import { toolNamed } from "../../records/schema-parts.js";
import { schemaProblems } from "../../records/tool-schema.js";

const validators = new WeakMap<JsonObject, ValidateFunction>();

/** What the agent is told of a call that may not reach the user's function. */
export function callProblem(name: string, args: JsonObject, tools: Tool[]): string | undefined {
  const [problem] = schemaProblems([{ name, arguments: args }], tools);
  if (problem) return problem.message;
  // That check is of one argument at a time, and lets a `$oneOf` stand for a value.
  const misfit = misfitOf(args, toolNamed(name, tools)?.parameters);
  return misfit && `${name}: ${misfit}.`;
}

export function misfitOf(value: Json, schema: JsonObject | undefined): string | undefined {
  const validate = schema && validatorOf(schema);
  if (!validate || validate(withRoundedIntegers(value, schema))) return undefined;
  const { path, problem } = explainSchemaErrors(validate.errors ?? [], value);
  return path.length > 0 ? `at "${keyPathText(path)}", ${problem}` : problem;
}

function validatorOf(schema: JsonObject): ValidateFunction {
  const validator = validators.get(schema) ?? createAjv().compile(schema);
  validators.set(schema, validator);
  return validator;
}
