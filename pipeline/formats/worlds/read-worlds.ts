import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../records/errors.js";
import type { Json, JsonObject } from "../../records/json.js";
import { PROGRAM, type TaskRecord, type Topology, type WorldProgram } from "../../records/record.js";
import { checkSchema, type KeyPath } from "../../records/schema-check.js";
import type { Skill } from "../../records/skill.js";
import { suggest } from "../../records/suggest.js";
import type { Note } from "../exact-json.js";
import type { ReadContext } from "../format.js";
import { recordFromJson, refuseNewerFormat } from "../own-files.js";
import { readSkills } from "../skills.js";
import { readTextFile } from "../text-file.js";
import { readFrontMatter } from "../yaml.js";
import { hashFiles, importsOf, joinHashes } from "./folder-hash.js";
import {
  findFile,
  readData,
  readWorldTools,
  refuseUnusedParts,
  requireFile,
  TASK_FILE,
  type TaskFolder,
} from "./task-files.js";

export const WORLD_FORMAT = "world folders";
const DEFAULT_TIMEOUT_SECONDS = 10;

interface Oracle {
  calls: Json[];
  alternatives?: Json[][];
  answer?: string;
}

/** Caches the result of `make` by name, so that a file that tasks share is read once. */
type Once = <T>(name: string, make: () => T) => T;

/** A record for each task. None of the world's code is run. */
export function readWorlds(
  tasks: TaskFolder[],
  { collection, attempt }: Pick<ReadContext, "collection" | "attempt">,
): void {
  const made = new Map<string, unknown>();
  const once: Once = <T>(name: string, make: () => T): T => {
    if (!made.has(name)) made.set(name, make());
    return made.get(name) as T;
  };
  for (const task of tasks) {
    const { file } = task;
    attempt({ file, placeOf: () => file }, (note) => {
      const { record, placeOf } = readTask(task, once, note);
      collection.addRecord(record, { file, placeOf });
    });
  }
}

function readTask(task: TaskFolder, once: Once, note: Note): { record: TaskRecord; placeOf(path?: KeyPath): string } {
  const text = readTaskText(task);
  refuseUnusedParts(task);
  const { skills: _skills, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, ...labels } = text.settings;
  const toolsFile = requireFile(task, "tools");
  const toolList = once(toolsFile, () => readWorldTools(toolsFile, note));
  const plan = readData(requireFile(task, "oracle"), note);
  refuseNewerFormat(plan.value, plan.placeOf);
  const { calls, alternatives, answer } = checkSchema<Oracle>("world-oracle", plan.value, plan.placeOf);

  const placeOf = ([key, ...rest]: KeyPath = []): string => {
    if (key === "tools") return toolList.placeOf(rest);
    if (key === "expected") return plan.placeOf(["calls", ...rest]);
    return key === "alternatives" ? plan.placeOf([key, ...rest]) : task.file;
  };
  const id = basename(resolve(task.folder));
  const written = { id, ...labels, query: text.query, tools: toolList.tools, expected: calls };
  const program = readProgram(task, { once, note, timeoutSeconds });
  const sharedSkills = once(`skills of ${task.shared}`, () => skillsIn(task.shared));
  const world = {
    version: hashOfAll(partsOf(task), [program.toolsModule, program.verifierModule], once),
    [PROGRAM]: program,
    ...(answer !== undefined && { answer }),
    skills: skillsOfTask(task, text, sharedSkills),
  };
  const record = recordFromJson({ ...written, ...(alternatives && { alternatives }) }, placeOf);
  return { record: { ...record, world }, placeOf };
}

function partsOf({ folder, file, shared }: TaskFolder): string[] {
  const holders = shared === undefined ? [folder] : [folder, shared];
  const code = holders.flatMap((holder) => [join(holder, "environment"), join(holder, "verifier")]);
  return [file, join(folder, "oracle"), ...code];
}

/** The hash covers what the modules import from outside the paths, too. */
function hashOfAll(paths: string[], modules: string[], once: Once): string {
  const imported = modules.flatMap((module) => once(`imports of ${module}`, () => importsOf(module)));
  const outside = imported.filter((file) => !paths.some((path) => file.startsWith(resolve(path) + sep)));
  return joinHashes([...paths, ...outside].map((path) => once(`hash of ${resolve(path)}`, () => hashFiles(path))));
}

function readProgram(
  task: TaskFolder,
  { once, note, timeoutSeconds }: { once: Once; note: Note; timeoutSeconds: number },
): WorldProgram {
  const readObject = (file: string): JsonObject => {
    const { value, placeOf } = readData(file, note);
    return checkSchema("world-data", value, placeOf);
  };
  const stateFile = requireFile(task, "state");
  const goalFile = findFile(task, "goal");
  const toolsModule = resolve(requireFile(task, "toolsModule"));
  const verifierModule = resolve(requireFile(task, "verifierModule"));
  return {
    toolsModule,
    verifierModule,
    codeVersion: hashOfAll([dirname(toolsModule), dirname(verifierModule)], [toolsModule, verifierModule], once),
    state: once(stateFile, () => JSON.stringify(readObject(stateFile))),
    goal: goalFile ? readObject(goalFile) : {},
    timeoutSeconds,
  };
}

interface TaskSettings {
  formatVersion?: number;
  id?: string | number;
  domain?: string;
  topology?: Topology;
  skills?: string[];
  timeoutSeconds?: number;
  metadata?: JsonObject;
}

interface TaskText {
  query: string;
  settings: TaskSettings;
  /** The place of a setting. */
  placeOf(path: KeyPath): string;
}

function readTaskText({ folder, file }: TaskFolder): TaskText {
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

function skillsIn(holder: string | undefined): Skill[] {
  const path = holder === undefined ? undefined : join(holder, "skills");
  return path !== undefined && existsSync(path) ? readSkills(path) : [];
}

/** The skills that the task names. If it names none, those in its own folder, or else the shared ones. */
function skillsOfTask(task: TaskFolder, { settings, placeOf }: TaskText, shared: Skill[]): Skill[] {
  const own = skillsIn(task.folder);
  if (!settings.skills) return own.length > 0 ? own : shared;
  const known = [...own, ...shared];
  return settings.skills.map((name, index) => {
    const skill = known.find((candidate) => candidate.name === name);
    if (skill) return skill;
    const names = known.map((candidate) => candidate.name);
    throw new InputError(`there is no skill named "${name}"`, {
      place: placeOf(["skills", index]),
      fix: names.length > 0 ? suggest(name, names) : `Write it in skills/${name}/SKILL.md.`,
    });
  });
}
