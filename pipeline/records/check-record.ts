import { wiresIn } from "./arguments.js";
import { InputError } from "./errors.js";
import { findCycle } from "./graph.js";
import type { Step, TaskRecord } from "./record.js";
import type { KeyPath } from "./schema-check.js";
import { suggest } from "./suggest.js";

type PlaceOf = (path: KeyPath) => string;

/**
 * Checks what a JSON Schema cannot: that names are unique, and that each ground truth is a graph that can be run in
 * its listed order. Whether its calls fit their tools is left to `schemaProblems`, as published ground truths often don't.
 */
export function checkRecord(record: TaskRecord, placeOf: PlaceOf): void {
  const repeat = firstRepeat(record.tools.map((tool) => tool.name));
  if (repeat !== -1) {
    throw new InputError(`two tools are named "${record.tools[repeat]?.name}"`, {
      place: placeOf(["tools", repeat, "name"]),
      fix: "Rename or remove one.",
    });
  }
  checkSteps(record.expected, (path) => placeOf(["expected", ...path]));
  for (const [index, steps] of (record.alternatives ?? []).entries()) {
    checkSteps(steps, (path) => placeOf(["alternatives", index, ...path]));
  }
}

function checkSteps(steps: Step[], placeOf: PlaceOf): void {
  const ids = steps.map((step) => step.id);
  const repeat = firstRepeat(ids);
  if (repeat !== -1) {
    throw new InputError(`two steps have the id "${ids[repeat]}"`, {
      place: placeOf([repeat, "id"]),
      fix: "Give each step an id of its own.",
    });
  }
  const positions = new Map(ids.map((id, index) => [id, index]));
  for (const [index, step] of steps.entries()) checkSources(step, positions, (path) => placeOf([index, ...path]));

  const cycle = findCycle(steps);
  if (cycle) {
    throw new InputError(`the ground truth has a cycle, through ${[...new Set(cycle)].join(", ")}`, {
      place: placeOf([]),
      fix: "Remove one of these dependencies.",
    });
  }
  for (const [index, step] of steps.entries()) {
    const later = step.dependsOn.find((id) => (positions.get(id) ?? 0) > index);
    if (later === undefined) continue;
    throw new InputError(`step "${step.id}" depends on "${later}", which is listed after it`, {
      place: placeOf([index]),
      fix: "List the steps in an order in which they can run.",
    });
  }
}

function checkSources(step: Step, positions: Map<string, number>, placeOf: PlaceOf): void {
  const wired = Object.entries(step.arguments).flatMap(([key, value]) =>
    wiresIn(value).map(({ source }) => ({ source, path: ["arguments", key] })),
  );
  const declared = step.dependsOn.map((source, index) => ({ source, path: ["dependsOn", index] }));
  const unknown = [...wired, ...declared].find(({ source }) => !positions.has(source));
  if (!unknown) return;
  const others = [...positions.keys()].filter((id) => id !== step.id);
  throw new InputError(`no step has the id "${unknown.source}"`, {
    place: placeOf(unknown.path),
    fix: suggest(unknown.source, others),
  });
}

/** The position of the first name that came before, or -1. */
export function firstRepeat(names: string[]): number {
  const seen = new Set<string>();
  return names.findIndex((name) => seen.has(name) || !seen.add(name));
}
