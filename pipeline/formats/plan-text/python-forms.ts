import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { type Form, findTool, matchAt, type Passage, Unreadable } from "./form.js";
import { type PythonCall, PythonReader } from "./python-reader.js";

const NAME = String.raw`[A-Za-z_][\w.-]{0,200}`;
/** What may stand before a call on its line: a list marker, a backtick, an assignment, `print(`. */
const LEAD = String.raw`[ \t]{0,40}(?:(?:[-*]|\d{1,3}[.)]) )?\x60?(?:\w{1,80} ?= ?|return )?(?:print\()?`;
const LINE_LEAD = new RegExp(`${LEAD}(?=${NAME}\\()`, "y");
const CALL_START = new RegExp(String.raw`(${NAME})\((\s{0,200}\w{1,200} ?=)?`, "y");
const NEXT_CALL = new RegExp(String.raw`[,;][ \t]{0,40}(?=${NAME}\()`, "y");
/** Gemini writes its calls as methods of this object. */
const GEMINI_PREFIX = /^default_api\./;

/** `[search(city="Oslo"), book(nights=2)]`. A model may spread its plan over several such lists. */
export const pythonListForm: Form = {
  opening: new RegExp(String.raw`\[\s{0,200}(?:#.{0,200}\n\s{0,200}){0,3}${NAME}\(`),

  read(text: string, start: number, tools: Tool[]): Passage {
    const reader = new PythonReader(text, start);
    return { role: "calls", entries: reader.list().map((call) => toEntry(call, tools)), end: reader.position };
  },
};

/** Calls that begin a line, as in a block of code. */
export const pythonLineForm: Form = {
  opening: new RegExp(`^${LEAD}${NAME}\\(`, "m"),

  read(text: string, start: number, tools: Tool[]): Passage | undefined {
    const body = start + (matchAt(LINE_LEAD, text, start)?.[0].length ?? 0);
    const [, name = "", keyword] = matchAt(CALL_START, text, body) ?? [];
    const isCall = isOffered(name, tools) || (name !== "print" && keyword !== undefined);
    return isCall ? readLoneCall(text, body, tools) : undefined;
  },
};

/** A call to an offered tool in the middle of a sentence or an expression. */
export const pythonMentionForm: Form = {
  opening: new RegExp(String.raw`(?<![\w.-])${NAME}\((?=\s{0,200}(?:\w{1,200} ?=|["'{[\d-]))`),

  read(text: string, start: number, tools: Tool[]): Passage | undefined {
    const [, name = "", keyword] = matchAt(CALL_START, text, start) ?? [];
    const isCall = tools.length > 0 ? isOffered(name, tools) : keyword !== undefined;
    const passage = isCall ? readLoneCall(text, start, tools) : undefined;
    return passage && { ...passage, role: "mention" };
  },
};

/** A call outside any list, with those that follow it after a comma or a semicolon. */
export function readLoneCall(text: string, start: number, tools: Tool[]): Passage | undefined {
  if (!matchAt(CALL_START, text, start)) return undefined;
  const reader = new PythonReader(text, start);
  const entries = [toEntry(reader.call(), tools)];
  while (matchAt(NEXT_CALL, text, reader.position)) {
    reader.position = NEXT_CALL.lastIndex;
    entries.push(toEntry(reader.call(), tools));
  }
  return { role: "calls", entries, end: reader.position };
}

function isOffered(name: string, tools: Tool[]): boolean {
  return findTool(name.replace(GEMINI_PREFIX, ""), tools) !== undefined;
}

function toEntry(call: PythonCall, tools: Tool[]): Json {
  const name = call.name.replace(GEMINI_PREFIX, "");
  const entries = [...namePositional(call, findTool(name, tools)), ...call.keywords];
  const args = Object.fromEntries(entries);
  if (Object.keys(args).length < entries.length) throw new Unreadable(`the call to ${name} gives an argument twice`);
  return { name, arguments: args };
}

/** Positional arguments take the schema's keys in order. A lone dict is the arguments, unless the tool takes a dict. */
function namePositional({ name, positional, keywords }: PythonCall, tool: Tool | undefined): [string, Json][] {
  const properties = isJsonObject(tool?.parameters?.properties) ? tool.parameters.properties : {};
  const keys = Object.keys(properties);
  const [first] = positional;
  if (isJsonObject(first) && positional.length + keywords.length === 1) {
    const [schema] = Object.values(properties);
    const takesDict = isJsonObject(schema) && (schema.type === "object" || schema.type === "dict");
    if (!takesDict || Object.hasOwn(first, keys[0] ?? "")) return Object.entries(first);
  }
  return positional.map((value, index) => {
    const key = keys[index];
    if (key === undefined) throw new Unreadable(`no schema names argument ${index + 1} of the call to ${name}`);
    return [key, value];
  });
}
