import { oncePerObject } from "../../records/recent.js";
import type { Rubric } from "../rubric/rubric.js";
import { wordsOf } from "../rubric/template.js";
import { GRADE_WORD } from "./grade.js";
import { plainKey } from "./reply-parts.js";

/** How a prompt asks for its grade, as far as its own words say. */
export interface AskedForm {
  /** Absent where the prompt says neither, or both. */
  place?: "first" | "last";
  /** `text` is a line, a label or a tag. */
  syntax?: "json" | "text";
  /** The labels, tags and JSON keys that it shows with a grade, as `plainKey` gives them. */
  keys: Set<string>;
  /** The grades that it offers by name, in lower case. */
  words: Set<string>;
}

const GRADE = String.raw`(?:verdict|grade|score|rating|answer|label|decision|judge?ment|pass|fail|yes|no|correct|true)\b`;
const LAST = new RegExp(
  String.raw`\b(?:last|final) (?:line|word|sentence)|\b(?:end|finish|conclude|close)\b[^.\n]{0,40}\b(?:with|by)\b|\bat the (?:very )?end\b` +
    String.raw`|\b(?:then|finally|after)\b[^.\n]{0,50}\b${GRADE}`,
  "i",
);
const FIRST = new RegExp(
  String.raw`\bfirst (?:line|word)|\b(?:start|begin|open)\b[^.\n]{0,30}\bwith\W{1,3}(?:(?:the|a|your|either|word|one) ){0,3}\W?${GRADE}` +
    String.raw`|\b${GRADE}\W? first\b|\b${GRADE}\W{0,3}(?:and )?(?:then|followed by)\b[^.\n]{0,30}\b(?:expla|reason|justif|why)`,
  "i",
);
const JSON_ASKED =
  /(?<!\b(?:no|not|never|without)(?: \w{1,10})? )\bJSON\b(?![^\n]{0,20}:\s{0,9}\n\n)|\{\s*["']\w+["']\s*:/i;
/** A label, key or tag, and the start of what the prompt shows as its value. */
const SHOWN_KEY = /(?:([a-z][\w -]{0,40})["'*]{0,2} ?:|<(\w{1,40})>|\[([A-Z]{1,20})\])(?=[ \t]*([^\n]{0,50}))/gi;
const SHOWN_GRADE = new RegExp(
  String.raw`^\W*(?:\d|bool|int\b|float|number|(?:an? |your[ _])?(?:integer|${GRADE}))`,
  "i",
);
/** A usual key that the prompt names, in quotes or as in `inside <result> tags`. */
const QUOTED_KEY =
  /(?<=["'`<])(?:score|rating|grade|verdict|label|result|answer)(?=["'`]|>(?:<\/\w{1,7}>)?`? (?:XML )?tag)/gi;
const CHOICE = new RegExp(
  String.raw`["'\x60*](${GRADE_WORD})(?=["'\x60*](?!:))|\b(${GRADE_WORD})(?=\W{0,3}(?:\bor\b|[/|])|,? if\b| otherwise)|(?:\bor|[/|]) ?(${GRADE_WORD})\b`,
  "gi",
);
const SHOUTED = new RegExp(String.raw`\b(?:${GRADE_WORD.toUpperCase()})\b`, "g");

export const askedForm: (rubric: Rubric) => AskedForm = oncePerObject(readForm);

function readForm({ system = [], prompt, conditions, reply, responseSchema, responseFormat }: Rubric): AskedForm {
  const text = [system, prompt, ...Object.values(conditions)].map(wordsOf).join("\n");
  const keys = [...text.matchAll(SHOWN_KEY)]
    .filter(
      ([, , , , value = ""]) => SHOWN_GRADE.test(value) || Object.hasOwn(reply.map ?? {}, /\w+/.exec(value)?.[0] ?? ""),
    )
    .map(([, label, tag, bracketed]) =>
      plainKey((label ?? tag ?? bracketed ?? "").replace(/^.*\b(?:with|as|write|line|format) /i, "")),
    );
  keys.push(...(text.match(QUOTED_KEY) ?? []).map(plainKey));
  const words = [
    ...[...text.matchAll(CHOICE)].map(([, quoted, before, after]) => quoted ?? before ?? after ?? ""),
    ...(text.match(SHOUTED) ?? []),
    ...Object.keys(reply.map ?? {}),
  ];
  const [first, last] = [FIRST.test(text), LAST.test(text)];
  const asksText = first || last || keys.length > 0 || words.length > 0;
  const asksJson = responseSchema || responseFormat || reply.path || JSON_ASKED.test(text);
  return {
    place: asksJson || first === last ? undefined : first ? "first" : "last",
    syntax: asksJson ? "json" : asksText ? "text" : undefined,
    keys: new Set(keys.filter((key) => key !== "confidence")),
    words: new Set(words.map((word) => word.toLowerCase())),
  };
}
