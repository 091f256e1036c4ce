import { readChoice, readWire, valueAt, type Wire } from "../../records/arguments.js";
import type { Json } from "../../records/json.js";
import type { Step, Tool } from "../../records/record.js";
import { schemaOfPart, toolNamed } from "../../records/schema-parts.js";
import { firstProblem } from "./gate.js";

/** A wire, and what its place in the arguments accepts. */
interface Socket {
  wire: Wire;
  schema: Json | undefined;
}

/** The first wire that names no field of its source, or one of the wrong type or kind. */
export function wireProblem(steps: Step[], tools: Tool[]): string | undefined {
  return firstProblem(steps, (step) => {
    const tool = toolNamed(step.name, tools);
    return firstProblem(Object.entries(step.arguments), ([key, value]) =>
      firstProblem(socketsIn(value, schemaOfPart(tool?.parameters, key)), (socket) => {
        const { source: id, path } = socket.wire;
        const source = toolNamed(steps.find((other) => other.id === id)?.name, tools);
        const fault = source
          ? (typeFault(socket, source) ?? kindFault(path, source, tool?.effects?.takes[key]))
          : "there is no such step";
        return fault && `${step.name}, argument "${key}", takes ${[id, ...path].join(".")}, but ${fault}.`;
      }),
    );
  });
}

function socketsIn(value: Json, schema: Json | undefined): Socket[] {
  const wire = readWire(value);
  if (wire) return [{ wire, schema }];
  if (typeof value !== "object" || value === null) return [];
  return (
    readChoice(value)?.values.flatMap((allowed) => socketsIn(allowed, schema)) ??
    Object.entries(value).flatMap(([key, part]) => socketsIn(part, schemaOfPart(schema, key)))
  );
}

/** What a schema leaves open, such as the inside of a bare `object`, is no fault. */
function typeFault({ wire, schema }: Socket, source: Tool): string | undefined {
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

function typesOf(schema: Json | undefined): string[] {
  return [valueAt(schema, ["type"]) ?? []]
    .flat()
    .map(String)
    .filter((type) => type !== "null");
}
