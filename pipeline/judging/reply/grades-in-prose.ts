import type { Rubric } from "../rubric/rubric.js";
import type { AskedForm } from "./asked-form.js";
import { type Grade, readGrade } from "./grade.js";
import { LIST_MARKER, type Line, type ReplyLayout } from "./reply-layout.js";
import { plainKey } from "./reply-parts.js";

/** `Score: 8`, also in bold or after a sentence; or `## Score`. The grade may be on the next line. */
const LABELLED =
  /(?:(?<![\p{L}*_])([\p{L}*_][\p{L}*_/ -]{0,60})(?:\([^()\n]{1,20}\)\*{0,2})?[:=：→]|^(?:#{1,6} |\*\*)([\p{L}* ]{1,40})$)(?=([\s*]{0,40})([^\n]{1,80}))/gmu;
/** `So the overall score is 4`, and `Verdict - PASS`. */
const STATED =
  /\b((?:(?:my|final|overall|(?:so|thus|therefore|hence),? the) ){1,3}\w{1,12}|(?<=^\W{0,4})\w{1,12}(?=\W{0,2} [-–—] ))\*{0,2} (?:is|should be|must be|comes to|[-–—]):?(?=( )([^\n]{1,80}))/gim;
const TAGGED = /<(\w{1,40})>(\s{0,40})(?=([^<\n]{1,80})\s{0,40}<\/\1>)|\[([A-Z]{1,20})\](?=([ :]{0,4})([^\n]{1,80}))/g;
const BOXED = /\[\[[^[\]\n]{1,20}\]\]|\\boxed\{[^\n]{1,30}\}/g;
const KEY_AND_VALUE = /["']([^"'\n]{1,60})["']\s{0,40}:\s{0,40}(?:[-\d{"']|true|false)/gi;
const LEAD_IN = /^[\s*_-]*(?:(?:so|thus|therefore|hence|my|the),? )*/i;
/** A remark may follow a grade in brackets, after a dash or as a new sentence. */
const REMARK =
  /\s[(–—|]|[–—](?=\p{L})|\s-\s+(?=\p{L})|[.!:;][*"]{0,2}\s|,?\s(?:because|since)\b|,\s(?:as|the)\b|["”`]\.?\s|<\//u;
/** As in `Revised score: 2` and `Correction: FAIL`. */
const REVISED =
  /^(?:(?:revised|updated|corrected|adjusted)(?:final)?(?=score|rating|grade|verdict|answer)|correction$)/;
/** The judge's own words before a grade, as in `I would rate this a` and `I am changing my verdict to`. */
const I_GIVE =
  String.raw`\bI(?:['’]\w{1,2})? (?:(?:am|must|would|will|have to|therefore) ){0,2}` +
  String.raw`(?:(?:give|rate|mark|grade|score) (?:this|it|them|the(?:se)? calls)(?: as)?(?: an?)?|(?:chang|revis)(?:e|ing) (?:it|my \w{1,7}) to) `;
/** `It is` must open a sentence or a conclusion, since it may also follow `I doubt that` or `the agent claims`. */
const COMES_TO =
  String.raw`(?:\b(?:answer|verdict|grade)|\b(?:This|It)|\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Oo]verall|I think),? (?:this|it))` +
  String.raw`(?: is:?|['’]s| (?:should|must) be) (?:a )?|\bwhich makes (?:this|it) (?:a )?`;
/** A grade in capitals that ends the reply, as a sentence of its own or as what the last one comes to; or a number given. */
const CLOSING = new RegExp(
  String.raw`(?<=[.!?…] |\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Ww]ait|[Aa]ctually),? |${COMES_TO}|${I_GIVE})[*"\x60]{0,2}[A-Z]{2,12}\W{0,9}$|` +
    String.raw`(?<=${I_GIVE})\*{0,2}\d[\d.]{0,4}(?:(?:/| out of )\d{1,3})?\W{0,9}$`,
);
/** A last sentence that says what the grade would be in some other case. */
const SUPPOSED =
  /(?:^|[.!?] )\W{0,3}(?:if|had|were|unless|otherwise|assuming|(?:with|given) (?:the|a) (?:right|correct|proper|valid))\b[^.!?]*\W{0,9}$/i;

/** Whatever outside a reply's JSON has the shape of a grade, under any label or none. */
export function gradesInProse({ prose, lines }: ReplyLayout, rubric: Rubric, { place }: AskedForm): Grade[] {
  const labelled = [LABELLED, STATED, TAGGED]
    .flatMap((form) => [...prose.matchAll(form)])
    .flatMap((match) => labelledGrade(match, prose));
  const boxed = Array.from(prose.matchAll(BOXED), ({ 0: written, index }): Grade => {
    return { form: "labelled", key: "rating", written, start: index, end: index + written.length };
  });
  const isGrade = ({ written }: Grade): boolean => readGrade(written, rubric) !== "unparseable";
  const named = [...labelled, ...boxed].filter(isGrade);
  const ends = new Set(named.map(({ end }) => end));
  // A number on the line below a label, such as `Confidence:`, is that label's first of all.
  const bare = [...wholeLines(lines), ...closingOf(lines)]
    .filter(isGrade)
    .map((grade) => ({ ...grade, unsure: ends.has(grade.end) && /\d/.test(String(grade.written)) }));
  const openings = lines.flatMap((line) => openingOf(line).filter(isGrade));
  // Several lines that open with a grade are a checklist.
  const remarked = openings.flatMap((grade) => {
    const isLast = grade.start === lines.at(-1)?.start && !/\p{Ll}/u.test(String(grade.written));
    if (grade.start === 0 && place === "first") return grade;
    if (openings.length > 1) return [];
    return isLast ? grade : grade.start === 0 && place !== "last" ? { ...grade, unsure: true } : [];
  });
  // A verdict in JSON that is past mending still counts against another one.
  const broken = Array.from(prose.matchAll(KEY_AND_VALUE), ({ 0: text, 1: key = "", index }): Grade => {
    return { form: "json", key: plainKey(key), written: null, start: index, end: index + text.length };
  });
  return [...named, ...bare, ...remarked, ...broken];
}

function labelledGrade(match: RegExpExecArray, prose: string): Grade[] {
  const [label = "", gap = "", rest = ""] = match.slice(1).filter((group) => group !== undefined);
  const [written = ""] = rest.split(REMARK);
  const from = prose.indexOf(rest, match.index + match[0].length);
  // The 1 that opens a list is no grade.
  const isList =
    LIST_MARKER.test(rest) &&
    (gap.includes("\n") || (/^1\b/.test(rest) && /\s2[.)] /.test(prose.slice(from, from + 400))));
  const isAboutStep = /^\W{0,4}(?:for |on )?(?:step|call) \d+\)/i.test(rest.slice(written.length));
  const isAboutAgent = /(?:answer|result) is$/.test(match[0]) && /^\W*(?:(?:in)?correct|true|false)/.test(written);
  if (isList || isAboutStep || isAboutAgent) return [];
  const key = plainKey(label.split(" - ").at(-1)?.replace(LEAD_IN, "") ?? "").replace(REVISED, "final");
  const grade = { form: "labelled", written, start: match.index, end: from + written.length } as const;
  // "Final sequence" is the metric "sequence", but "final answer" says more than "answer".
  const shorter = key.replace(/^(?:final|overall)(?!(?:score|rating|grade|verdict|answer|result)$)(?=.)/, "");
  return [{ ...grade, key: shorter }];
}

function wholeLines(lines: Line[]): Grade[] {
  return lines
    .filter((line) => line === lines.at(-1) || !LIST_MARKER.test(`${line.text} `) || /\p{L}/u.test(line.text))
    .map(({ text, start, end }) => ({ form: "bare", written: text, start, end }));
}

function closingOf(lines: Line[]): Grade[] {
  const { text = "", end = 0 } = lines.at(-1) ?? {};
  const [written] = CLOSING.exec(text.slice(-60)) ?? [];
  return written && !LIST_MARKER.test(text) && !SUPPOSED.test(text.slice(-300))
    ? [{ form: "bare", written, start: end - written.length, end, inSentence: true }]
    : [];
}

/** What a line says before a remark, as in `FAIL - wrong day`. A number needs a dash or a bracket after it. */
function openingOf({ text, start }: Line): Grade[] {
  const [written = ""] = text.slice(0, 80).split(REMARK)[0]?.split(", ") ?? [];
  const isNumbering = /^\W*\d+$/.test(written) && !/^\W* [-–—(]/.test(text.slice(written.length, written.length + 9));
  if (isNumbering || LIST_MARKER.test(text) || !/\p{L}/u.test(text.slice(written.length))) return [];
  return [{ form: "bare", written, start, end: start + written.length, inSentence: true }];
}
