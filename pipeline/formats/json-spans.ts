/** A stretch of text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface JsonSpan extends Span {
  /** Its strings and quoted keys, quotes included. */
  strings: Span[];
}

/** How far the text after an opening bracket reads as JSON. */
interface Attempt {
  end: number;
  /** Brackets still open at `end`: 0 for a whole value. */
  open: number;
  /** Whether it had a quoted key, and so is broken JSON rather than prose. */
  meantAsJson: boolean;
  strings: Span[];
}

const DEEPEST = 256;
const GAP = /\s*(?:(?:\/\/[^\n]*|\/\*[^*]{0,500}\*\/)\s*)*/y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|“[^“”]*”/sy;
/** Models leave quotes unescaped in a sentence, so here a quote closes only where JSON could go on. */
const SENTENCE = /(["'])(?:[^\\]|\\.){0,2000}?\1(?=\s*(?:[,:}\]]|\/[/*]|$)|[ \t\r]*\n\s*["'])/sy;
const BARE_KEY = /[A-Za-z_$][\w$]*/y;
const LITERAL = /(?:-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|true|false|null|True|False|None)(?![\w.])/y;
const FIELD_OR_ITEM_AHEAD = /(?:[,[]|["']\s*:)\s*$/;

/**
 * Where the top-level objects and arrays are. It follows JSON's grammar, since counting brackets would take prose for
 * JSON, but allows the slips that can be mended without a guess: other quotes, bare keys, comments, Python's
 * constants, raw newlines, and a comma too many or too few. The parts of a broken value are not top-level.
 */
export function findJsonSpans(text: string): JsonSpan[] {
  const spans: JsonSpan[] = [];
  const opening = /[[{]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    const attempt = attemptAt(text, start);
    const { end, open, meantAsJson, strings } = attempt;
    if (open === 0) spans.push({ start, end, strings });
    const rest = meantAsJson ? restOf(text, attempt) : { end, parts: [] };
    // A broken value that never closes may have been a false start, with the real one after it.
    if (rest.end === undefined) return spans.concat(rest.parts.filter((part) => standsAlone(text, part)));
    opening.lastIndex = rest.end;
  }
  return spans;
}

/** Where the bracket at `start` closes, even if what it holds is broken. Undefined if it never does. */
export function endOfJson(text: string, start: number): number | undefined {
  return restOf(text, attemptAt(text, start)).end;
}

/** Where the brackets that an attempt left open close, and the whole values on the way there. */
function restOf(text: string, attempt: Attempt): { end?: number; parts: JsonSpan[] } {
  const parts: JsonSpan[] = [];
  const bracket = /[[\]{}]/g;
  bracket.lastIndex = attempt.end;
  for (let depth = attempt.open; depth > 0; ) {
    const match = bracket.exec(text);
    if (!match) return { parts };
    if (match[0] === "}" || match[0] === "]") {
      depth--;
      continue;
    }
    const { end, open, strings } = attemptAt(text, match.index);
    if (open === 0) parts.push({ start: match.index, end, strings });
    depth += open;
    bracket.lastIndex = end;
  }
  return { end: bracket.lastIndex, parts };
}

function standsAlone(text: string, { start }: Span): boolean {
  return !FIELD_OR_ITEM_AHEAD.test(text.slice(Math.max(0, start - 80), start));
}

function attemptAt(text: string, start: number): Attempt {
  let at = start;
  let open = 0;
  let meantAsJson = false;
  const strings: Span[] = [];

  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const takeMark = (mark: string): boolean => {
    take(GAP);
    if (text[at] !== mark) return false;
    at++;
    return true;
  };
  const takeString = (pattern: RegExp = STRING): boolean => {
    const from = at;
    if (!take(pattern)) return false;
    strings.push({ start: from, end: at });
    return true;
  };
  const takeValue = (): boolean => {
    if (text[at] === "{") return takeContainer("}", takeField);
    if (text[at] === "[") return takeContainer("]", takeValue);
    return takeString() || take(LITERAL);
  };
  const takeField = (): boolean => {
    const quoted = takeString();
    if (!(quoted || take(BARE_KEY)) || !takeMark(":")) return false;
    meantAsJson ||= quoted;
    take(GAP);
    return (meantAsJson && takeString(SENTENCE)) || takeValue();
  };
  const takeContainer = (closer: string, takeMember: () => boolean): boolean => {
    at++;
    if (++open > DEEPEST) return false;
    for (let separated = true; !takeMark(closer); separated = takeMark(",")) {
      // `[1 2]` and `[2024-01-02]` are prose: a comma may be missing only before a key or an object.
      if (!separated && !(meantAsJson && text[at] === (closer === "}" ? '"' : "{"))) return false;
      if (!takeMember()) return false;
    }
    open--;
    return true;
  };

  if (takeValue()) return { end: at, open, meantAsJson, strings };
  // In prose, what looked like a string may be an apostrophe that swallowed the start of a real value.
  if (!meantAsJson) return { end: strings.at(-1)?.start ?? at, open, meantAsJson, strings };
  const cutOffInString = text[at] === '"' && !take(STRING);
  return { end: cutOffInString ? text.length : at, open, meantAsJson, strings };
}
