import { isJsonObject } from "../../records/json.js";
import type { Tool, Topology } from "../../records/record.js";
import { isRequired } from "../../records/schema-parts.js";
import { parameterNames } from "../distributions.js";

export interface Shape {
  /** For the model. */
  description: string;
  leastSteps: number;
}

export const SHAPES: Record<Topology, Shape> = {
  linear: {
    description: "A chain. Each call after the first uses an output of the call just before it. No tool is used twice.",
    leastSteps: 2,
  },
  "fan-out": {
    description:
      "A fan-out. Every later call uses an output of the first call, and of no other. No tool is used twice.",
    leastSteps: 3,
  },
  "fan-in": {
    description:
      "A fan-in. All calls but the last are independent, and the last uses an output of each. No tool is used twice.",
    leastSteps: 3,
  },
  diamond: {
    description:
      "A diamond. Each call between the first and the last uses an output of the first, and of no other. The last uses an output of each of those in between. No tool is used twice.",
    leastSteps: 4,
  },
  "optional-enrichment": {
    description:
      'A chain with one extra call, marked "optional": true. The extra call fetches context that is welcome but not needed, and its output feeds only an optional parameter of the last call. No tool is used twice.',
    leastSteps: 3,
  },
  "loop-like": {
    description:
      "A loop. One tool is called two or more times, each time with other arguments, and every call is joined to another: an earlier call feeds the repeats, or a later one uses their outputs.",
    leastSteps: 3,
  },
};

/** What these tools lack for a plan of this topology and length, as far as their schemas can show. */
export function lackFor(topology: Topology, steps: number, tools: Tool[]): string | undefined {
  const needed = topology === "loop-like" ? 2 : steps;
  if (tools.length < needed) return `${needed} tools`;
  const joined = { "fan-in": steps - 1, diamond: steps - 2 }[topology as string] ?? 1;
  if (joined > 1 && !tools.some((tool) => inputsOf(tool) >= joined)) return `a tool that takes ${joined} values`;
  const fed = { "fan-in": 1, "loop-like": 1, "optional-enrichment": steps - 2 }[topology as string] ?? steps - 1;
  if (tools.filter((tool) => inputsOf(tool) > 0).length < fed) return `${fed} of the tools to take a parameter`;
  if (topology === "optional-enrichment" && !tools.some(hasOptionalParameter))
    return "a tool with an optional parameter";
  return undefined;
}

/** A list or an object can hold any number of outputs. */
function inputsOf({ parameters }: Tool): number {
  const schemas = isJsonObject(parameters?.properties) ? Object.values(parameters.properties) : [];
  const isSingle = (type: unknown): boolean => ["string", "number", "integer", "boolean"].includes(String(type));
  return schemas.every((schema) => isJsonObject(schema) && isSingle(schema.type)) ? schemas.length : Infinity;
}

function hasOptionalParameter(tool: Tool): boolean {
  return parameterNames(tool).some((name) => !isRequired(tool, name));
}
