import { InputError } from "../records/errors.js";
import { type ParsedYaml, parseYaml } from "./yaml.js";

export interface FrontMatter extends ParsedYaml {
  /** The offset of the text that follows it. */
  bodyStart: number;
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*(?:\n|$)/m;

/** The YAML between two lines of `---` at the top of a text, or undefined if the text opens otherwise. */
export function readFrontMatter(text: string, file: string): FrontMatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const firstLine = text.slice(0, start).split("\n").length;
  const closing = CLOSING.exec(text.slice(start));
  if (!closing) {
    throw new InputError("the front matter is never closed", {
      place: `${file}:${firstLine - 1}`,
      fix: "Put a line of --- between the settings and the prompt.",
    });
  }
  const end = start + closing.index;
  return { ...parseYaml(text.slice(start, end), { file, firstLine }), bodyStart: end + closing[0].length };
}
