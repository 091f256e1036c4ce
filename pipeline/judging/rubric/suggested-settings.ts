import { createRequire } from "node:module";
import { basename } from "node:path";
import { nearest } from "../../records/suggest.js";
import type { FrontMatter, RubricFile } from "./rubric-file.js";
import { PLACEHOLDERS, type Placeholder } from "./template.js";

/** The first that fits is suggested. None is ever applied, since a wrong guess would audit another judge. */
const GUESSES: [RegExp, Placeholder][] = [
  [/expected|truth|reference|gold|ideal/i, "groundTruth"],
  [/final|reply/i, "answer"],
  [/available|definition|declaration|schema/i, "tools"],
  [/conversation|history|transcript|messages|traject|trace|dialog/i, "trace"],
  [/call|plan|action|steps|(?:tool|function)s?_?(?:selection|usage|use|invo)/i, "calls"],
  [/query|request|question|input|task|prompt|user/i, "query"],
  [/output|answer|response|completion/i, "answer"],
  [/tool|function/i, "tools"],
];

/** What a name probably stands for, if it is any part of a trace. */
export function guess(name: string): Placeholder | undefined {
  const byWords = GUESSES.find(([pattern]) => pattern.test(name))?.[1];
  return (
    byWords ?? PLACEHOLDERS.find((placeholder) => placeholder !== "chat" && placeholder === nearest(name, PLACEHOLDERS))
  );
}

type Mapping = Record<string, Placeholder | undefined>;

/** Mappings to try, the likeliest first. The later ones give one name more to show, in case the first hides something. */
export function mappingsOf(names: string[]): Mapping[] {
  const first: Mapping = Object.fromEntries(names.map((name) => [name, guess(name)]));
  const guessedAs = (meaning: Placeholder | undefined): string[] => names.filter((name) => first[name] === meaning);
  const changes: [Placeholder | undefined, Placeholder][] = [
    ["answer", "calls"],
    ["trace", "chat"],
    [undefined, "query"],
    ["calls", "trace"],
    ["answer", "trace"],
    [undefined, "calls"],
    [undefined, "trace"],
    ["query", "trace"],
    ["tools", "trace"],
    [undefined, "chat"],
  ];
  return [first, ...changes.flatMap(([from, to]) => guessedAs(from).map((name) => ({ ...first, [name]: to })))];
}

/** Tells the user where to paste these settings, which are whole. */
export function pasteAdvice(file: RubricFile, settings: FrontMatter): string {
  const { Document, isMap }: typeof import("yaml") = createRequire(import.meta.url)("yaml");
  const isNewFile = file.form === "keys" && Object.keys(file.settings).length === 0;
  const document = new Document(isNewFile ? { prompt: basename(file.path), ...settings } : settings);
  const variables = document.get("variables");
  if (isMap(variables) && !JSON.stringify(settings.variables).includes("\\n")) variables.flow = true;
  const yaml = document.toString({ lineWidth: 0 });
  const opening = "These settings hold guesses, so check them.";
  if (isNewFile)
    return `${opening} Save them beside the prompt as a .md file, and give that as the rubric:\n\n---\n${yaml}---`;
  if (file.form === "keys") return `${opening} Put them in place of the same keys of the file:\n\n${yaml}`;
  return `${opening} Put them at the top of the file, in place of any front matter:\n\n---\n${yaml}---`;
}
