import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { InputError } from "../records/errors.js";
import { checkSchema } from "../records/schema-check.js";
import type { Skill } from "../records/skill.js";
import { isFolder, namesIn } from "./list-files.js";
import { readTextFile } from "./text-file.js";
import { readFrontMatter } from "./yaml.js";

const MAIN_FILE = "SKILL.md";

/**
 * The skills at a path, which is one skill's file or folder, or a folder of `NAME/SKILL.md` and `NAME.md` files.
 * A folder may hold none.
 */
export function readSkills(path: string): Skill[] {
  const fileOfName = new Map<string, string>();
  return skillFiles(path).map((file) => {
    const skill = readSkill(file);
    const twin = fileOfName.get(skill.name);
    if (twin) {
      throw new InputError(`${twin} is called "${skill.name}" too`, { place: file, fix: "Rename one of the two." });
    }
    fileOfName.set(skill.name, file);
    return skill;
  });
}

function skillFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  if (existsSync(join(path, MAIN_FILE))) return [join(path, MAIN_FILE)];
  return namesIn(path).flatMap((name) => {
    const inner = join(path, name);
    if (!isFolder(inner)) return /\.md$/i.test(name) && !/^readme\./i.test(name) ? [inner] : [];
    const main = namesIn(inner).find((file) => file.toLowerCase() === MAIN_FILE.toLowerCase());
    if (main) return [join(inner, main)];
    throw new InputError(`this folder has no ${MAIN_FILE}`, {
      place: inner,
      fix: "Add one, or move the folder out from among the skills.",
    });
  });
}

function readSkill(file: string): Skill {
  const whole = readTextFile(file);
  const front = readFrontMatter(whole, file);
  if (!front) {
    throw new InputError("a skill opens with front matter, and this file has none", {
      place: `${file}:1`,
      fix: 'Begin with the lines "---", "name: NAME", "description: WHEN TO USE IT" and "---".',
    });
  }
  const head = checkSchema<{ name?: string; description: string }>("skill", front.value ?? {}, front.placeOf);
  const text = whole.slice(front.bodyStart).trim();
  if (text === "") {
    throw new InputError("the skill has no text", { place: file, fix: "Write it below the front matter." });
  }
  return { name: (head.name ?? nameFromPath(file)).trim(), description: head.description.trim(), text };
}

function nameFromPath(file: string): string {
  const isMain = basename(file).toLowerCase() === MAIN_FILE.toLowerCase();
  return isMain ? basename(dirname(resolve(file))) : basename(file, extname(file));
}
