import { pathFrom } from "../../engine/resolve-models.js";
import type { StudySource } from "../../engine/study-file.js";
import { readSkills } from "../../formats/skills.js";
import { InputError } from "../../records/errors.js";
import type { TaskRecord } from "../../records/record.js";
import type { StudySkill } from "../../records/skill.js";
import { suggest } from "../../records/suggest.js";

/** The skills that a study file names, read in full. */
export function readListedSkills({ file, folder, placeOf }: StudySource, records: TaskRecord[]): StudySkill[] {
  const known = {
    records: new Set(records.map(({ id }) => id)),
    domains: new Set(records.flatMap(({ domain }) => domain ?? [])),
  };
  const textOfName = new Map<string, string>();
  return (file.skills ?? []).flatMap((given, index) => {
    const entry = typeof given === "string" ? { path: given } : given;
    const scope = { records: entry.records?.map(String), domains: entry.domains };
    const place = placeOf(["skills", index]);
    for (const list of ["records", "domains"] as const) {
      const unknown = scope[list]?.find((name) => !known[list].has(name));
      if (unknown === undefined) continue;
      throw new InputError(`no record has the ${list === "records" ? "id" : "domain"} "${unknown}"`, {
        place: placeOf(["skills", index, list]),
        fix: known[list].size > 0 ? suggest(unknown, [...known[list]]) : 'Name the records under "records".',
      });
    }
    const skills = readSkills(pathFrom(folder, entry.path));
    if (skills.length === 0) {
      throw new InputError("no skills were found", { place, fix: "Name a folder of NAME/SKILL.md or NAME.md files." });
    }
    for (const { name, text } of skills) {
      if ((textOfName.get(name) ?? text) !== text) {
        throw new InputError(`two skills are both called "${name}"`, { place, fix: "Rename one of the two." });
      }
      textOfName.set(name, text);
    }
    return skills.map((skill) => ({ ...skill, ...scope }));
  });
}
