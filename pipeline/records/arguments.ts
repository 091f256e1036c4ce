import { isJsonObject, type Json, type JsonObject } from "./json.js";

/** `{"$from": "s1.team.name"}`, taken apart. An empty path means the whole output. */
export interface Wire {
  source: string;
  path: string[];
}

export function readWire(value: Json | undefined): Wire | undefined {
  if (!isJsonObject(value) || typeof value.$from !== "string") return undefined;
  const parts = value.$from.replace(/\[(\d+)\]/g, ".$1").split(".");
  return { source: parts[0] ?? "", path: parts.slice(1) };
}

export function writeWire({ source, path }: Wire): JsonObject {
  return { $from: [source, ...path].join(".") };
}

interface Choice {
  values: Json[];
  /** Whether the key that holds it may be left out. */
  optional: boolean;
}

export function readChoice(value: Json | undefined): Choice | undefined {
  if (!isJsonObject(value) || !Array.isArray(value.$oneOf)) return undefined;
  return { values: value.$oneOf, optional: value.$optional === true };
}

/** Every use of an earlier output, at any depth. */
export function wiresIn(value: Json): Wire[] {
  const wires: Wire[] = [];
  const visit = (part: Json): void => {
    const wire = readWire(part);
    if (wire) wires.push(wire);
    else if (typeof part === "object" && part !== null) Object.values(part).forEach(visit);
  };
  visit(value);
  return wires;
}

/** A copy of the arguments in which every wire is replaced. */
export function mapWires(args: JsonObject, replace: (wire: Wire) => Json): JsonObject {
  const visit = (value: Json): Json => {
    const wire = readWire(value);
    if (wire) return replace(wire);
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? mapWires(value, replace) : value;
  };
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, visit(value)]));
}

/** Expected arguments as a real call would have them: each choice gives its first value, or drops its key. */
export function firstChoices(args: JsonObject): JsonObject {
  const visit = (value: Json): Json => {
    const choice = readChoice(value);
    if (choice) return visit(choice.values[0] ?? null);
    if (Array.isArray(value)) return value.map(visit);
    return isJsonObject(value) ? firstChoices(value) : value;
  };
  const entries = Object.entries(args).filter(([, value]) => readChoice(value)?.values.length !== 0);
  return Object.fromEntries(entries.map(([key, value]) => [key, visit(value)]));
}

/** The part of an output that a wire's path names. */
export function valueAt(output: Json | undefined, path: readonly string[]): Json | undefined {
  let value = output;
  for (const key of path) {
    if (Array.isArray(value)) value = value[Number(key)];
    else value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}
