import { InputError } from "../../records/errors.js";
import { parseScale, type Scale } from "../../records/scale.js";
import type { RubricFile } from "./rubric-file.js";

interface ScaleContext {
  /** The text of the prompts. */
  words: string;
  paperForm: boolean;
  /** Takes the place of the file's own pass mark. */
  passAt?: number;
}

export function readScale(file: RubricFile, context: ScaleContext): Scale {
  const { settings, placeOf } = file;
  const text = Array.isArray(settings.scale) ? settings.scale.join() : (settings.scale ?? inferScale(file, context));
  const scale = parseScale(text, { place: placeOf(["scale"]) });
  const passAt = context.passAt ?? settings.passAt;
  return passAt === undefined
    ? scale
    : parseScale(text, { passAt, place: placeOf(settings.passAt === passAt ? ["passAt"] : []) });
}

/** There is no default: 1 is the best score on one scale and the worst on the next. */
function inferScale({ settings, placeOf }: RubricFile, { words, paperForm }: ScaleContext): string {
  const mapped = [...new Set(Object.values(settings.reply?.map ?? {}))].sort((a, b) => a - b);
  if (mapped.length > 1) return mapped.join() === "0,1" ? "pass/fail" : mapped.join();
  const stated = scalesStatedIn(words);
  if (paperForm && stated.every((scale) => scale === "pass/fail" || scale === "0,0.5,1")) return "0,0.5,1";
  const [only, ...others] = stated;
  if (only && others.length === 0) return only;
  throw new InputError(
    only ? `the prompt could be asking for ${stated.join(" or for ")}` : "the prompt does not say what its scale is",
    {
      place: placeOf([]),
      fix: `Name it, as in "scale: ${only ?? "1-10"}". It can be pass/fail, levels (0,0.5,1), whole numbers (1-10) or a range (0..1).`,
    },
  );
}

const NUMBER_WORDS = new Map(Object.entries({ zero: 0, one: 1, three: 3, four: 4, five: 5, seven: 7, ten: 10 }));
const NUMBER_WORD = new RegExp(`\\b(?:${[...NUMBER_WORDS.keys()].join("|")})\\b`, "g");

const ABOUT_SCORES = /\b(?:scor|scale|rat(?:e|ing)|grad(?:e|ing)|number|integer|float|points?\b|stars?\b)/;
const NUMBER = String.raw`\d+(?:\.\d+)?(?!\.?\d)`;
const GLOSS = String.raw`(?: ?\([^()\n]*\))?`;
const NOT_A_COUNT = "(?! +(?:short |brief )?(?:sentence|word|line|paragraph|bullet|call|tool|step))";
const RANGE = new RegExp(
  String.raw`(?<![\w.-])(-?${NUMBER})${GLOSS} *(?:-|–|—|\.\.|to|through) *(${NUMBER})${NOT_A_COUNT}` +
    `|between (-?${NUMBER})${GLOSS} and (${NUMBER})${NOT_A_COUNT}`,
  "g",
);
const LEVELS = new RegExp(
  String.raw`(?<![\w.])((?:${NUMBER}${GLOSS}, *)*${NUMBER}${GLOSS},? or ${NUMBER})${NOT_A_COUNT}`,
  "g",
);
const OPPOSITES = ["pass fail", "yes no", "true false", "correct incorrect"].map((pair) => {
  const [good, bad] = pair.split(" ");
  return new RegExp(`\\b${good}\\W*(?:or|/|\\|)\\W*${bad}\\b|\\b${bad}\\W*(?:or|/|\\|)\\W*${good}\\b`);
});
const BOTH_VERDICTS = /\bPASS\b.*\bFAIL\b|\bFAIL\b.*\bPASS\b|\bYES\b.*\bNO\b|["']pass(?:ed)?["']\s*:/s;

/** Every scale that a prompt's own words state, as `parseScale` takes it. */
export function scalesStatedIn(words: string): string[] {
  const text = words.toLowerCase().replace(NUMBER_WORD, (word) => String(NUMBER_WORDS.get(word)));
  const lines = text.split("\n").filter((line) => ABOUT_SCORES.test(line));
  const scales = new Set(lines.flatMap((line) => [...rangesIn(line), ...levelsIn(line)]));
  if (BOTH_VERDICTS.test(words) || OPPOSITES.some((pair) => pair.test(text))) scales.add("pass/fail");
  return [...scales];
}

function rangesIn(line: string): string[] {
  return [...line.matchAll(RANGE)].flatMap((match) => {
    const [low = "", high = ""] = match.slice(1).filter(Boolean);
    const [min, max] = [Number(low), Number(high)];
    const isWhole = /^\d+$/.test(low + high) && max > 1;
    return min < max ? [`${min}${isWhole ? "-" : ".."}${max}`] : [];
  });
}

function levelsIn(line: string): string[] {
  return [...line.replace(/\([^()]*[a-z]{3}[^()]*\)/g, "()").matchAll(LEVELS)].map(([list]) => {
    const levels = (list.match(new RegExp(NUMBER, "g")) ?? []).map(Number).sort((a, b) => a - b);
    return levels.join() === "0,1" ? "pass/fail" : levels.join();
  });
}
