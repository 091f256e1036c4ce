import { existsSync } from "node:fs";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import type { Topology } from "../../records/record.js";
import { checkSchema, type KeyPath } from "../../records/schema-check.js";
import { readFrontMatter } from "../front-matter.js";
import { refuseNewerFormat } from "../own-files.js";
import { readTextFile } from "../text-file.js";
import { TASK_FILE, type TaskFolder } from "./find-tasks.js";

interface TaskSettings {
  formatVersion?: number;
  id?: string | number;
  domain?: string;
  topology?: Topology;
  skills?: string[];
  timeoutSeconds?: number;
  metadata?: JsonObject;
}

export interface TaskText {
  query: string;
  settings: TaskSettings;
  /** The place of a setting. */
  placeOf(path: KeyPath): string;
}

export function readTaskText({ folder, file }: TaskFolder): TaskText {
  if (!existsSync(file)) {
    throw new InputError(`this task has no ${TASK_FILE}`, { place: folder, fix: "Add it, with the query." });
  }
  const text = readTextFile(file);
  const front = readFrontMatter(text, file);
  const placeOf = front?.placeOf ?? ((): string => file);
  refuseNewerFormat(front?.value, placeOf);
  const settings = checkSchema<TaskSettings>("world-task", front?.value ?? {}, placeOf);
  const query = text.slice(front?.bodyStart ?? 0).trim();
  if (query === "") throw new InputError("it holds no query", { place: file, fix: "Write what the agent is asked." });
  return { query, settings, placeOf };
}
