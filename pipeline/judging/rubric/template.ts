import type { Json } from "../../records/json.js";

export const PLACEHOLDERS = [
  "query",
  "tools",
  "calls",
  "call",
  "messages",
  "trace",
  "chat",
  "answer",
  "groundTruth",
  "metric",
  "criteria",
] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

/** What a judge is shown only sometimes. */
export const SECTIONS = ["groundTruth", "messages", "answer"] as const;
export type Section = (typeof SECTIONS)[number];

/** A text in a template language, with what each name in it stands for. */
export interface Script {
  language: "jinja" | "mustache";
  source: string;
  names: Record<string, Binding>;
  /** Whether the line end after a Jinja block's tag is dropped, as Prompty has it. */
  trimBlocks?: true;
}

export type Binding = Placeholder | { value: Json } | Script;

/** Starts a message. A template that does not open with one is the user's. */
export interface RoleMark {
  role: "system" | "user" | "assistant";
  /** Whether the white space around the message is dropped. */
  trim?: true;
}

/** A prompt, taken apart once. Filling it never looks at the text that goes in, so data cannot act as a template. */
export type Template = (string | { fill: Placeholder } | { section: Section; parts: Template } | Script | RoleMark)[];

export interface Filling {
  has(section: Section): boolean;
  textOf(placeholder: Placeholder): string;
  /** Without it, a script gives its author's words. */
  run?(script: Script): string;
}

export function fillTemplate(template: Template, filling: Filling): string {
  let text = "";
  for (const part of template) {
    if (typeof part === "string") text += part;
    else if ("fill" in part) text += filling.textOf(part.fill);
    else if ("language" in part) text += filling.run?.(part) ?? wordsOfScript(part);
    else if ("role" in part) text += "\n";
    else if (filling.has(part.section)) text += fillTemplate(part.parts, filling);
  }
  return text;
}

export interface MessageTemplate extends RoleMark {
  parts: Template;
}

export function messageTemplates(template: Template): MessageTemplate[] {
  const messages: MessageTemplate[] = [];
  for (const part of template) {
    if (typeof part === "object" && "role" in part) messages.push({ ...part, parts: [] });
    else if (messages.length === 0) messages.push({ role: "user", parts: [part] });
    else messages.at(-1)?.parts.push(part);
  }
  return messages;
}

/** Whether the placeholder stands anywhere in the template. It may still not be shown. */
export function uses(template: Template, placeholder: Placeholder): boolean {
  const isIn = (binding: Binding): boolean =>
    typeof binding === "string"
      ? binding === placeholder
      : "names" in binding && Object.values(binding.names).some(isIn);
  return template.some((part) => {
    if (typeof part === "string" || "role" in part) return false;
    return "section" in part ? uses(part.parts, placeholder) : isIn("fill" in part ? part.fill : part);
  });
}

/** The author's own words, without the placeholders. */
export function wordsOf(template: Template): string {
  return fillTemplate(template, { has: () => true, textOf: () => "\n" });
}

function wordsOfScript({ source, names }: Script): string {
  return source.replace(/\{\{\{?-?\s*(.*?)\s*-?\}?\}\}|\{%.*?%\}|\{#.*?#\}/gs, (_, name = "") => {
    const binding = names[name];
    return typeof binding === "object" && "value" in binding && typeof binding.value === "string"
      ? binding.value
      : "\n";
  });
}
