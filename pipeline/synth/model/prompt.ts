import { findJsonValues, splitReasoning } from "../../formats/json-in-text.js";
import { canonicalJson, isJsonObject, type Json } from "../../records/json.js";
import { readPackageFile } from "../../records/package-files.js";
import { showTools, type TaskRecord, type Tool } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";

const templates = new Map<string, string>();

type Values = Record<string, string | number | undefined>;

export function fillPrompt(name: string, values: Values): string {
  return fillPromptFile(`synth-${name}`, values);
}

/** Fills `prompts/<name>.md` in one pass, so that a placeholder inside a value stays text. */
export function fillPromptFile(name: string, values: Values): string {
  const template = templates.get(name) ?? readPackageFile(`prompts/${name}.md`).replaceAll("\r\n", "\n").trim();
  templates.set(name, template);
  return template.replace(/\{\{(\w+)\}\}/g, (_, key: string) => {
    if (values[key] === undefined) throw new Error(`Nothing fills {{${key}}} in the prompt ${name}`);
    return String(values[key]);
  });
}

export function listTools(tools: Tool[]): string {
  return linesOf(showTools(tools));
}

/** What a prompt may show of a record: `tools`, `calls`, and each query under its difficulty. */
export function partsOf({ queries, tools, expected }: TaskRecord): Record<string, string> {
  const calls = expected.map(({ id, name, arguments: args, optional }) => ({ id, name, arguments: args, optional }));
  return { ...queries, tools: listTools(tools), calls: linesOf(calls) };
}

function linesOf(items: object[]): string {
  return items.map((item) => JSON.stringify(item)).join("\n");
}

/** Why a reply or a record was turned down. The reason is counted, and the detail goes back to the model. */
export interface Rejection {
  reason: string;
  detail: string;
}

/** What the JSON in a reply holds under a key. Two answers that differ are no answer. */
export function fieldOf(reply: Reply, key: string): { value: Json } | Rejection {
  const { answer, unfinished } = splitReasoning(reply.text);
  if (reply.ending === "truncated" || unfinished) {
    return { reason: "truncated", detail: "The reply was cut off at the limit on its length (maxTokens)." };
  }
  if (reply.ending !== "complete") {
    return { reason: reply.ending, detail: `No answer came (${reply.detail ?? reply.ending}).` };
  }
  const values = findJsonValues(answer).flatMap(({ value }) =>
    isJsonObject(value) && Object.hasOwn(value, key) ? [value[key] ?? null] : [],
  );
  const [value] = values;
  if (value === undefined) return { reason: "unparseable", detail: `The reply holds no JSON object with "${key}".` };
  if (new Set(values.map(canonicalJson)).size > 1) {
    return { reason: "ambiguous", detail: `The reply gives "${key}" more than once, with different values.` };
  }
  return { value };
}

export function isRejection(result: object): result is Rejection {
  return "reason" in result;
}
