import { InputError } from "../../records/errors.js";
import {
  type Meaning,
  meaningOf,
  type UnknownPlaceholder,
  unknownPlaceholders,
  type Vocabulary,
} from "./placeholders.js";
import { SECTIONS, type Section, type Template } from "./template.js";

export interface TemplateSource {
  text: string;
  /** The place of a line of the text, counted from 0. */
  placeOf(line: number): string;
}

/** How a prompt uses braces. `format` is a Python format string, in which a doubled brace is one literal brace. */
type Style = "double" | "single" | "format";

interface OpenSection {
  section: Section;
  outer: Template;
  place: string;
}

const NAME = String.raw`[\p{L}_][^{}"':\n]*?`;
const TRIPLE = String.raw`\{\{\{ *(?<triple>${NAME}) *\}\}\}`;
const DOUBLE = String.raw`\{\{\s*(?<sign>[#/^]?)\s*(?<double>${NAME})\s*\}\}`;
const SINGLE = String.raw`\{(?<single>[\p{L}_][\p{L}\p{N}_.]*)\}`;
const LOGIC = String.raw`(?<logic>\{%[^{}]*%\})`;
const ESCAPE = String.raw`(?<escape>\{\{|\}\})`;

export function parseTemplate({ text, placeOf }: TemplateSource, vocabulary: Vocabulary): Template {
  const style = styleOf(text, vocabulary);
  const open: OpenSection[] = [];
  const unknown: UnknownPlaceholder[] = [];
  let parts: Template = [];
  let from = 0;
  for (const match of text.matchAll(tokenPattern(style, vocabulary))) {
    const place = placeOf(text.slice(0, match.index).split("\n").length - 1);
    const { sign, double = "", escape: doubledBrace } = match.groups ?? {};
    parts.push(text.slice(from, match.index));
    from = match.index + match[0].length;
    if (doubledBrace) parts.push(doubledBrace.charAt(0));
    else if (sign) {
      parts = enterOrLeaveSection({ tag: match[0], sign, section: meaningOf(double, vocabulary), place }, parts, open);
      // A section's tag on a line of its own leaves no empty line behind.
      if (text[from] === "\n" && (text[match.index - 1] ?? "\n") === "\n") from++;
    } else {
      const meaning = meaningOfToken(match, { style, vocabulary, place });
      if (typeof meaning === "object") unknown.push(meaning);
      else parts.push(meaning === "literal" ? match[0] : { fill: meaning });
    }
  }
  if (unknown[0]) throw unknownPlaceholders(unknown[0], unknown);
  const unclosed = open.at(-1);
  if (unclosed) {
    const { section, place } = unclosed;
    throw new InputError(`the section {{#${section}}} is never closed`, { place, fix: `End it with {{/${section}}}.` });
  }
  return [...parts, text.slice(from)];
}

function styleOf(text: string, vocabulary: Vocabulary): Style {
  const usesKnown = (pattern: string, group: string): boolean =>
    [...text.matchAll(new RegExp(pattern, "gu"))].some(
      ({ groups }) => (meaningOf(groups?.[group] ?? "", vocabulary) ?? "literal") !== "literal",
    );
  if (usesKnown(DOUBLE, "double") || !usesKnown(SINGLE, "single")) return "double";
  // Literal JSON may end in `}}` too, but it leaves a lone brace, which a format string cannot have.
  return /[{}]/.test(text.replace(new RegExp(`${ESCAPE}|${SINGLE}`, "gu"), "")) ? "single" : "format";
}

function tokenPattern(style: Style, { marks }: Vocabulary): RegExp {
  const longestFirst = [...marks.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const braces = style === "format" ? [ESCAPE, SINGLE] : [TRIPLE, DOUBLE, SINGLE, LOGIC];
  return new RegExp([...escaped, ...braces].join("|"), "gu");
}

function meaningOfToken(
  { 0: token, groups = {} }: RegExpExecArray,
  { style, vocabulary, place }: { style: Style; vocabulary: Vocabulary; place: string },
): Meaning | UnknownPlaceholder {
  if (groups.logic) {
    throw new InputError(`${token} is template logic, which a rubric cannot run`, {
      place,
      fix: "Write the text out. For what is only sometimes there, use {{#groundTruth}} ... {{/groundTruth}}.",
    });
  }
  if (groups.single && style === "double") return vocabulary.names.get(groups.single) ?? "literal";
  const name = groups.triple ?? groups.double ?? groups.single ?? token;
  return vocabulary.marks.get(token) ?? meaningOf(name, vocabulary) ?? { token, name, place };
}

/** Opens or closes a section, and gives the parts to which the text now belongs. */
function enterOrLeaveSection(
  { tag, sign, section: meaning, place }: { tag: string; sign: string; section: Meaning | undefined; place: string },
  parts: Template,
  open: OpenSection[],
): Template {
  const section = SECTIONS.find((known) => known === meaning);
  if (!section || sign === "^") {
    throw new InputError(`unknown section ${tag}`, {
      place,
      fix: "Use {{#groundTruth}}, {{#messages}} or {{#answer}}.",
    });
  }
  if (sign === "#") {
    const inner: Template = [];
    parts.push({ section, parts: inner });
    open.push({ section, outer: parts, place });
    return inner;
  }
  const innermost = open.pop();
  if (innermost?.section === section) return innermost.outer;
  throw new InputError(`${tag} closes a section that is not open here`, {
    place,
    fix: innermost ? `Close {{#${innermost.section}}} first.` : `Open it with {{#${section}}}, or remove it.`,
  });
}
