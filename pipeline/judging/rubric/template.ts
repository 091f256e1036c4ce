export const PLACEHOLDERS = [
  "query",
  "tools",
  "calls",
  "messages",
  "trace",
  "answer",
  "groundTruth",
  "metric",
  "criteria",
] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

/** What a judge is shown only sometimes. */
export const SECTIONS = ["groundTruth", "messages", "answer"] as const;
export type Section = (typeof SECTIONS)[number];

/** A prompt, taken apart once. Filling it never looks at the text that goes in, so data cannot act as a template. */
export type Template = (string | { fill: Placeholder } | { section: Section; parts: Template })[];

export interface Filling {
  has(section: Section): boolean;
  textOf(placeholder: Placeholder): string;
}

export function fillTemplate(template: Template, filling: Filling): string {
  let text = "";
  for (const part of template) {
    if (typeof part === "string") text += part;
    else if ("fill" in part) text += filling.textOf(part.fill);
    else if (filling.has(part.section)) text += fillTemplate(part.parts, filling);
  }
  return text;
}

/** Whether the placeholder is filled when only the given sections are present. */
export function shows(template: Template, placeholder: Placeholder, sections: readonly Section[]): boolean {
  return template.some((part) => {
    if (typeof part === "string") return false;
    if ("fill" in part) return part.fill === placeholder;
    return sections.includes(part.section) && shows(part.parts, placeholder, sections);
  });
}

/** The author's own words, without the placeholders. */
export function wordsOf(template: Template): string {
  return fillTemplate(template, { has: () => true, textOf: () => "\n" });
}
