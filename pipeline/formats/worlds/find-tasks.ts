import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { ListedFile } from "../list-files.js";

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
