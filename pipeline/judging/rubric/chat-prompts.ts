import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { KeyPath } from "../../records/schema-check.js";
import type { Syntax, TemplateSource } from "./parse-template.js";
import type { Problems } from "./problems.js";
import type { Rubric } from "./rubric.js";
import type { RoleMark } from "./template.js";

// Prompts of several messages, as other tools keep them: lists in JSON or YAML, and Prompty files.

type PlaceOf = (path: KeyPath) => string;

const ROLES = new Map<Json | undefined, RoleMark["role"]>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
]);

/** A message as `{role, content}`, as LangChain's pair, or as `{system: text}`. */
function roleAndContent(entry: Json): [Json | undefined, Json | undefined] {
  if (Array.isArray(entry)) return entry.length === 2 ? [entry[0], entry[1]] : [undefined, undefined];
  if (!isJsonObject(entry)) return [undefined, undefined];
  const [only, ...others] = Object.entries(entry);
  return only && others.length === 0 && ROLES.has(only[0]) ? only : [entry.role, entry.content];
}

export function isChatList(value: unknown): value is Json[] {
  return Array.isArray(value) && value.some((entry) => typeof roleAndContent(entry)[0] === "string");
}

export function chatSources(list: Json, placeOf: PlaceOf, problems: Problems): TemplateSource[] {
  return (Array.isArray(list) ? list : [list]).flatMap((entry, at) => {
    const [given, content] = roleAndContent(entry);
    const role = ROLES.get(typeof given === "string" ? given.toLowerCase() : given);
    const texts = [content].flat().map((part) => (isJsonObject(part) ? part.text : part));
    const place = placeOf([at]);
    if (!role) {
      problems.add(
        `a message needs a role that a prompt can have, and this has ${JSON.stringify(given) ?? "none"}`,
        place,
        "Use system, user or assistant.",
      );
    } else if (!texts.every((text) => typeof text === "string") || (isJsonObject(entry) && entry.tool_calls)) {
      problems.add("a message can hold only text", place, "Give it a content, in quotes if it starts with a brace.");
    } else return { text: texts.join("\n"), placeOf: () => place, mark: { role } };
    return [];
  });
}

const ROLE_LINE =
  /^[ \t]*#?[ \t]*(system|developer|user|assistant|function|\{\{[^{}\n]*role[^{}\n]*\}\})[ \t]*:[ \t]*$/i;

/** The messages are cut apart before they are filled, so that a line of data such as `system:` starts none. */
export function promptySources({ text, placeOf }: TemplateSource, problems: Problems): TemplateSource[] {
  const sources: TemplateSource[] = [{ text: "", placeOf, mark: { role: "system", trim: true } }];
  for (const [at, line] of text.split("\n").entries()) {
    const name = ROLE_LINE.exec(line)?.[1];
    const role = ROLES.get(name?.toLowerCase());
    const last = sources.at(-1) as TemplateSource;
    if (role) sources.push({ text: "", placeOf: (inner) => placeOf(at + 1 + inner), mark: { role, trim: true } });
    else if (name) problems.add(`"${name}" cannot start a message`, placeOf(at), "Use system, user or assistant.");
    else last.text += `${line}\n`;
  }
  const filled = sources.filter((source) => source.text.trim());
  // A request needs a user's message.
  return sources.length === 1 ? filled.map((source) => ({ ...source, mark: { role: "user", trim: true } })) : filled;
}

/** These describe the file, or say where its model runs, which the judge's own spec does here. */
const DESCRIPTIVE =
  /^(?:\$schema|name|displayName|description|version|authors|tags|metadata|sample|outputs|testData|evaluators)$/;
const SAMPLING = ["top_p", "presence_penalty", "frequency_penalty", "seed", "stop", "logit_bias", "reasoning_effort"];
const TOKEN_CAPS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];
const PARAMETERS = ["temperature", "response_format", "json_schema", ...TOKEN_CAPS, ...SAMPLING];

interface Implied extends Pick<Rubric, "model"> {
  syntax?: Syntax;
  responseSchema?: JsonObject | string;
  /** The values of inputs that have one. */
  defaults: JsonObject;
}

/** Parts the keys of a Prompty file or of a chat request into our own settings, and what the others mean for us. */
export function splitSettings(
  keys: JsonObject,
  placeOf: PlaceOf,
  problems: Problems,
): { own: JsonObject; implied: Implied } {
  const { model, modelParameters, inputs, template, ...rest } = keys;
  const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const entriesOf = (value: Json | undefined): [string, Json][] => (isJsonObject(value) ? Object.entries(value) : []);
  const isParameter = ([key]: [string, Json]): boolean => PARAMETERS.includes(snakeCase(key));
  const given = [
    ...(isJsonObject(model) ? [...entriesOf(model.parameters), ...entriesOf(model.options)] : []),
    ...entriesOf(modelParameters),
    ...entriesOf(rest).filter(isParameter),
  ];
  const implied: Implied = { defaults: defaultsOf(inputs) };
  const set = (settings: Rubric["model"]): void => {
    implied.model = { ...implied.model, ...settings };
  };
  for (const [written, value] of given) {
    const key = snakeCase(written);
    if (key === "response_format" || key === "json_schema") {
      const mode = isJsonObject(value) ? value.type : value;
      if (mode !== "text" && value !== "json_schema")
        implied.responseSchema = isJsonObject(value) ? value : mode === "json_object" ? "json" : String(value);
    } else if (SAMPLING.includes(key)) set({ extraBody: { ...implied.model?.extraBody, [key]: value } });
    else if (!PARAMETERS.includes(key) || typeof value !== "number") {
      problems.add(
        `the model's setting ${written} cannot be used`,
        placeOf(["model"]),
        `A prompt's file may set ${PARAMETERS.join(", ")}, each to a plain value.`,
      );
    } else set(key === "temperature" ? { temperature: value } : { maxTokens: value });
  }
  if (JSON.stringify(template ?? "").includes("mustache")) implied.syntax = "mustache";
  return {
    own: Object.fromEntries(entriesOf(rest).filter((entry) => !DESCRIPTIVE.test(entry[0]) && !isParameter(entry))),
    implied,
  };
}

function defaultsOf(inputs: Json | undefined): JsonObject {
  const entries = Object.entries(typeof inputs === "object" ? (inputs ?? {}) : {});
  return Object.fromEntries(
    entries.flatMap(([key, input]) =>
      isJsonObject(input) && input.default !== undefined ? [[input.name ?? key, input.default]] : [],
    ),
  );
}
