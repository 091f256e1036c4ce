import type { Span } from "../../formats/json-spans.js";
import type { Json } from "../../records/json.js";
import { isOnScale, type Scale } from "../../records/scale.js";
import type { Rubric } from "../rubric/rubric.js";

/** Something in a reply that looks like a metric's score, before it is read. Its span takes in its label or object. */
export interface Grade extends Span {
  written: Json;
  form: "json" | "labelled" | "bare" | "pattern";
  /** Its label or JSON key, as `plainKey` gives it. */
  key?: string;
  /** Whether that is the name of one of several metrics. */
  named?: boolean;
  /** Only the grades of the lowest rank count: a metric's own name comes before `score`, and that before `pass`. */
  rank?: number;
  /** Whether its key or wording is as usual in data and in passing remarks as in a verdict. */
  unsure?: boolean;
  /** Whether it can say only pass or fail, being a word or on a scale of two levels. */
  passOrFail?: boolean;
  /** Whether it is a word that sums up the whole plan, as in `Status: FAIL`. */
  sumsUp?: boolean;
  /** Whether it may count against another grade, and is never the grade itself. */
  onlyAgainst?: boolean;
  /** Whether it has no label and shares its line with other words. */
  inSentence?: boolean;
  reason?: string;
  repaired?: boolean;
}

type GradeReading = number | "unparseable" | "out-of-range";

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)`;
const SCORE = new RegExp(String.raw`^(${NUMBER})(?:\s*(?:/|out of)\s*(${NUMBER}))?$`);
const PASS = ["true", "pass", "passed", "yes", "correct"];
const FAIL = ["false", "fail", "failed", "no", "incorrect"];
/** Any word that is a grade, for use in a regular expression. */
export const GRADE_WORD: string = [...PASS, ...FAIL].join("|");
/** Emphasis, quotes, brackets, check marks and LaTeX's box. */
const LEADING_MARKS = /^(?:[\s*_`"'“[(#>$✓✗\p{Extended_Pictographic}]|\uFE0F|\\(?:boxed\{|text\{|\[))+/u;
const TRAILING_MARKS = /(?:[\s*_`"'”\\\]).!}$✓✗\p{Extended_Pictographic}]|\uFE0F)+$/u;
const LONGEST_GRADE = 200;

/** A grade as a score in the scale's own units. Nothing is rounded, clamped or converted from another scale. */
export function readGrade(written: Json, { scale, reply }: Pick<Rubric, "scale" | "reply">): GradeReading {
  if (typeof written === "object") return "unparseable";
  if (typeof written === "number" && !reply.map) return isOnScale(scale, written) ? written : "out-of-range";
  const text = String(written).trim();
  if (text.length > LONGEST_GRADE) return "unparseable";
  const bare = bareGrade(text);
  const mapped = Object.entries(reply.map ?? {});
  const entry = mapped.find(([grade]) => grade === text) ?? mapped.find(([grade]) => grade.toLowerCase() === bare);
  if (entry) return entry[1];
  // With a map of numerals, one that it lacks belongs to the judge's units and not to the scale's.
  if (mapped.some(([grade]) => SCORE.test(grade))) return SCORE.test(bare) ? "out-of-range" : "unparseable";
  return readWord(bare, scale) ?? readNumber(bare, scale);
}

/** A short text in lower case, without the marks around it. */
export function bareGrade(text: string): string {
  return text
    .slice(0, LONGEST_GRADE)
    .replaceAll("**", "")
    .replace(LEADING_MARKS, "")
    .replace(TRAILING_MARKS, "")
    .toLowerCase();
}

/** "Yes" is no answer to a request for 1 to 10. */
function readWord(word: string, { min, max, levels }: Scale): GradeReading | undefined {
  const score = PASS.includes(word) ? max : FAIL.includes(word) ? min : undefined;
  return score === undefined || levels?.length === 2 || (min === 0 && max === 1) ? score : "out-of-range";
}

function readNumber(text: string, scale: Scale): GradeReading {
  const [, score, outOf] = SCORE.exec(text) ?? [];
  if (score === undefined) return "unparseable";
  return isOnScale(scale, Number(score)) && Number(outOf ?? scale.max) === scale.max ? Number(score) : "out-of-range";
}
