import { InputError, messageOf } from "../records/errors.js";
import { isJsonObject, type Json, tryParseJson } from "../records/json.js";
import {
  checkNesting,
  holdsLongIntegers,
  type JsonToken,
  jsonTokens,
  LONG_INTEGERS,
  NON_FINITE,
  quoteLongIntegers,
  replaceTokens,
  withoutNonFinite,
} from "./exact-json.js";
import { unlessInvalid } from "./listener.js";
import { readLineBatches, readTextFile } from "./text-file.js";

export interface JsonRow {
  value: Json;
  /** The line on which it starts. */
  line: number;
  /** What was not read as it is written, for the counted warnings. */
  notes: string[];
}

type OnInvalid = (error: InputError) => void;

const COMMON_SLIPS: [sign: RegExp, fix: string][] = [
  [/^```/, "Remove the Markdown fence."],
  [/^#|\/[/*]/, "JSON has no comments: remove them."],
  [/\b(NaN|Infinity)\b/, "JSON has no NaN or Infinity: write null."],
  [/,\s*[\]}]|\},$/, "Remove the trailing comma."],
  [/^[[{\s]*'/, "JSON needs double quotes. From Python, write it with json.dumps."],
];

/** The rows of a JSON Lines file, which is streamed, or of a JSON list, or of objects written one after another. */
export async function* readJsonRows(path: string, onInvalid?: OnInvalid): AsyncGenerator<JsonRow> {
  if (await isJsonLines(path)) for await (const rows of jsonLineBatches(path, onInvalid)) yield* rows;
  else yield* splitDocument(readTextFile(path), path, onInvalid);
}

/** The rows of a JSON Lines file, many at a time. A batch is parsed as it is iterated, so faults come in order. */
export async function* jsonLineBatches(path: string, onInvalid?: OnInvalid): AsyncGenerator<Iterable<JsonRow>> {
  let line = 0;
  function* rowsIn(lines: string[]): Iterable<JsonRow> {
    for (const text of lines) {
      line++;
      // Trimming also drops the byte order mark that joining two files leaves in the middle.
      const row = text.trim() && unlessInvalid(() => parseDataRow(text.trim(), path, line), onInvalid);
      if (row) yield row;
    }
  }
  for await (const lines of readLineBatches(path)) yield rowsIn(lines);
}

/** The first lines of a file that are not blank. */
export async function firstLines(path: string, count: number): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of readLineBatches(path)) {
    for (const line of batch) if (line.trim() !== "" && lines.push(line) === count) return lines;
  }
  return lines;
}

/** Whether a file holds JSON, perhaps under comments or a Markdown fence, which the JSON reader will then name. */
export async function looksLikeJson(path: string): Promise<boolean> {
  const start = (await firstLines(path, 20)).find((line) => !/^\s*(```|#|\/[/*]|\*)/.test(line));
  return /^\s*(\{|\[\s*([[\]{"\d]|$))/.test(start ?? "");
}

/** The value of a line that is JSON by itself. */
export function tryParseLine(line: string): Json | undefined {
  return tryParseJson(withoutNonFinite(line.trim()));
}

export async function isJsonLines(path: string): Promise<boolean> {
  const [first = "", second = ""] = await firstLines(path, 2);
  const row = tryParseLine(first);
  // A list of messages on each line is JSON Lines. Other lists in a row are JSON files that were joined.
  if (Array.isArray(row) && second !== "") return isJsonObject(row[0]) && "role" in row[0];
  return isJsonObject(row) || (!first.trim().startsWith("[") && /^\{\s*\S/.test(second));
}

/** Cuts the text into rows before parsing them, because `JSON.parse` does not tell on which line a value was. */
function* splitDocument(source: string, path: string, onInvalid?: OnInvalid): Generator<JsonRow> {
  const rowDepth = source.trimStart().startsWith("[") ? 1 : 0;
  let depth = 0;
  let first: JsonToken | undefined;
  const rowUpTo = (end: number): JsonRow[] =>
    unlessInvalid(() => (first ? [parseDataRow(source.slice(first.start, end), path, first.line)] : []), onInvalid) ??
    [];
  for (const token of jsonTokens(source)) {
    const { text, start } = token;
    if (text === "{" || text === "[") depth++;
    if (text === "}" || text === "]") depth--;
    const isBetweenRows = text === "]" ? depth === rowDepth - 1 : (text === "," || text === "[") && depth === rowDepth;
    if (!isBetweenRows) first ??= token;
    if (isBetweenRows || (text === "}" && rowDepth === 0 && depth === 0)) {
      yield* rowUpTo(isBetweenRows ? start : start + 1);
      first = undefined;
    }
  }
  yield* rowUpTo(source.length);
  if (depth !== 0) {
    throw new InputError("the list is never closed", {
      place: `${path}:${countLineEnds(source) + 1}`,
      fix: "Check that the file is whole.",
    });
  }
}

/** As `parseRow`, for data that Python may have written. */
export function parseDataRow(text: string, path: string, line: number): JsonRow {
  const json = withoutNonFinite(text);
  const row = parseRow(json, path, line);
  if (json !== text) row.notes.push(NON_FINITE);
  return row;
}

export function parseRow(text: string, path: string, line: number): JsonRow {
  checkNesting(text, `${path}:${line}`);
  const exact = quoteLongIntegers(text);
  const value = parseText(exact, path, line);
  return { value, line, notes: exact !== text && holdsLongIntegers(text) ? [LONG_INTEGERS] : [] };
}

function parseText(text: string, path: string, line: number): Json {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const position = Number(/at position (\d+)/.exec(messageOf(cause))?.[1] ?? 0);
    const reason = messageOf(cause)
      .replace(/( in JSON)? at position .*| is not valid JSON$/s, "")
      .replace(/\s+/g, " ");
    throw new InputError(`this is not valid JSON (${reason})`, {
      place: `${path}:${line + countLineEnds(text.slice(0, position))}`,
      fix: likelyFix(text),
      cause,
    });
  }
}

function likelyFix(text: string): string {
  const outsideStrings = replaceTokens(text, (token) => (token.text.startsWith('"') ? '""' : undefined));
  const slip = COMMON_SLIPS.find(([sign]) => sign.test(outsideStrings));
  return slip?.[1] ?? "Check its quotes, commas and brackets, and that it is not cut off.";
}

function countLineEnds(text: string): number {
  return text.split("\n").length - 1;
}
