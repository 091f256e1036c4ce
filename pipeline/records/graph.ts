import type { Step, Topology } from "./record.js";

/** The ids along a cycle of dependencies, with the first repeated at the end: `["s1", "s2", "s1"]`. */
export function findCycle(steps: Step[]): string[] | undefined {
  const stuck = new Map(sortSteps(steps).stuck.map((step) => [step.id, step]));
  const trail: string[] = [];
  // Every stuck step waits on another, so the walk must come back to itself.
  let [id] = stuck.keys();
  while (id !== undefined) {
    if (trail.includes(id)) return [...trail.slice(trail.indexOf(id)), id];
    trail.push(id);
    id = stuck.get(id)?.dependsOn.find((other) => stuck.has(other));
  }
  return undefined;
}

/** For each step, the ids of the steps that it depends on, directly or not. */
export function ancestorsOf(steps: Pick<Step, "id" | "dependsOn">[]): Map<string, Set<string>> {
  const parents = new Map(steps.map((step) => [step.id, step.dependsOn]));
  return new Map(
    steps.map((step) => {
      const ancestors = new Set(step.dependsOn.filter((id) => parents.has(id)));
      // A set's iterator also visits what is added on the way.
      for (const ancestor of ancestors) {
        for (const id of parents.get(ancestor) ?? []) if (parents.has(id)) ancestors.add(id);
      }
      return [step.id, ancestors];
    }),
  );
}

/** Each step after its dependencies, and otherwise as listed. Steps held up by a cycle come last. */
export function inDependencyOrder(steps: Step[]): Step[] {
  const { ordered, stuck } = sortSteps(steps);
  return [...ordered, ...stuck];
}

function sortSteps(steps: Step[]): { ordered: Step[]; stuck: Step[] } {
  const ordered: Step[] = [];
  const waiting = [...steps];
  const waitingIds = new Set(steps.map((step) => step.id));
  for (;;) {
    const ready = waiting.find((step) => !step.dependsOn.some((id) => waitingIds.has(id)));
    if (!ready) return { ordered, stuck: waiting };
    waiting.splice(waiting.indexOf(ready), 1);
    waitingIds.delete(ready.id);
    ordered.push(ready);
  }
}

type Shape = "linear" | "fan-out" | "fan-in" | "diamond";

/** The shape of a connected graph of two or more steps. An edge that a longer path implies does not count. */
export function shapeOf(steps: Pick<Step, "id" | "dependsOn">[]): Shape | undefined {
  const ancestors = ancestorsOf(steps);
  if (steps.length < 2 || steps.some(({ id }) => ancestors.get(id)?.has(id))) return undefined;
  const parentsOfEach = steps.map(({ dependsOn }) =>
    [...new Set(dependsOn)].filter((id) => ancestors.has(id) && !dependsOn.some((by) => ancestors.get(by)?.has(id))),
  );
  const parents = parentsOfEach.flat();
  const parentCount = new Set(parents).size;

  // One source, or one sink, also means that the graph is connected.
  const hasOneSource = parentsOfEach.filter((ids) => ids.length === 0).length === 1;
  const hasOneSink = steps.length - parentCount === 1;
  const splits = parents.length > parentCount;
  const joins = parentsOfEach.some((ids) => ids.length > 1);
  if (hasOneSource && !joins) return splits ? "fan-out" : "linear";
  if (hasOneSink && !splits) return "fan-in";
  return hasOneSource && hasOneSink ? "diamond" : undefined;
}

/** What the steps alone can show. Whether an optional step feeds only optional parameters depends on the tools. */
export function hasTopology(steps: Step[], topology: Topology): boolean {
  const hasOptionalStep = steps.some((step) => step.optional);
  const repeatsTool = new Set(steps.map((step) => step.name)).size < steps.length;
  if (topology === "optional-enrichment") return hasOptionalStep;
  if (topology === "loop-like") return repeatsTool;
  return !hasOptionalStep && !repeatsTool && shapeOf(steps) === topology;
}
