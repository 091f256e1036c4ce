import { wiresIn } from "./arguments.js";
import { groupBy } from "./group-by.js";
import { isJsonObject, type Json } from "./json.js";
import type { DependencySource, Step } from "./record.js";

/** An expected call as a file gives it: its dependencies may be missing, and its turn may be known. */
export type DraftStep = Omit<Step, "dependsOn"> & { dependsOn?: string[]; turn?: number };

interface Leaf {
  /** The key that holds it, or "" for a whole output. */
  key: string;
  value: Exclude<Json, object>;
}

/**
 * Gives every step its dependencies, from the best evidence there is: declarations, references to earlier outputs,
 * outputs copied into later arguments, turn boundaries, and last the listed order. A value that the query holds is
 * no sign of copying.
 */
export function inferDependencies(drafts: DraftStep[], query = ""): { steps: Step[]; source: DependencySource } {
  const result = (source: DependencySource, found: string[][]): { steps: Step[]; source: DependencySource } => ({
    source,
    // A second spread would take several times the memory, for a hidden class of each step's own.
    steps: drafts.map(({ turn: _, ...step }, index) =>
      Object.assign(step, {
        dependsOn: [...new Set([...(found[index] ?? []), ...wiresIn(step.arguments).map((wire) => wire.source)])],
      }),
    ),
  });
  if (drafts.some((step) => step.dependsOn)) {
    return result(
      "declared",
      drafts.map((step) => step.dependsOn ?? []),
    );
  }
  const copied = copiedFrom(drafts, query);
  if (drafts.some((step) => wiresIn(step.arguments).length > 0)) return result("references", copied);

  const turns = turnsBefore(drafts);
  if (copied.some((ids) => ids.length > 0)) {
    // A later turn that copies nothing we can see still waited for something, so it is not set free.
    const found = copied.map((ids, index) => (ids.length > 0 ? ids : (turns[index] ?? [])));
    return result("copied-outputs", found);
  }
  if (drafts.length > 0 && drafts.every((step) => step.turn !== undefined)) return result("turns", turns);
  return result("listed", [[], ...drafts.map((step) => [step.id])]);
}

/** For each step, the steps of the turn before its own. */
function turnsBefore(drafts: DraftStep[]): string[][] {
  const timed = drafts.filter(({ turn }) => turn !== undefined);
  const turns = [...groupBy(timed, ({ turn }) => turn as number)].sort(([a], [b]) => a - b);
  const before = new Map(turns.map(([turn], at) => [turn, turns[at - 1]?.[1].map(({ id }) => id) ?? []]));
  return drafts.map(({ turn }) => before.get(turn as number) ?? []);
}

/** For each step, the earliest steps of other turns whose outputs held its arguments. */
function copiedFrom(drafts: DraftStep[], query: string): string[][] {
  const isInQuery = textSearch(query);
  const givers = new Map<Leaf["value"], { key: string; position: number }[]>();
  return drafts.map((step, own) => {
    const passed = leavesOf(step.arguments);
    const sources = passed.flatMap((argument) => {
      const giver = givers.get(argument.value)?.find(({ key, position }) => {
        const isEarlier = step.turn === undefined || drafts[position]?.turn !== step.turn;
        return isEarlier && (isDistinctive(argument.value) || key === argument.key || key === "");
      });
      return giver && !isInQuery(argument) ? giver.position : [];
    });
    const echoed = new Set(passed.map(({ value }) => value));
    for (const { key, value } of leavesOf(step.output ?? null)) {
      if (echoed.has(value)) continue;
      const known = givers.get(value) ?? [];
      givers.set(value, known);
      // A later giver of a value under the same key could never be the earliest.
      if (!known.some((other) => other.key === key)) known.push({ key, position: own });
    }
    return [...new Set(sources)].sort((a, b) => a - b).map((position) => (drafts[position] as DraftStep).id);
  });
}

/** `true`, `3` and `"ok"` match by chance, so they count only under the same key or as the whole output. */
function isDistinctive(value: Leaf["value"]): boolean {
  return typeof value !== "boolean" && String(value).length >= 3;
}

function textSearch(text: string): (leaf: Leaf) => boolean {
  const [numbers, lower] = [new Set(text.match(/\d+(\.\d+)?/g)?.map(Number)), text.toLowerCase()];
  return ({ value }): boolean => {
    if (typeof value === "number") return numbers.has(Math.abs(value));
    return typeof value === "string" && value.length >= 3 && lower.includes(value.toLowerCase());
  };
}

function leavesOf(value: Json, key = ""): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, key || "[]"));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, name));
  return value === null || value === "" ? [] : [{ key, value }];
}
