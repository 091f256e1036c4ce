import type { ValidateFunction } from "ajv";
import { messageOf } from "../../records/errors.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { createAjv, keyPathText } from "../../records/schema-check.js";
import { explainSchemaErrors } from "../../records/schema-errors.js";
import { schemaProblems } from "../../records/tool-schema.js";

/** Or why the schema could not be compiled. */
const validators = new WeakMap<JsonObject, ValidateFunction | string>();

/** A schema that cannot be compiled would let anything through. */
export function schemaFault({ parameters, returns }: Tool): string | undefined {
  return [parameters, returns].map((schema) => schema && validatorOf(schema)).find((each) => typeof each === "string");
}

/** What the agent is told of a call that may not reach the user's function. */
export function callProblem(name: string, args: JsonObject, tools: Tool[]): string | undefined {
  const [problem] = schemaProblems([{ name, arguments: args }], tools);
  if (problem) return problem.message;
  // That check is of one argument at a time, and lets a `$oneOf` stand for a value.
  const misfit = misfitOf(args, tools.find((tool) => tool.name === name)?.parameters);
  return misfit && `${name}: ${misfit}.`;
}

export function misfitOf(value: Json, schema: JsonObject | undefined): string | undefined {
  const validate = schema && validatorOf(schema);
  if (typeof validate !== "function" || validate(value)) return undefined;
  const { path, problem } = explainSchemaErrors(validate.errors ?? [], value);
  return path.length > 0 ? `at "${keyPathText(path)}", ${problem}` : problem;
}

function validatorOf(schema: JsonObject): ValidateFunction | string {
  const validator = validators.get(schema) ?? compile(schema);
  validators.set(schema, validator);
  return validator;
}

function compile(schema: JsonObject): ValidateFunction | string {
  try {
    return createAjv().compile(schema);
  } catch (error) {
    return messageOf(error);
  }
}
