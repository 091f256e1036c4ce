import { isJsonObject, type Json } from "../../records/json.js";
import type { Rubric, RubricMetric } from "../rubric/rubric.js";
import type { AskedForm } from "./asked-form.js";
import { bareGrade, type Grade, readGrade } from "./grade.js";
import { gradesInProse } from "./grades-in-prose.js";
import { fieldsOf, plainKey, type ReplyObject, type ReplyParts, reasonIn } from "./reply-parts.js";

interface WantedMetric {
  rubric: Rubric;
  asked: AskedForm;
  metric: RubricMetric;
  /** Whether the reply is about this metric alone. */
  alone: boolean;
}

const SCORE_KEY = /^(?:(?:final|overall|total)?(?:score|rating|grade)|overall)$/;
const VERDICT_KEY = /^(?:(?:final|overall)?verdict|pass|passed|correct|iscorrect)$/;
/** These name a verdict where they hold a grade, and something else where they do not. */
const SUMMARY_KEY =
  /^(?:(?:final|overall)?(?:label|judge?ment|decision|conclusion|assessment|evaluation)|(?:final|overall)(?:answer|result)|(?:evaluation|assessment)result|final|pass\/fail)$/;
/** As usual in a tool's output, or after a sub-question, as in a verdict. */
const EVERYDAY_KEY = /^(?:result|answer)$/;
/** Too usual in a tool's output to give the grade, but a verdict under one of these must not be passed over. */
const STATUS_KEY =
  /^(?:final|overall|test|evaluation|review)?(?:status|outcome|ruling|determination|finding|recommendation|summary|bottomline)$/;
/** Under a key of the prompt's own, such as `has_error`, these could mean either verdict. */
const AMBIGUOUS_WORD = /^(?:true|false|yes|no)$/;
const NUMERAL = /^[-+.\d]/;

/** All that looks like a metric's grade, in JSON or in prose. A lone metric may go by a usual name, or by none. */
export function gradesByName({ objects, layout }: ReplyParts, question: WantedMetric): Grade[] {
  const { rubric, asked, metric, alone } = question;
  const own = metric.name === "overall" && alone ? [] : ownKeys(metric, rubric.metrics);
  // Beside an object with the keys that the prompt asked for, one without them is data.
  const inForm = alone
    ? objects.filter(({ fields }) =>
        fields.some(({ key }) => own.includes(key) || (asked.keys.has(key) && isUsualKey(key))),
      )
    : [];
  const starts = new Set(inForm.map(({ start }) => start));
  const found = [
    ...objects
      .filter(({ start }) => starts.size === 0 || starts.has(start))
      .flatMap((object) => gradesIn(object, own, alone)),
    ...(layout ? gradesInProse(layout, rubric, asked) : []),
  ].sort((a, b) => a.start - b.start);
  const isError = /^\W{0,4}error\b/i.test(layout?.prose ?? "");
  return found.flatMap((grade) => {
    const passOrFail = rubric.scale.levels?.length === 2 || !NUMERAL.test(wordOf(grade.written));
    if (own.includes(grade.key ?? "")) return { ...grade, passOrFail, named: !alone };
    if (!alone || (isError && grade.key === "result")) return [];
    const usual = asUsualGrade(grade, grade.end > (layout?.lines.at(-1)?.start ?? 0), question);
    const sumsUp = isSummingUp(grade, rubric);
    return usual || sumsUp ? { ...grade, ...usual, passOrFail, sumsUp, onlyAgainst: !usual } : [];
  });
}

function isSummingUp({ key = "", written, form }: Grade, rubric: Rubric): boolean {
  const word = wordOf(written);
  // "Correct" may answer a question, and "failed" in JSON may tell of the judge's own call.
  const isVerdictWord =
    form === "json" || EVERYDAY_KEY.test(key) ? /^(?:pass|fail)$/.test(word) : !AMBIGUOUS_WORD.test(word);
  const isGrade = !NUMERAL.test(word) && typeof readGrade(written, rubric) === "number";
  return isVerdictWord && isGrade && (STATUS_KEY.test(key) || isUsualKey(key));
}

