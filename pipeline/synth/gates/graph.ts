import { wiresIn } from "../../records/arguments.js";
import { findCycle, hasTopology, shapeOf } from "../../records/graph.js";
import { correctPlansOf, type Step, type TaskRecord, type Tool, type Topology } from "../../records/record.js";
import { isRequired, toolNamed } from "../../records/schema-parts.js";
import { type Finding, failIf, firstProblem, skip } from "./finding.js";

export function checkGraph(record: TaskRecord): Finding {
  const { expected, topology, tools } = record;
  const problem = firstProblem(correctPlansOf(record), dependencyProblem);
  if (problem) return failIf(problem);
  if (!topology) return skip("It names no topology. Its dependencies are sound.");
  if (!hasTopology(expected, topology)) return failIf(`It is not ${topology}: ${whyNot(expected, topology)}.`);
  if (topology !== "optional-enrichment") return { outcome: "passed" };
  if (tools.length === 0) return skip("It has no tool schemas to say which parameters are optional.");
  return failIf(enrichmentProblem(expected, tools));
}

function dependencyProblem(steps: Step[]): string | undefined {
  const ids = new Set(steps.map((step) => step.id));
  if (ids.size < steps.length) return "Two steps have one id.";
  const cycle = findCycle(steps);
  if (cycle) return `The steps form a cycle: ${cycle.join(", ")}.`;
  return firstProblem(steps, ({ id, dependsOn, arguments: args }) => {
    const unknown = dependsOn.find((other) => !ids.has(other));
    if (unknown !== undefined) return `${id} depends on "${unknown}", which is not a step.`;
    const loose = wiresIn(args).find(({ source }) => !dependsOn.includes(source));
    return loose && `${id} uses the output of ${loose.source} without depending on it.`;
  });
}

function whyNot(steps: Step[], topology: Topology): string {
  if (topology === "optional-enrichment") return "no step is optional";
  if (topology === "loop-like") return "no tool is repeated";
  if (hasTopology(steps, "optional-enrichment")) return "a step is optional";
  if (hasTopology(steps, "loop-like")) return "a tool is repeated";
  return `its shape is ${shapeOf(steps) ?? "none of the four"}`;
}

function enrichmentProblem(steps: Step[], tools: Tool[]): string | undefined {
  const optionalIds = new Set(steps.filter((step) => step.optional).map((step) => step.id));
  const fed = steps
    .filter((step) => !step.optional)
    .flatMap((step) => Object.entries(step.arguments).map(([key, value]) => ({ step, key, value })))
    .filter(({ value }) => wiresIn(value).some(({ source }) => optionalIds.has(source)));
  if (fed.length === 0) return "No optional step feeds a required step.";
  return firstProblem(fed, ({ step, key }) => {
    const tool = toolNamed(step.name, tools);
    return tool && isRequired(tool, key) ? `An optional step feeds "${key}", which ${step.name} requires.` : undefined;
  });
}
