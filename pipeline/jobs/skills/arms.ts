import { pathFrom } from "../../engine/resolve-models.js";
import type { LoadedStudy, Study } from "../../engine/study.js";
import type { StudySource } from "../../engine/study-file.js";
import { readSkills } from "../../formats/skills.js";
import { type GeneratorSpec, generatorKindOf } from "../../generation/generator-kinds.js";
import { SkillLibrary } from "../../generation/skills/library.js";
import { InputError, type Warn } from "../../records/errors.js";
import { readPackageFile } from "../../records/package-files.js";
import { count } from "../../records/phrases.js";
import type { TaskRecord } from "../../records/record.js";
import type { SkillArm, StudySkill } from "../../records/skill.js";
import { suggest } from "../../records/suggest.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { findLeaks, type Leak, leakWarning } from "./leaks.js";
import { type SkillLift, skillLift } from "./skill-lift.js";

const SUFFIXES: Record<SkillArm, string> = {
  none: "no-skill",
  right: "right-skill",
  wrong: "wrong-skill",
  choose: "chosen-skill",
};

/** A generator for each arm, or the generator itself if it has none. */
export function expandArms(spec: GeneratorSpec, arms: SkillArm[] | undefined, place: string): GeneratorSpec[] {
  if (!arms) return [spec];
  if (!arms.includes("none") || arms.length < 2) {
    throw new InputError('a lift needs the arm "none", and another to hold against it', {
      place,
      fix: "Write at least [none, right].",
    });
  }
  const read = (name: string): string => readPackageFile(`prompts/skill-${name}.md`).trim();
  const prompts = { preface: read("preface"), choice: read("choice") };
  return arms.map((skill) => ({
    ...spec,
    name: `${spec.name}+${SUFFIXES[skill]}`,
    arm: { of: spec.name, skill, prompts },
  }));
}

export function hasSkillArms({ generators }: Pick<Study, "generators">): boolean {
  return generators.some(({ arm }) => arm);
}

export function libraryOf({ study, records }: Omit<LoadedStudy, "plans">): SkillLibrary {
  return new SkillLibrary(study.skills ?? [], records, study.seed);
}

/** Refuses arms that would have no task, and warns of what would make a lift mislead. */
export function checkArms(loaded: LoadedStudy, { place, warn }: { place: string; warn: Warn }): void {
  const { study, records } = loaded;
  if (!hasSkillArms(study)) {
    if (study.skills) warn(`${place}: no generator is given these skills. Add "skills: [none, right]" to one.`);
    return;
  }
  const library = libraryOf(loaded);
  const covered = records.filter((record) => library.rightFor(record).length > 0);
  if (covered.length === 0) {
    throw new InputError("no record has a skill that is right for it", {
      place,
      fix: 'List one under "skills", or give a world a skills folder.',
    });
  }
  if (covered.length < records.length) {
    warn(`${place}: the arms leave out ${count(records.length - covered.length, "record")} with no right skill.`);
  }
  const lone = hasArm(study, "wrong") ? covered.filter((record) => !library.wrongFor(record)).length : 0;
  if (lone === covered.length) {
    throw new InputError('the arm "wrong" needs a skill that is not right for a record, and there is none', {
      place,
      fix: "Add one that is right for no record, as in { path: PATH, records: [] }.",
    });
  }
  if (lone > 0) warn(`${place}: the arm "wrong" leaves out ${count(lone, "record")} for which every skill is right.`);
  for (const leak of leaksIn(covered, study, library)) warn(leakWarning(leak));
}

/** `inPlay` is what the run made of the study: its chosen records, and every plan. */
export function skillLiftOf(
  loaded: LoadedStudy,
  table: VerdictTable,
  inPlay: Pick<LoadedStudy, "records" | "plans">,
): SkillLift {
  const { study } = loaded;
  const generators = study.generators.flatMap(({ name, arm, kind }) =>
    arm ? { name, arm, simulated: generatorKindOf({ kind }).simulated } : [],
  );
  const leaks = leaksIn(inPlay.records, study, libraryOf(loaded));
  return skillLift({ ...inPlay, generators, table, reference: study.reference, seed: study.seed, leaks });
}

function leaksIn(records: TaskRecord[], study: Study, library: SkillLibrary): Leak[] {
  const givesWrong = hasArm(study, "wrong");
  return findLeaks(records, (record) => {
    const right = library.rightFor(record);
    const wrong = givesWrong && right.length > 0 ? library.wrongFor(record) : undefined;
    return wrong ? [...right, wrong] : right;
  });
}

function hasArm({ generators }: Study, skill: SkillArm): boolean {
  return generators.some(({ arm }) => arm?.skill === skill);
}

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
