import { InputError, messageOf } from "../../records/errors.js";
import { jinjaNames } from "./jinja.js";
import { mustacheNames } from "./mustache.js";
import { type Meaning, meaningOf, type UnknownPlaceholder, type Vocabulary } from "./placeholders.js";
import { type Binding, type RoleMark, type Script, SECTIONS, type Section, type Template } from "./template.js";

export interface TemplateSource {
  text: string;
  /** The place of a line of the text, counted from 0. */
  placeOf(line: number): string;
  /** Present if the text is one message of several. */
  mark?: RoleMark;
}

export type Syntax = "plain" | "format" | Script["language"];

export interface ParseContext {
  vocabulary: Vocabulary;
  syntax: Syntax;
  /** Receives each name that stands for nothing. */
  unknown: UnknownPlaceholder[];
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
/** A field of a Python format string that takes a part of its value, or converts it. */
const FIELD = String.raw`\{(?<root>[\p{L}_][\p{L}\p{N}_]*)(?<steps>(?:\.\w+|\[\w+\])*)(?<conversion>![rs])?\}`;

/**
 * The syntax of a prompt that states none. It is plain wherever it can be read as plain, so that the requests of such a
 * prompt stay the same. That does not hold for a list of messages or a prompt that is `keptApart` from its settings.
 */
export function syntaxOf(sources: TemplateSource[], vocabulary: Vocabulary, keptApart: boolean): Syntax {
  const texts = sources.map(({ text }) => text);
  const tokens = texts.flatMap((text) => [...text.matchAll(tokenPattern(styleOf(text, vocabulary), vocabulary))]);
  const meanings = tokens.map(({ 0: token, groups: { sign, triple, double, single, logic } = {} }) => {
    const name = triple ?? double ?? single ?? "";
    return {
      sign,
      logic,
      name: single ? "" : name,
      meaning: vocabulary.marks.get(token) ?? meaningOf(name, vocabulary),
    };
  });
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  if (meanings.some(({ logic }) => logic)) return "jinja";
  if (meanings.some(({ sign, meaning }) => sign === "^" || (sign && !SECTIONS.some((section) => section === meaning))))
    return "mustache";
  const isExpression = (name: string): boolean =>
    /[|[(]/.test(name) || (name.includes(".") && meaningOf(name.split(".")[0] ?? "", vocabulary) !== undefined);
  if (meanings.some(({ name, meaning }) => !meaning && isExpression(name))) return "jinja";
  const isOneText = !keptApart && sources.every(({ mark }) => !mark);
  if (isOneText && meanings.some(({ meaning }) => meaning === "calls")) return "plain";
  if (has(/\{\{-|\{\{\s*[\w.]+\s*[|[]/)) return "jinja";
  return has(/(?<!\{)\{\w+(?:(?:\[\w+\])+(?:![rs])?|![rs])\}/) ? "format" : "plain";
}

export function parseTemplate(source: TemplateSource, context: ParseContext): Template {
  const { syntax } = context;
  const parts =
    syntax === "jinja" || syntax === "mustache" ? [parseScript(source, syntax, context)] : parsePlain(source, context);
  return source.mark ? [source.mark, ...parts] : parts;
}

export function parseScript(
  { text, placeOf, mark }: TemplateSource,
  language: Script["language"],
  { vocabulary, unknown }: Omit<ParseContext, "syntax">,
): Script {
  const script: Script = {
    language,
    source: text,
    names: {},
    ...(mark?.trim && language === "jinja" && { trimBlocks: true }),
  };
  for (const name of namesIn(script, vocabulary, placeOf)) {
    const meaning = meaningOf(name, vocabulary);
    const line = text.split("\n").findIndex((words) =>
      words
        .split(/\{[{%]/)
        .slice(1)
        .some((tag) => tag.includes(name)),
    );
    if (!meaning) unknown.push({ token: `{{${name}}}`, name, place: placeOf(Math.max(line, 0)) });
    else script.names = { ...script.names, [name]: meaning === "literal" ? { value: `{{${name}}}` } : meaning };
  }
  return script;
}

function namesIn(script: Script, vocabulary: Vocabulary, placeOf: TemplateSource["placeOf"]): string[] {
  const isJinja = script.language === "jinja";
  const isBound = (name: string): boolean => meaningOf(name, vocabulary) !== undefined;
  const isConstant = (name: string): boolean => typeof meaningOf(name, vocabulary) === "object";
  try {
    return isJinja ? jinjaNames(script) : mustacheNames(script, isBound, isConstant);
  } catch (cause) {
    const [, reason = messageOf(cause), offset = 0] = /^(.*) at (\d+)$/s.exec(messageOf(cause)) ?? [];
    const why = cause instanceof TypeError ? "a block or a tag is never closed" : reason;
    throw new InputError(`this cannot be read as ${isJinja ? "Jinja" : "Mustache"} (${why})`, {
      place: placeOf(script.source.slice(0, Number(offset)).split("\n").length - 1),
      fix: "Close each tag and block within its own message. To take in another file, bind a name to it under variables.",
      cause,
    });
  }
}

function parsePlain({ text, placeOf }: TemplateSource, { vocabulary, syntax, unknown }: ParseContext): Template {
  const style = syntax === "format" ? "format" : styleOf(text, vocabulary);
  const open: OpenSection[] = [];
  let parts: Template = [];
  let from = 0;
  for (const match of text.matchAll(tokenPattern(style, vocabulary))) {
    const place = placeOf(text.slice(0, match.index).split("\n").length - 1);
    const { sign, double = "", escape: doubledBrace, root, steps = "", conversion } = match.groups ?? {};
    parts.push(text.slice(from, match.index));
    from = match.index + match[0].length;
    if (doubledBrace) parts.push(doubledBrace.charAt(0));
    else if (sign) {
      parts = enterOrLeaveSection({ tag: match[0], sign, section: meaningOf(double, vocabulary), place }, parts, open);
      // A section's tag on a line of its own leaves no empty line behind.
      if (text[from] === "\n" && (text[match.index - 1] ?? "\n") === "\n") from++;
    } else if (root) {
      const path = root + steps.replace(/\[(?!\d+\])(\w+)\]/g, '["$1"]');
      const field = { text: `{{ ${path}${conversion === "!r" ? " | repr" : ""} }}`, placeOf: (): string => place };
      parts.push(parseScript(field, "jinja", { vocabulary, unknown }));
    } else {
      const meaning = meaningOfToken(match, { style, vocabulary, place });
      if (typeof meaning === "object" && "token" in meaning) unknown.push(meaning);
      else parts.push(meaning === "literal" ? match[0] : partFor(meaning));
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) {
    const { section, place } = unclosed;
    throw new InputError(`the section {{#${section}}} is never closed`, { place, fix: `End it with {{/${section}}}.` });
  }
  return [...parts, text.slice(from)];
}

function partFor(binding: Binding): Template[number] {
  if (typeof binding === "string") return { fill: binding };
  if (!("value" in binding)) return binding;
  return typeof binding.value === "string" ? binding.value : JSON.stringify(binding.value);
}

/** The names in single braces that stand for nothing. A prompt that maps none of them has them taken for text. */
export function unmappedSingles({ text, placeOf }: TemplateSource, vocabulary: Vocabulary): UnknownPlaceholder[] {
  return [...text.matchAll(new RegExp(String.raw`(?<!\{)\$?${SINGLE}(?!\})`, "gu"))].flatMap(
    ({ 0: token, index, groups: { single = "" } = {} }) => {
      const name = token.startsWith("$") ? token : single;
      const isMapped = vocabulary.marks.has(token) || meaningOf(single, vocabulary);
      return isMapped ? [] : { token, name, place: placeOf(text.slice(0, index).split("\n").length - 1) };
    },
  );
}

function styleOf(text: string, vocabulary: Vocabulary): Style {
  // A format string may well print one of these everyday words in braces, so they do not decide.
  const telling = text.replace(/\{\{\s*(answer|call|chat|trace)\s*\}\}/g, (tag, name) =>
    vocabulary.names.has(name) ? tag : "",
  );
  const usesKnown = (pattern: string, group: string): boolean =>
    [...telling.matchAll(new RegExp(pattern, "gu"))].some(
      ({ groups }) => (meaningOf(groups?.[group] ?? "", vocabulary) ?? "literal") !== "literal",
    );
  if (usesKnown(DOUBLE, "double") || !usesKnown(SINGLE, "single")) return "double";
  // Literal JSON may end in `}}` too, but it leaves a lone brace, which a format string cannot have.
  return /[{}]/.test(text.replace(new RegExp(`${ESCAPE}|${SINGLE}`, "gu"), "")) ? "single" : "format";
}

function tokenPattern(style: Style, { marks }: Vocabulary): RegExp {
  const longestFirst = [...marks.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const braces = style === "format" ? [ESCAPE, SINGLE, FIELD] : [TRIPLE, DOUBLE, SINGLE, LOGIC];
  return new RegExp([...escaped, ...braces].join("|"), "gu");
}

function meaningOfToken(
  { 0: token, groups = {} }: RegExpExecArray,
  { style, vocabulary, place }: { style: Style; vocabulary: Vocabulary; place: string },
): Meaning | UnknownPlaceholder {
  if (groups.logic) {
    throw new InputError(`${token} is template logic, which a plain prompt cannot run`, {
      place,
      fix: 'Set "syntax: jinja".',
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