/** Its name, and the two usual spellings of its reference metric where no other metric has them. */
function ownKeys({ name, reference }: RubricMetric, metrics: RubricMetric[]): string[] {
  const taken = metrics.map((metric) => plainKey(metric.name));
  return [plainKey(name), ...[reference, `${reference}_accuracy`].map(plainKey).filter((key) => !taken.includes(key))];
}

function gradesIn(
  { fields, reason, repaired, inner, start, end }: ReplyObject,
  own: string[],
  alone: boolean,
): Grade[] {
  const isError = fields.some(({ key, value }) => key === "error" && value);
  return fields.flatMap(({ key, value }): Grade[] => {
    if ((!alone && !own.includes(key)) || (isError && EVERYDAY_KEY.test(key))) return [];
    const grade = { form: "json", key, start, end, repaired, unsure: inner } as const;
    if (!isJsonObject(value)) return [{ ...grade, written: value, reason: reasonIn(fields, key) ?? reason }];
    const nested = fieldsOf(value);
    const scores = [SCORE_KEY, /^accuracy$/, VERDICT_KEY, EVERYDAY_KEY]
      .map((name) => nested.filter((field) => name.test(field.key)))
      .find((named) => named.length > 0);
    return (scores ?? [{ value }]).map((score) => ({
      ...grade,
      written: score.value,
      reason: reasonIn(nested) ?? reason,
    }));
  });
}

function asUsualGrade(grade: Grade, inLastLine: boolean, { rubric, asked }: WantedMetric): Grade | undefined {
  const { key, written, form } = grade;
  const word = wordOf(written);
  const isNumber = NUMERAL.test(word);
  const isBinary = rubric.scale.levels?.length === 2;
  const reading = readGrade(written, rubric);
  const isOffered = isNumber
    ? !isBinary || asked.words.size === 0
    : asked.words.has(word) || /^(?:pass|fail)$/.test(word);
  // On a finer scale, `pass` only sums the score up. On pass/fail the two must agree.
  const rank = isBinary || isNumber || asked.words.has(word) || SCORE_KEY.test(key ?? "") ? 1 : 3;
  const ranked = (unsure: boolean, at = rank): Grade => ({ ...grade, rank: at, unsure: grade.unsure || unsure });
  if (key === undefined) return grade.inSentence && !isOffered ? undefined : ranked(!isOffered && asked.words.size > 0);
  if (SCORE_KEY.test(key)) return ranked(false);
  if (VERDICT_KEY.test(key))
    return ranked(form !== "json" && !inLastLine && !key.endsWith("verdict") && !asked.keys.has(key));
  if (key === "accuracy") return ranked(false, 2);
  if (reading === "unparseable") return undefined;
  if (SUMMARY_KEY.test(key)) return typeof reading === "number" ? ranked(false) : undefined;
  if (EVERYDAY_KEY.test(key)) {
    if (asked.keys.has(key)) return ranked(false);
    if (form === "json") return ranked(!isOffered || asked.syntax !== "json");
    if (isOffered) return inLastLine || asked.place !== "last" ? ranked(!inLastLine || asked.keys.size > 0) : undefined;
    return grade.start === 0 && inLastLine && asked.words.size === 0 && word !== "failed" ? ranked(true) : undefined;
  }
  const isOnlyKey = asked.keys.size === 1 && asked.keys.has(key);
  return isOnlyKey && !AMBIGUOUS_WORD.test(word) && !(isBinary && isNumber) ? ranked(false, 4) : undefined;
}

function isUsualKey(key: string): boolean {
  return [SCORE_KEY, VERDICT_KEY, SUMMARY_KEY, EVERYDAY_KEY].some((usual) => usual.test(key));
}

function wordOf(written: Json): string {
  return typeof written === "object" ? "" : bareGrade(String(written));
}
