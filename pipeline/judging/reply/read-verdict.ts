import { splitReasoning } from "../../formats/json-in-text.js";
import type { Json } from "../../records/json.js";
import type { Ending, Reply } from "../../records/reply.js";
import type { FailedStatus } from "../../records/verdict.js";
import type { FailedVerdict, MetricScore, Verdict } from "../judge.js";
import { type Combine, combined, type Rubric, type RubricMetric } from "../rubric/rubric.js";
import { askedForm } from "./asked-form.js";
import { type Grade, readGrade } from "./grade.js";
import { gradesByName } from "./grades-by-name.js";
import { gradesByPath } from "./grades-by-path.js";
import { gradesByPattern } from "./grades-by-pattern.js";
import { ownGrades, unquotedGrades } from "./own-grades.js";
import { type ReplyObject, splitReply } from "./reply-parts.js";

const EXCERPT_END = 100;

const ENDINGS: Record<Exclude<Ending, "complete">, string> = {
  truncated: "The reply was cut off. Raise the judge's maxTokens, which its thinking also spends.",
  refused: "The model refused to answer.",
  "too-long": "The request does not fit the model's context.",
  error: "The provider gave an error for this request.",
};

/** Reads the given metrics from a reply. Whatever would take a guess is a named failure, and never a score. */
export function readVerdict(reply: Reply, rubric: Rubric, metrics: RubricMetric[] = rubric.metrics): Verdict {
  if (reply.ending !== "complete") {
    const detail = reply.detail ? ` The provider said: ${reply.detail}` : "";
    return failure(reply.ending, ENDINGS[reply.ending], reply.text, detail);
  }
  const { answer, unfinished } = splitReasoning(reply.text);
  if (unfinished) return failure("truncated", ENDINGS.truncated, reply.text);
  if (answer === "") {
    const held = reply.reasoning || reply.text.trim() ? "only reasoning" : "no text";
    return failure("empty", `The reply holds ${held}.`, reply.text);
  }
  const { pattern, path, combine } = rubric.reply;
  const parts = splitReply(answer);
  const alone = metrics.length === 1;
  const scores: MetricScore[] = [];
  const asked = askedForm(rubric);
  const gradedAt = new Set<number>();
  let repaired = false;
  for (const metric of metrics) {
    const ownPath = typeof path === "object" ? path[metric.name] : path;
    const found =
      ownPath !== undefined
        ? gradesByPath(answer, ownPath)
        : pattern === undefined
          ? gradesByName(parts, { rubric, asked, metric, alone })
          : gradesByPattern(answer, { pattern, metric, alone });
    // Where each part has a grade, a note on one part is what is wanted.
    const grades =
      combine && pattern !== undefined ? unquotedGrades(found, parts.layout) : ownGrades(found, parts.layout, asked);
    const score = combine ? combinedScore(grades, combine, metric, rubric) : agreedScore(grades, metric, rubric);
    if (typeof score !== "number") return failure(score.status, score.problem, answer);
    const isExplained = grades.some(
      ({ form, start, end }) => form !== "json" && (form !== "bare" || end - start < answer.length),
    );
    const reason = isExplained ? answer : grades.findLast((grade) => grade.reason)?.reason;
    for (const { start } of grades) gradedAt.add(start);
    scores.push({ metric: metric.reference, score, ...(reason && { reason }) });
    repaired ||= grades.every((grade) => grade.repaired);
  }
  const ownObjects = parts.objects.filter(
    ({ start, fields }) => gradedAt.has(start) || fields.length === 1 || !parts.layout,
  );
  const confidence = rubric.confidence ? confidenceIn(pattern === undefined ? ownObjects : parts.objects) : undefined;
  return { status: "ok", scores, ...(confidence !== undefined && { confidence }), ...(repaired && { repaired }) };
}

/** The one score on which all of a metric's grades agree. */
function agreedScore(grades: Grade[], { name }: RubricMetric, rubric: Rubric): number | FailedVerdict {
  const [first, ...others] = new Set(grades.map(({ written }) => readGrade(written, rubric)));
  if (typeof first === "number" && others.length === 0) return first;
  if (first === undefined) return { status: "unparseable", problem: `The reply has no score for ${name}.` };
  const given = shorten([...new Set(grades.map(({ written }) => describe(written)))].join(" and "));
  if (others.length > 0) return { status: "ambiguous", problem: `The reply gives ${name} as ${given}.` };
  return first === "out-of-range"
    ? { status: first, problem: `The reply gives ${name} as ${given}, which is not on the scale ${rubric.scale.name}.` }
    : { status: "unparseable", problem: `The reply gives ${name} as ${given}, which is not a score.` };
}

/** One score from the grades of a reply's parts, each of which must be readable. Several lists of them must agree. */
function combinedScore(grades: Grade[], how: Combine, metric: RubricMetric, rubric: Rubric): number | FailedVerdict {
  const lists = new Map<number, number[]>();
  for (const grade of grades) {
    const score = agreedScore([grade], metric, rubric);
    if (typeof score !== "number") return score;
    const list = grade.form === "json" ? grade.start : 0;
    lists.set(list, [...(lists.get(list) ?? []), score]);
  }
  const [first, ...others] = new Set([...lists.values()].map((scores) => combined(scores, how)));
  if (others.length > 0)
    return { status: "ambiguous", problem: `The reply has lists of grades for ${metric.name} that differ.` };
  return first ?? agreedScore([], metric, rubric);
}

/** A confidence that is missing, in doubt or no chance at all is left out: the scores stand without it. */
function confidenceIn(objects: ReplyObject[]): number | undefined {
  const written = objects.flatMap(({ fields }) => fields.filter(({ key }) => key === "confidence"));
  const [chance, ...others] = new Set(written.map(({ value }) => chanceOf(value)));
  return chance !== undefined && others.length === 0 && chance >= 0 && chance <= 1 ? chance : undefined;
}

function chanceOf(value: Json): number | undefined {
  if (typeof value === "number") return value;
  const [, number, percent] = (typeof value === "string" && /^(\d+(?:\.\d+)?|\.\d+) ?(%?)$/.exec(value.trim())) || [];
  return number === undefined ? undefined : Number(number) / (percent ? 100 : 1);
}

function describe(written: Json): string {
  if (typeof written === "object") return "something unreadable";
  return typeof written === "string" ? `"${written}"` : String(written);
}

function failure(status: FailedStatus, problem: string, text: string, detail = ""): FailedVerdict {
  return { status, problem: `${problem}${text.trim() ? ` Reply: ${shorten(text)}` : ""}${detail}` };
}

/** Keeps both ends, since a verdict usually comes last. */
function shorten(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= 2 * EXCERPT_END) return line;
  return `${line.slice(0, EXCERPT_END)} ... ${line.slice(-EXCERPT_END)}`.replace(/\p{Surrogate}/gu, "");
}
