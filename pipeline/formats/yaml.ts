import { createRequire } from "node:module";
import type { Document, YAMLError } from "yaml";
import { InputError, messageOf } from "../records/errors.js";
import { type KeyPath, placeAt } from "../records/schema-check.js";
import { LONGEST_TEXT, tooLong } from "./limits.js";

export interface ParsedYaml {
  value: unknown;
  /** `file:line: key.path`. For a path that is not in the text, the line is that of the nearest key that is. */
  placeOf(path: KeyPath): string;
}

const FIXES: Partial<Record<YAMLError["code"], string>> = {
  DUPLICATE_KEY: "Keep one of the two.",
  MULTIPLE_DOCS: "Remove the --- line, or split the file.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
};

interface YamlOptions {
  file: string;
  /** The line of the file on which the text starts, as for front matter. */
  firstLine?: number;
  /** The keys under which an integer above 2^53 is read as text, with all its digits. */
  exactKeys?: RegExp;
}

/** Reads YAML or JSON. */
export function parseYaml(text: string, { file, firstLine = 1, exactKeys }: YamlOptions): ParsedYaml {
  const { LineCounter, parseDocument } = loadYaml();
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const lineAt = (offset: number): string => `${file}:${Math.max(lineCounter.linePos(offset).line, 1) + firstLine - 1}`;
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const reason = error.code === "MULTIPLE_DOCS" ? "it holds several documents" : error.message;
    throw new InputError(`this is not valid YAML or JSON (${reason})`, {
      place: lineAt(error.pos[0]),
      fix: likelyFix(error, text.split("\n")[lineCounter.linePos(error.pos[0]).line - 1] ?? ""),
      cause: error,
    });
  }
  if (text.length + aliasGrowth(document.contents, new Map(), lineAt) > LONGEST_TEXT) {
    throw tooLong("this document, with its aliases written out,", file);
  }
  if (exactKeys) keepDigits(document, exactKeys);
  return { value: valueIn(document, file), placeOf: (path) => placeAt(lineAt(offsetOf(document, path)), path) };
}

function likelyFix({ code }: YAMLError, line: string): string {
  if (code === "TAB_AS_INDENT" || /^ *\t/.test(line)) return "Indent with spaces, not tabs.";
  if (line.startsWith("```")) return "Remove the Markdown fence.";
  if (line.includes("\u00a0")) return "Replace the no-break spaces on this line with plain ones.";
  return FIXES[code] ?? "Check the indentation, quotes and brackets on this line and the one before.";
}

let library: typeof import("yaml") | undefined;

function loadYaml(): typeof import("yaml") {
  library ??= createRequire(import.meta.url)("yaml") as typeof import("yaml");
  return library;
}

function keepDigits(document: Document, keys: RegExp): void {
  const { isScalar, visit } = loadYaml();
  visit(document, {
    Pair(_, { key, value }): void {
      if (!isScalar(value) || !keys.test(String(key)) || Number.isSafeInteger(value.value)) return;
      value.value = /^(-?\d+)(\.0+)?$/.exec(value.source ?? "")?.[1] ?? value.value;
    },
  });
}

/** How many characters a node would gain if its aliases were written out. An anchor's size is null while it is open. */
function aliasGrowth(node: unknown, sizes: Map<string, number | null>, lineAt: (offset: number) => string): number {
  const { isAlias, isCollection, isNode, isPair } = loadYaml();
  if (isPair(node)) return aliasGrowth(node.key, sizes, lineAt) + aliasGrowth(node.value, sizes, lineAt);
  if (!isNode(node)) return 0;
  const [start = 0, end = 0] = node.range ?? [];
  if (isAlias(node)) {
    const size = sizes.get(node.source);
    if (size !== null) return size ?? 0;
    throw new InputError(`its aliases cannot be followed (*${node.source} stands inside its own anchor)`, {
      place: lineAt(start),
      fix: "Remove it, since it makes a value without end.",
    });
  }
  if (node.anchor) sizes.set(node.anchor, null);
  let growth = 0;
  for (const item of isCollection(node) ? node.items : []) growth += aliasGrowth(item, sizes, lineAt);
  if (node.anchor && sizes.get(node.anchor) === null) sizes.set(node.anchor, end - start + growth);
  return growth;
}

function valueIn(document: Document, file: string): unknown {
  try {
    // The library's own limit refuses the 100th use of an anchor, however small. Ours is on size.
    return document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw new InputError(`its aliases cannot be followed (${messageOf(cause).split("\n")[0]})`, {
      place: file,
      fix: "Put a value that starts with * in quotes, or set its anchor earlier.",
      cause,
    });
  }
}

function offsetOf(document: Document, path: KeyPath): number {
  const { isMap, isNode, isScalar, isSeq } = loadYaml();
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === `${step}`) : undefined;
    const start = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}

export interface FrontMatter extends ParsedYaml {
  /** The offset of the text that follows it. */
  bodyStart: number;
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*(?:\n|$)/m;

/** The YAML between two lines of `---` at the top of a text, or undefined if the text opens otherwise. */
export function readFrontMatter(text: string, file: string): FrontMatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const firstLine = text.slice(0, start).split("\n").length;
  const closing = CLOSING.exec(text.slice(start));
  if (!closing) {
    throw new InputError("the front matter is never closed", {
      place: `${file}:${firstLine - 1}`,
      fix: "Put a line of --- between the settings and the prompt.",
    });
  }
  const end = start + closing.index;
  return { ...parseYaml(text.slice(start, end), { file, firstLine }), bodyStart: end + closing[0].length };
}
