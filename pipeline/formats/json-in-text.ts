import { jsonrepair } from "jsonrepair";
import { type Json, tryParseJson } from "../records/json.js";
import { findJsonSpans, type JsonSpan, type Span } from "./json-spans.js";

export interface LocatedJson extends Span {
  value: Json;
  /** The value as strict JSON text, in which a repeated key can still be seen. */
  json: string;
  repaired: boolean;
}

/** How each family of models opens and closes its reasoning. */
const REASONING_MARKS: [opens: RegExp, closes: RegExp][] = [
  [/<(?:\w{1,8}:)?think(?:ing)?>/, /<\/(?:\w{1,8}:)?think(?:ing)?>/],
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  [/<\|(?:START_THINKING|begin_of_thought)\|>/, /<\|(?:END_THINKING|end_of_thought)\|>/],
  [/<\|channel>thought/, /<channel\|>/],
  // Only gpt-oss's final channel is its answer. A server that drops the special tokens leaves "assistantfinal".
  [
    /(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)|^analysis(?=[A-Z])/,
    /<\|channel\|>final[^\n]{0,40}?<\|message\|>|assistantfinal/,
  ],
];
const [OPENS, CLOSES] = [0, 1].map((side) => REASONING_MARKS.map((marks) => marks[side]?.source).join("|"));
/** A tag in backticks or quotes is being talked about. */
const REASONING_TAG = new RegExp(`(?<!\`)(?:${OPENS}|(${CLOSES}))(?!["'\`][\\s.,;)])`, "g");
/** Tokens around an answer that some servers leave in the text. */
const FRAME =
  /^<\|(?:START_RESPONSE|begin_of_solution)\|>|(?:<\|(?:return|end|im_end|eot_id|endoftext|END_RESPONSE|end_of_solution)\|>|<｜end▁of▁sentence｜>|<end_of_turn>|<eos>|(?<!<s>[^<]{0,80})<\/s>)$/g;

/**
 * A model's text without its reasoning. A lone closing tag ends a block that began with the text, since some chat
 * templates put the opening tag in the prompt. `unfinished` means that a block never closed.
 */
export function splitReasoning(text: string): { answer: string; unfinished: boolean } {
  let answer = "";
  let keptFrom = 0;
  let unfinished = false;
  for (const tag of tagsOutsideJson(text)) {
    if (tag[1]) {
      if (!unfinished) answer = "";
      keptFrom = tag.index + tag[0].length;
      unfinished = false;
    } else if (!unfinished) {
      answer += text.slice(keptFrom, tag.index);
      unfinished = true;
    }
  }
  if (!unfinished) answer += text.slice(keptFrom);
  return { answer: answer.trim().replace(FRAME, "").trim(), unfinished };
}

/** The top-level objects and arrays amid prose, in order. Text that was cut off gives nothing, not even its parts. */
export function findJsonValues(text: string): { value: Json; repaired: boolean }[] {
  return locateJsonValues(text).map(({ value, repaired }) => ({ value, repaired }));
}

export function locateJsonValues(text: string): LocatedJson[] {
  return findJsonSpans(text).flatMap((span) => {
    const { start, end } = span;
    const written = text.slice(start, end);
    const strict = tryParseJson(written);
    const json = strict === undefined ? (repairJson(text, span) ?? "") : written;
    const value = strict ?? tryParseJson(json);
    return value === undefined ? [] : [{ start, end, value, json, repaired: strict === undefined }];
  });
}

function tagsOutsideJson(text: string): RegExpExecArray[] {
  const tags = [...text.matchAll(REASONING_TAG)];
  if (tags.length === 0) return tags;
  const spans = findJsonSpans(text);
  let next = 0;
  return tags.filter(({ index }) => {
    while ((spans[next]?.end ?? Infinity) <= index) next++;
    return index < (spans[next]?.start ?? Infinity);
  });
}

const ESCAPE_OR_UNSAFE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])|\\'|(\\|"|\p{Cc})/gu;

/**
 * Strict JSON text for a span of near-JSON, or undefined. jsonrepair sees only the structure, with a number for each
 * string: it takes brackets and quotes inside a string for slips too, and would change the user's values.
 */
function repairJson(text: string, { start, end, strings }: JsonSpan): string | undefined {
  const contents = strings.map((string) => text.slice(string.start + 1, string.end - 1));
  let structure = "";
  let from = start;
  for (const [index, string] of strings.entries()) {
    structure += `${text.slice(from, string.start)}"${index}"`;
    from = string.end;
  }
  try {
    const repaired = jsonrepair(structure + text.slice(from, end));
    return repaired.replace(/"(\d+)"/g, (_match, index) => strictString(contents[Number(index)] ?? ""));
  } catch {
    return undefined;
  }
}

function strictString(content: string): string {
  const escaped = content.replace(ESCAPE_OR_UNSAFE, (match, unsafe) =>
    unsafe ? JSON.stringify(unsafe).slice(1, -1) : match.replace("\\'", "'"),
  );
  return `"${escaped}"`;
}
