import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../records/errors.js";
import type { Skill } from "../../records/skill.js";
import { suggest } from "../../records/suggest.js";
import { readSkills } from "../skills.js";
import type { TaskFolder } from "./find-tasks.js";
import type { TaskText } from "./task-text.js";

export function skillsIn(holder: string | undefined): Skill[] {
  const path = holder === undefined ? undefined : join(holder, "skills");
  return path !== undefined && existsSync(path) ? readSkills(path) : [];
}

/** The skills that the task names. If it names none, those in its own folder, or else the shared ones. */
export function skillsOfTask(task: TaskFolder, { settings, placeOf }: TaskText, shared: Skill[]): Skill[] {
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
