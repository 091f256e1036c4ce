import { valueAt } from "../../records/arguments.js";
import type { Json } from "../../records/json.js";

const DEEPEST = 20;
const QUOTED = /^(["'])(.*)\1$/s;
const NUMBER = /^(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)[lfdn]?$/i;
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|./gs;
/** Each gives the items of a list, with commas between. */
const LISTS = [
  /^\[(.*)\]$/s,
  /^new\s+[\w.]+\[\]\s*\{(.*)\}$/s,
  /^new\s+ArrayList<[^()]*>\(\s*(?:Arrays\.asList|List\.of)\((.*)\)\s*\)$/s,
  /^(?:new\s+Array|Arrays\.asList|List\.of)\((.*)\)$/s,
];
/** `new HashMap<>() {{ put("a", 1); }}` gives the statements that fill it. */
const FILLED = /^new\s+(?:HashMap|ArrayList)<[^()]*>\s*\(\)\s*(?:\{\s*\{(.*)\}\s*\})?$/s;

interface Writing {
  language: string;
  /** Whether the call was read from code, where `id=7` may be meant for a parameter that takes text. */
  isFromCode: boolean;
}

/**
 * BFCL has models give every Java and JavaScript argument as source text, such as `"42L"` or `"new int[]{1, 2}"`.
 * This is the value that it stands for. Text that is no literal of the parameter's type names a variable, and stays.
 */
export function argumentValue(given: Json, schema: Json | undefined, { language, isFromCode }: Writing): Json {
  const type = valueAt(schema, ["type"]);
  if (type !== undefined && type !== "string") return typeof given === "string" ? literal(given, schema, 0) : given;
  if (typeof given !== "string")
    return isFromCode && (given === null || typeof given !== "object") ? `${given}` : given;
  return type === "string" && language === "javascript" ? unquoted(given) : given;
}

/** With no type, any literal is taken. */
function literal(source: string, schema: Json | undefined, depth: number): Json {
  const text = source.trim();
  const type = valueAt(schema, ["type"]);
  const mayBe = (...types: Json[]): boolean => type === undefined || types.includes(type);
  if (mayBe("string") && QUOTED.test(text)) return unquoted(text);
  if (mayBe("boolean") && /^(true|false)$/.test(text)) return text === "true";
  const digits = mayBe("integer", "number") ? NUMBER.exec(text)?.[1] : undefined;
  if (digits) return /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits);
  if (depth === DEEPEST) return text;
  const items = mayBe("array") ? itemsOf(text) : undefined;
  if (items) return items.map((item) => literal(item, valueAt(schema, ["items"]), depth + 1));
  const entries = mayBe("object") ? entriesOf(text) : undefined;
  if (!entries?.every((entry) => entry.length === 2)) return text;
  return Object.fromEntries(
    entries.map(([key = "", value = ""]) => [unquoted(key), literal(value, undefined, depth + 1)]),
  );
}

function itemsOf(text: string): string[] | undefined {
  const listed = LISTS.map((list) => list.exec(text)?.[1]).find((body) => body !== undefined);
  if (listed !== undefined) return split(listed, ",");
  return /^new\s+ArrayList/.test(text) ? fillings(text, /^add\((.*)\)$/s) : undefined;
}

function entriesOf(text: string): string[][] | undefined {
  const body = /^\{(.*)\}$/s.exec(text)?.[1];
  if (body !== undefined) return split(body, ",").map((entry) => split(entry, ":"));
  return /^new\s+HashMap/.test(text) ? fillings(text, /^put\((.*)\)$/s)?.map((pair) => split(pair, ",")) : undefined;
}

/** The arguments of each statement that fills a Java collection, if all are of the given kind. */
function fillings(text: string, statement: RegExp): string[] | undefined {
  const filled = FILLED.exec(text);
  const found = filled && split(filled[1] ?? "", ";").map((line) => statement.exec(line)?.[1]);
  return found?.every((args) => args !== undefined) ? found : undefined;
}

/** Splits at a separator that stands outside all quotes and brackets. */
function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth === 0 && token === separator) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function unquoted(text: string): string {
  return QUOTED.exec(text)?.[2] ?? text;
}
