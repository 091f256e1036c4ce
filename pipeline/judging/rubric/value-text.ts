import type { Json } from "../../records/json.js";

/** How a language writes data out. */
interface Notation {
  word(value: boolean | null): string;
  quote(text: string): string;
  /** What follows a comma or a colon. */
  space: string;
  sortsKeys?: boolean;
}

const codeOf = (character: string, digits: number): string =>
  (character.codePointAt(0) ?? 0).toString(16).padStart(digits, "0");
const jsonEscaping =
  (escaped: RegExp) =>
  (text: string): string =>
    JSON.stringify(text).replace(escaped, (unit) => `\\u${codeOf(unit, 4)}`);

export const NOTATIONS: Record<"repr" | "tojson" | "dumps" | "dump", Notation> = {
  /** Python's `repr`, which is how Jinja prints a list or a dictionary. */
  repr: { word: (value) => (value === null ? "None" : value ? "True" : "False"), quote: pythonQuote, space: " " },
  /** Jinja's filter, which sorts keys and makes the text safe for HTML. */
  tojson: { word: String, quote: jsonEscaping(/[<>&'\u007f-\uffff]/g), space: " ", sortsKeys: true },
  /** Python's `json.dumps`. */
  dumps: { word: String, quote: jsonEscaping(/[\u007f-\uffff]/g), space: " " },
  /** Nunjucks' filter, which is `JSON.stringify`. */
  dump: { word: String, quote: (text) => JSON.stringify(text), space: "" },
};

interface TextOptions {
  /** The texts that stand for integers above 2^53. */
  integers: ReadonlySet<string>;
  indent?: number;
}

export function valueText(whole: Json, notation: Notation, { integers, indent }: TextOptions): string {
  const write = (value: Json, margin: string): string => {
    if (value === null || typeof value === "boolean") return notation.word(value);
    if (typeof value === "number") return String(value);
    if (typeof value === "string") return integers.has(value) ? value : notation.quote(value);
    const inner = margin + " ".repeat(indent ?? 0);
    const fields = Object.entries(value);
    if (notation.sortsKeys && !Array.isArray(value)) fields.sort(([a], [b]) => (a < b ? -1 : 1));
    const colon = indent === undefined ? `:${notation.space}` : ": ";
    const entries = fields.map(
      ([key, field]) => (Array.isArray(value) ? "" : notation.quote(key) + colon) + write(field, inner),
    );
    const body =
      indent === undefined || entries.length === 0
        ? entries.join(`,${notation.space}`)
        : `\n${inner}${entries.join(`,\n${inner}`)}\n${margin}`;
    return Array.isArray(value) ? `[${body}]` : `{${body}}`;
  };
  return write(whole, "");
}

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\" };

function pythonQuote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/\\|(?! )[\p{C}\p{Z}]/gu, (character) => {
    const [letter, digits] = character.length > 1 ? ["U", 8] : character > "\xff" ? ["u", 4] : ["x", 2];
    return SHORT_ESCAPES[character] ?? `\\${letter}${codeOf(character, digits)}`;
  });
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}
