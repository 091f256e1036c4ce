import { readWire, wiresIn } from "../records/arguments.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { shuffled } from "../stats/random.js";
import type { EditContext } from "./probe.js";

/** A plain value or a wire, at any depth of a call's arguments. */
export interface Place {
  call: Call;
  /** From the arguments down. */
  path: string[];
  value: Json;
}

/** Checking one edit of a trace takes a reading of all of it, so only this many are tried, however long it is. */
export const MOST_TRIES = 20;

/** The things to try an edit on, in seeded order. */
export function toTry<T>(items: T[], { record, random }: Pick<EditContext, "record" | "random">): T[] {
  return shuffled(items, random).slice(0, record.trace ? MOST_TRIES : undefined);
}

export function placesIn(calls: Call[]): Place[] {
  return calls.flatMap((call) => leavesOf(call.arguments).map((leaf) => ({ call, ...leaf })));
}

export function leavesOf(value: Json, path: string[] = []): Omit<Place, "call">[] {
  if (typeof value !== "object" || value === null || readWire(value)) return [{ path, value }];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** The name that a value goes by: the last key of its path that is no position in a list. */
export function keyOf(path: string[]): string {
  return path.findLast((key) => !/^\d+$/.test(key) && key !== "$join") ?? "";
}

/** A copy with the value at a path replaced. */
export function withValueAt(object: JsonObject, path: string[], value: Json): JsonObject {
  const visit = (outer: Json, [key, ...rest]: string[]): Json => {
    if (key === undefined) return value;
    if (Array.isArray(outer)) return outer.map((item, index) => (String(index) === key ? visit(item, rest) : item));
    return isJsonObject(outer) ? withValueAt(outer, [key, ...rest], value) : outer;
  };
  const entries = Object.entries(object);
  return Object.fromEntries(
    entries.map(([key, inner]) => [key, key === path[0] ? visit(inner, path.slice(1)) : inner]),
  );
}

export function withCall(calls: Call[], call: Call, changes: Partial<Call>): Call[] {
  return calls.map((other) => (other === call ? { ...call, ...changes } : other));
}

export function isWiredTo(call: Call, source: Call): boolean {
  return wiresIn(call.arguments).some((wire) => wire.source === source.id);
}
