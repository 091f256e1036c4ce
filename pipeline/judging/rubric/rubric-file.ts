import { readTextFile } from "../../formats/text-file.js";
import { readFrontMatter } from "../../formats/yaml.js";
import { InputError } from "../../records/errors.js";
import { checkSchema, type KeyPath } from "../../records/schema-check.js";
import type { Condition } from "../../records/verdict.js";
import type { TemplateSource } from "./parse-template.js";
import type { ReplyForm, Rubric } from "./rubric.js";

export interface MetricEntry {
  name?: string;
  reference?: string;
  criteria?: string;
}

/** As schemas/rubric.schema.json allows it. */
interface FrontMatter {
  system?: string;
  metrics?: (string | MetricEntry)[] | Record<string, string | MetricEntry>;
  scale?: string | number[];
  passAt?: number;
  values?: boolean;
  requests?: Rubric["requests"];
  variables?: Record<string, string>;
  conditions?: Partial<Record<Condition, string>>;
  reply?: ReplyForm;
  responseSchema?: boolean;
  confidence?: boolean;
}

export interface RubricFile {
  settings: FrontMatter;
  /** The place of a setting. */
  placeOf(path: KeyPath): string;
  body: TemplateSource;
}

export function readRubricFile(file: string): RubricFile {
  const text = readTextFile(file);
  if (text.trim() === "") throw new InputError("the file is empty", { place: `${file}:1`, fix: "Write the prompt." });
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const bodyFrom = (offset: number): TemplateSource => ({
    text: text.slice(offset),
    placeOf: (line) => `${file}:${lineAt(offset) + line}`,
  });
  const front = readFrontMatter(text, file);
  if (!front) return { settings: {}, placeOf: () => `${file}:1`, body: bodyFrom(0) };
  const { value, placeOf, bodyStart } = front;
  return { settings: checkSchema("rubric", value ?? {}, placeOf), placeOf, body: bodyFrom(bodyStart) };
}
