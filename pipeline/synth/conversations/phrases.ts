import { parseYaml } from "../../formats/yaml.js";
import { readPackageFile } from "../../records/package-files.js";

const FILE = "data/conversation-phrases.yaml";
let lists: Record<string, string[]> | undefined;

/** The ways to say one thing, which all domains share. */
export function phrases(key: string): string[] {
  lists ??= parseYaml(readPackageFile(FILE), { file: FILE }).value as Record<string, string[]>;
  const list = lists[key];
  if (!list) throw new Error(`${FILE} has no "${key}"`);
  return list;
}
