import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { compareText } from "../records/json.js";
import { withFileErrors } from "./text-file.js";

export interface ListedFile {
  path: string;
  /** Whether the user named it, rather than a folder that holds it. */
  named: boolean;
}

/** Every file at or under the paths, once each: in the given order, and by name within a folder. */
export function listFiles(paths: string[]): ListedFile[] {
  const named = new Set(paths.map((path) => resolve(path)));
  const visited = new Set<string>();
  const files = new Map(paths.flatMap((path) => filesUnder(path, visited)).map((path) => [resolve(path), path]));
  return [...files].map(([absolute, path]) => ({ path, named: named.has(absolute) }));
}

function filesUnder(path: string, visited: Set<string>): string[] {
  if (!isFolder(path)) return [path];
  // A link may lead back to a folder above it.
  const folder = withFileErrors(path, () => realpathSync(path));
  if (visited.has(folder)) return [];
  visited.add(folder);
  return namesIn(path).flatMap((name) => (name === "node_modules" ? [] : filesUnder(join(path, name), visited)));
}

export function isFolder(path: string): boolean {
  return withFileErrors(path, () => statSync(path).isDirectory());
}

/** The names in a folder, in order, without the hidden ones. */
export function namesIn(folder: string): string[] {
  const names = withFileErrors(folder, () => readdirSync(folder));
  return names.filter((name) => !name.startsWith(".")).sort(compareText);
}
