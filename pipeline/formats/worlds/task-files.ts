import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError, messageOf } from "../../records/errors.js";
import type { Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { checkSchema, createAjv, placeAt } from "../../records/schema-check.js";
import type { Note } from "../exact-json.js";
import { parseRow } from "../json-rows.js";
import { type ListedFile, listFiles } from "../list-files.js";
import { readYamlData } from "../source.js";
import { readTextFile } from "../text-file.js";
import { RECORD_FIELDS } from "../tidy-rows.js";
import type { ParsedYaml } from "../yaml.js";

export const TASK_FILE = "task.md";
const TASKS_FOLDER = "tasks";
const PARTS = ["environment", "oracle", "verifier"];

/** Paths are as the user gave them. */
export interface TaskFolder {
  folder: string;
  /** Its task.md, which may be missing. */
  file: string;
  /** For `WORLD/tasks/NAME`, the folder whose environment, verifier and skills it shares. */
  shared?: string;
}

/** Tells the tasks of world folders from other files. A file in a world is data only if the user named it. */
export function findTasks(files: ListedFile[]): { tasks: TaskFolder[]; others: ListedFile[] } {
  const found = new Map<string, TaskFolder>();
  for (const { path, named } of files) {
    if (isTaskFile(path)) {
      const task = taskAt(dirname(path), path);
      if (task.shared || hasAnyPart(task.folder)) found.set(resolve(task.folder), task);
    } else if (!named && basename(dirname(path)) === "oracle") {
      // Without this, a task whose task.md is misnamed would be left out without a word.
      const task = taskAt(join(path, "..", ".."));
      const isWorld = task.shared || PARTS.every((part) => existsSync(join(task.folder, part)));
      if (isWorld && !found.has(resolve(task.folder))) found.set(resolve(task.folder), task);
    }
  }
  const tasks = [...found.values()];
  const worlds = [...new Set(tasks.map(({ folder, shared }) => join(resolve(shared ?? folder), sep)))];
  const isOfWorld = ({ path, named }: ListedFile): boolean => {
    const absolute = resolve(path);
    if (named) return isTaskFile(path) && found.has(dirname(absolute));
    return worlds.some((world) => absolute.startsWith(world));
  };
  return { tasks, others: tasks.length === 0 ? files : files.filter((file) => !isOfWorld(file)) };
}

function isTaskFile(path: string): boolean {
  return basename(path).toLowerCase() === TASK_FILE;
}

function hasAnyPart(folder: string): boolean {
  return PARTS.some((part) => existsSync(join(folder, part)));
}

/** Only this one layout shares, so that code is never picked up from some folder further above. */
function taskAt(folder: string, file: string = join(folder, TASK_FILE)): TaskFolder {
  const world = join(folder, "..", "..");
  const shares = basename(resolve(folder, "..")) === TASKS_FOLDER && existsSync(join(world, "environment"));
  return { folder, file, ...(shares && { shared: world }) };
}

const DATA = ["yaml", "yml", "json"];
const CODE = ["mjs", "js", "cjs", "ts", "mts", "cts"];

type Kind = "tools" | "toolsModule" | "state" | "oracle" | "verifierModule" | "goal";

const FILES: Record<Kind, { stem: string; endings: string[]; holds: string }> = {
  tools: { stem: "environment/tools", endings: DATA, holds: "the tools' names and schemas" },
  toolsModule: { stem: "environment/tools", endings: CODE, holds: "a function for each tool" },
  state: { stem: "environment/state", endings: DATA, holds: "the starting state, which may be {}" },
  oracle: { stem: "oracle/plan", endings: DATA, holds: "the calls that solve the task" },
  verifierModule: { stem: "verifier/verify", endings: CODE, holds: "the function that checks an attempt" },
  goal: { stem: "verifier/goal", endings: DATA, holds: "what the verifier is told of the task" },
};

/** The task's own file of this kind, or else the one that it shares. An oracle is never shared. */
export function findFile({ folder, shared }: Omit<TaskFolder, "file">, kind: Kind): string | undefined {
  const { stem, endings } = FILES[kind];
  for (const holder of shared && kind !== "oracle" ? [folder, shared] : [folder]) {
    const [first, second] = endings.map((ending) => join(holder, `${stem}.${ending}`)).filter(existsSync);
    if (second) throw new InputError(`${second} would serve as well`, { place: first, fix: "Keep one of the two." });
    if (first) return first;
  }
  return undefined;
}

export function requireFile(task: TaskFolder, kind: Kind): string {
  const found = findFile(task, kind);
  if (found) return found;
  const { stem, endings, holds } = FILES[kind];
  const [usual, ...others] = endings.map((ending) => `.${ending}`);
  const where = task.shared && kind !== "oracle" ? ` here or in ${task.shared}` : "";
  throw new InputError(`this task has no ${stem}${usual} (or ${others.join(", ")})`, {
    place: task.folder,
    fix: `Add it${where}, with ${holds}.`,
  });
}

/** Refuses files that would go unused. Otherwise the shared file would silently replace a task's misnamed one. */
export function refuseUnusedParts({ folder }: TaskFolder): void {
  for (const part of ["environment", "verifier"]) {
    const kinds = (Object.keys(FILES) as Kind[]).filter((kind) => FILES[kind].stem.startsWith(part));
    const place = join(folder, part);
    if (!existsSync(place) || kinds.some((kind) => findFile({ folder }, kind))) continue;
    const [stray] = listFiles([place]);
    if (!stray) continue;
    const names = kinds.map((kind) => `${FILES[kind].stem}.${FILES[kind].endings[0]}`);
    throw new InputError("nothing reads this file", { place: stray.path, fix: `Name it one of: ${names.join(", ")}.` });
  }
}

/** A state may be large, and the YAML parser is slow. */
export function readData(file: string, note: Note): ParsedYaml & { value: Json } {
  if (!file.endsWith(".json")) return readYamlData(file) as ParsedYaml & { value: Json };
  const { value, notes } = parseRow(readTextFile(file), file, 1);
  for (const what of notes) note(what);
  return { value, placeOf: (path) => placeAt(file, path) };
}

/** A world's calls are held to these schemas, so one that cannot be used is refused before an agent is paid for. */
export function readWorldTools(file: string, note: Note): Pick<ParsedYaml, "placeOf"> & { tools: Json } {
  const { value, placeOf } = readData(file, note);
  const tools = RECORD_FIELDS.tools?.(value, note) ?? null;
  for (const [index, tool] of checkSchema<Tool[]>("world-tools", tools, placeOf).entries()) {
    for (const part of ["parameters", "returns"] as const) {
      try {
        createAjv().compile(tool[part] ?? {});
      } catch (cause) {
        const [place, fix] = [placeOf([index, part]), "Write it as JSON Schema, draft 7."];
        throw new InputError(`this schema cannot be used (${messageOf(cause)})`, { place, fix, cause });
      }
    }
  }
  return { tools, placeOf };
}
