import type { Ajv } from "ajv";
import { readChoice, readWire, valueAt, type Wire } from "../../records/arguments.js";
import { messageOf } from "../../records/errors.js";
import type { Json, JsonObject } from "../../records/json.js";
import { oncePerObject } from "../../records/recent.js";
import { correctPlansOf, type Step, type TaskRecord, type Tool } from "../../records/record.js";
import { createAjv } from "../../records/schema-check.js";
import { requiredKeys, schemaOfPart, toolNamed, typesOf } from "../../records/schema-parts.js";
import { schemaProblems } from "../../records/tool-schema.js";
import { type Finding, failIf, firstProblem, skip } from "./finding.js";

export function checkSchemas(record: TaskRecord): Finding {
  const { tools } = record;
  if (!tools.some((tool) => tool.parameters)) return skip("It has no tool schemas.");
  if (new Set(tools.map((tool) => tool.name)).size < tools.length) return failIf("Two tools have one name.");
  return failIf(
    firstProblem(tools, toolProblem) ??
      firstProblem(
        correctPlansOf(record),
        (steps) => schemaProblems(steps, tools)[0]?.message ?? wireProblem(steps, tools),
      ),
  );
}

let ajv: Ajv | undefined;

/** What is wrong with a tool's schemas, or between them and its effects. */
export const toolProblem: (tool: Tool) => string | undefined = oncePerObject((tool) => {
  const problem = firstProblem(["parameters", "returns"] as const, (part) => {
    const fault = tool[part] && schemaFault(tool[part]);
    return fault && `The "${part}" of ${tool.name} is not valid JSON Schema: ${fault}.`;
  });
  return problem ?? effectsProblem(tool);
});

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
  const kindless = requiredKeys(parameters).find((key) => !Object.hasOwn(effects.takes, key));
  return kindless && `The effects of ${name} give no kind for "${kindless}".`;
}

/** A wire, and what its place in the arguments accepts. */
interface WiredInput {
  wire: Wire;
  schema: Json | undefined;
}

/** The first wire that names no field of its source, or one of the wrong type or kind. */
function wireProblem(steps: Step[], tools: Tool[]): string | undefined {
  return firstProblem(steps, (step) => {
    const tool = toolNamed(step.name, tools);
    return firstProblem(Object.entries(step.arguments), ([key, value]) =>
      firstProblem(wiredInputsIn(value, schemaOfPart(tool?.parameters, key)), (input) => {
        const { source: id, path } = input.wire;
        const source = toolNamed(steps.find((other) => other.id === id)?.name, tools);
        const fault = source
          ? (typeFault(input, source) ?? kindFault(path, source, tool?.effects?.takes[key]))
          : "there is no such step";
        return fault && `${step.name}, argument "${key}", takes ${[id, ...path].join(".")}, but ${fault}.`;
      }),
    );
  });
}

function wiredInputsIn(value: Json, schema: Json | undefined): WiredInput[] {
  const wire = readWire(value);
  if (wire) return [{ wire, schema }];
  if (typeof value !== "object" || value === null) return [];
  return (
    readChoice(value)?.values.flatMap((allowed) => wiredInputsIn(allowed, schema)) ??
    Object.entries(value).flatMap(([key, part]) => wiredInputsIn(part, schemaOfPart(schema, key)))
  );
}

/** What a schema leaves open, such as the inside of a bare `object`, is no fault. */
function typeFault({ wire, schema }: WiredInput, source: Tool): string | undefined {
  let field: Json | undefined = source.returns;
  for (const key of wire.path) {
    const inner = schemaOfPart(field, key);
    if (inner === undefined && listsAllFields(field)) return `${source.name} returns no "${key}"`;
    field = inner;
  }
  const given = typesOf(field);
  const wanted = typesOf(schema);
  const misfit = given.find((type) => !wanted.includes(type) && !(type === "integer" && wanted.includes("number")));
  return misfit && wanted.length > 0 ? `its type is ${misfit}, not ${wanted.join(" or ")}` : undefined;
}

function kindFault(path: string[], source: Tool, wanted: string | undefined): string | undefined {
  if (!source.effects || typeof wanted !== "string") return undefined;
  const given = source.effects.gives[path.join(".")]?.kind;
  return given === wanted ? undefined : `its kind is ${given ?? "not stated"}, not ${wanted}`;
}

function listsAllFields(schema: Json | undefined): boolean {
  if (valueAt(schema, ["properties"])) return !valueAt(schema, ["additionalProperties"]);
  const types = typesOf(schema);
  return types.length > 0 && !types.includes("object") && !types.includes("array");
}
