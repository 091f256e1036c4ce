import { existsSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { readTextFile } from "../../formats/text-file.js";
import { type ParsedYaml, parseYaml, readFrontMatter } from "../../formats/yaml.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { checkSchema, type KeyPath } from "../../records/schema-check.js";
import type { Condition } from "../../records/verdict.js";
import { chatSources, isChatList, promptySources, splitSettings } from "./chat-prompts.js";
import type { Syntax, TemplateSource } from "./parse-template.js";
import type { Problems } from "./problems.js";
import type { Combine, ReplyForm, Rubric } from "./rubric.js";

export interface MetricEntry {
  name?: string;
  reference?: string;
  criteria?: string;
}

/** One of our placeholders, a constant, a file's text, or Jinja that writes our data in the prompt's own form. */
export type Variable = string | { value: Json } | { file: string } | { jinja: string };

/** As schemas/rubric.schema.json allows it. */
export interface FrontMatter {
  prompt?: string;
  syntax?: Syntax;
  system?: string;
  metrics?: (string | MetricEntry)[] | Record<string, string | MetricEntry>;
  scale?: string | number[];
  passAt?: number;
  values?: boolean;
  requests?: Rubric["requests"];
  combine?: Combine;
  variables?: Record<string, Variable>;
  conditions?: Partial<Record<Condition, string>>;
  reply?: ReplyForm;
  responseSchema?: boolean | string | JsonObject;
  confidence?: boolean;
}

export interface RubricFile {
  path: string;
  /** Where its settings stand: above the prompt, or among the keys of a file that is not text. */
  form: "text" | "keys";
  settings: FrontMatter;
  /** The place of a setting. */
  placeOf(path: KeyPath): string;
  /** The prompt, or each of its messages. */
  body: TemplateSource[];
  /** What the prompt's own format says, which the settings may override. */
  implied?: Pick<FrontMatter, "syntax" | "responseSchema"> & Pick<Rubric, "model"> & { defaults?: JsonObject };
}

/** A JSON or YAML file is itself the prompt's text, unless it has messages or names a prompt's file. */
const CHAT_OR_SETTINGS =
  /\brole["']?\s*:\s*["']?(?:system|developer|user|human)["']?\s*(?:[,}#]|$)|(?:\[|- )\s*["']?(?:system|user|human)["']?\s*[,:]|(?:^|[{,]\s*)["']?prompt["']?\s*:\s*["']?[^\n{}]+\.\w+["']?\s*(?:[,}#]|$)/im;
const JSON_MESSAGES = /^\s*\[\s*\{\s*"(?:role|content)"\s*:.*\]\s*$/s;

/** Reads a rubric, with the prompt's file that it may name. */
export function readRubricFile(path: string, problems: Problems): RubricFile {
  const file = readPromptFile(path, problems);
  const { prompt } = file.settings;
  if (prompt === undefined) return file;
  if (file.body.some(({ text }) => text.trim())) {
    problems.add(
      "the rubric names a prompt's file, and also holds a prompt",
      file.placeOf(["prompt"]),
      "Remove one of the two.",
    );
  }
  const { body, implied } = readNamedPrompt(file, ["prompt"], prompt, problems);
  return { ...file, body, implied };
}

/** A prompt's file that a setting names. */
export function readNamedPrompt(rubric: RubricFile, key: KeyPath, name: string, problems: Problems): RubricFile {
  const file = readPromptFile(pathNamedIn(rubric, key, name), problems);
  if (Object.keys(file.settings).length > 0) {
    problems.add(
      "a file that a rubric names holds a prompt alone",
      file.placeOf([]),
      "Move its front matter to that rubric.",
    );
  }
  return file;
}

export function pathNamedIn({ path, placeOf }: RubricFile, key: KeyPath, name: string): string {
  const named = resolve(dirname(path), name);
  if (existsSync(named)) return named;
  throw new InputError(`there is no file ${named}`, {
    place: placeOf(key),
    fix: "Give its path from the rubric's own folder.",
  });
}

function readPromptFile(path: string, problems: Problems): RubricFile {
  const text = readTextFile(path);
  if (text.trim() === "") throw new InputError("the file is empty", { place: `${path}:1`, fix: "Write the prompt." });
  const extension = extname(path).toLowerCase();
  const isData = [".json", ".yaml", ".yml"].includes(extension);
  // A YAML file may open with one line of dashes.
  const front = isData && (text.match(/^---[ \t]*$/gm)?.length ?? 0) < 2 ? undefined : readFrontMatter(text, path);
  const firstLine = text.slice(0, front?.bodyStart ?? 0).split("\n").length;
  const source: TemplateSource = {
    text: text.slice(front?.bodyStart ?? 0),
    placeOf: (line) => `${path}:${firstLine + line}`,
  };
  const withSettings = (value: unknown, placeOf: ParsedYaml["placeOf"]): Omit<RubricFile, "form" | "body"> => ({
    path,
    settings: checkedSettings(value ?? {}, placeOf, problems),
    placeOf,
  });
  if (
    extension === ".prompty" &&
    front &&
    isJsonObject(front.value) &&
    /^\s*#?\s*(?:system|user)\s*:\s*$|\{\{/im.test(source.text)
  ) {
    const { own, implied } = splitSettings(front.value, front.placeOf, problems);
    const body = promptySources(source, problems);
    return { ...withSettings(own, front.placeOf), form: "keys", body, implied: { syntax: "jinja", ...implied } };
  }
  const data = (isData ? CHAT_OR_SETTINGS : JSON_MESSAGES).test(source.text)
    ? parseYaml(source.text, { file: path, firstLine })
    : undefined;
  if (data && !front && isJsonObject(data.value) && (isChatList(data.value.messages) || "prompt" in data.value)) {
    const { messages, ...keys } = data.value;
    const { own, implied } = splitSettings(keys, data.placeOf, problems);
    const body =
      messages === undefined ? [] : chatSources(messages, (at) => data.placeOf(["messages", ...at]), problems);
    return { ...withSettings(own, data.placeOf), form: "keys", body, implied };
  }
  const body = data && isChatList(data.value) ? chatSources(data.value, data.placeOf, problems) : [source];
  const form = isData && !front ? "keys" : "text";
  return { ...withSettings(front?.value, front?.placeOf ?? ((): string => `${path}:1`)), form, body };
}

/** The settings that fit the schema. Each is checked alone, so that one fault does not hide the next. */
function checkedSettings(value: unknown, placeOf: ParsedYaml["placeOf"], problems: Problems): FrontMatter {
  const parts = isJsonObject(value) ? Object.entries(value).map((entry) => Object.fromEntries([entry])) : [value];
  return Object.assign({}, ...parts.map((part) => problems.attempt(() => checkSchema("rubric", part, placeOf))));
}
