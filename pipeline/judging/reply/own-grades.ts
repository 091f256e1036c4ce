import type { AskedForm } from "./asked-form.js";
import type { Grade } from "./grade.js";
import { LIST_MARKER, type Position, type ReplyLayout } from "./reply-layout.js";

/**
 * How much a candidate counts as the grade.
 * - `firm`: the judge's grade of the whole plan.
 * - `loose`: perhaps that, and perhaps about one part. It counts only where nothing is firm.
 * - `note`: about one step or question. It is never the grade.
 * - `reported`: what the judge quotes from the plan or from a tool. It is never the grade.
 */
type Authority = "firm" | "loose" | "note" | "reported";

interface Candidate {
  grade: Grade;
  position: Position;
  authority: Authority;
}

const REPORTS =
  "says?|said|wrote|writes|reads|states|claims|return(?:s|ed)|repl(?:y was|ied)|responded|contain(?:s|ed)|holds|includes|" +
  "sent|sends|posted|shows|showed|printed|logged|gave|asks for|demands";
/** As in `The note says:` and `It returned the following:`. */
const JUST_REPORTED = new RegExp(
  String.raw`(?<!\b(?:I|we) )\b(?:${REPORTS}|arguments|(?:tool|call|agent)(?:'s)? (?:output|result|response|answer))` +
    String.raw`(?: (?:that|with|back|was|were|is|are|this|the|following|text|line|message)){0,3}(?:\W{0,2}:\W{0,12}|[ ,"'“\x60*]{1,4})$`,
  "i",
);
/** The last of these in the sentence before some JSON tells whose it is: the first group is someone else's. */
const WHOSE = new RegExp(
  String.raw`\b(?:(${REPORTS}|call(?:s|ed)?|tool|agent|user|args|arguments?|payload|data|note|memo|log|passe[ds]|expected|example)|` +
    String.raw`I|my|mine|so|thus|hence|therefore|final|actually|json|(?:evaluation|assessment|verdict|scores?)\b[^:…]{0,80})\b`,
  "gi",
);

/** Of all that looks like a grade in a reply, what the judge gave as its own grade of the whole plan. */
export function ownGrades(found: Grade[], layout: ReplyLayout | undefined, asked: AskedForm): Grade[] {
  const eligible = found.filter(({ onlyAgainst }) => !onlyAgainst);
  const own = layout
    ? conclusionIn(candidatesOf(eligible, layout, asked), asked)
    : strongest(eligible.map((grade) => ({ grade, authority: grade.unsure ? "loose" : "firm" }))).map(
        ({ grade }) => grade,
      );
  if (own.length === 0 || !own.every(({ passOrFail }) => passOrFail)) return own;
  const others = found.filter((grade) => grade.sumsUp && !own.includes(grade));
  const inSameObject = others.filter(({ form, start }) => form === "json" && own.some((each) => each.start === start));
  return [...own, ...inSameObject, ...(layout ? aboutWholePlan(candidatesOf(others, layout, asked)) : [])];
}

/** The grades that the judge gave to the plan or to any part of it, without those that it only repeats. */
export function unquotedGrades(found: Grade[], layout: ReplyLayout | undefined): Grade[] {
  return found.filter((grade) => {
    const position = layout?.positionOf(grade);
    return !layout || (position && !isQuotedText(position) && !JUST_REPORTED.test(position.before.slice(-70)));
  });
}

function candidatesOf(grades: Grade[], layout: ReplyLayout, asked: AskedForm): Candidate[] {
  return grades.flatMap((grade): Candidate[] => {
    const position = layout.positionOf(grade);
    return position ? [{ grade, position, authority: authorityOf(grade, position, asked) }] : [];
  });
}

/** The labelled words that are not quoted, not under a step or a part, and not one of a series under one label. */
function aboutWholePlan(candidates: Candidate[]): Grade[] {
  return candidates
    .filter(({ grade, position: { line, last, quoted, inJson }, authority }) => {
      const isInSeries = candidates.some((other) => other.grade !== grade && other.grade.key === grade.key);
      const isInPlace = authority !== "note" && (last || !line.under);
      return isInPlace && !isInSeries && !quoted && !inJson && authority !== "reported";
    })
    .map(({ grade }) => grade);
}

function conclusionIn(candidates: Candidate[], asked: AskedForm): Grade[] {
  promoteEnding(candidates, asked);
  if (asked.place === "last") demoteSeries(candidates);
  const own = strongest(candidates);
  // Within running text, nothing but a verb tells a grade from one of the same name that is only repeated.
  const keys = new Set(own.some(({ position }) => position.startsLine) ? [] : own.map(({ grade }) => grade.key));
  const rivals = candidates.filter(
    ({ grade, position: { quoted, inJson }, authority }) =>
      authority === "reported" &&
      !quoted &&
      !(inJson && asked.syntax === "text") &&
      grade.written !== null &&
      keys.has(grade.key),
  );
  return [...rivals, ...own].map(({ grade }) => grade);
}

/** The usable grades of the best rank, and of those the firm ones if there are any. */
function strongest<Entry extends Omit<Candidate, "position">>(candidates: Entry[]): Entry[] {
  const usable = candidates.filter(({ authority }) => authority === "firm" || authority === "loose");
  const rank = usable.reduce((best, { grade }) => Math.min(best, grade.rank ?? 0), Infinity);
  const ranked = usable.filter(({ grade }) => (grade.rank ?? 0) === rank);
  const firm = ranked.filter(({ authority }) => authority === "firm");
  return firm.length > 0 ? firm : ranked;
}

function authorityOf(grade: Grade, position: Position, asked: AskedForm): Authority {
  if (isReported(grade, position, asked)) return "reported";
  const { line, first, last, startsLine, quoted } = position;
  if (grade.form === "bare" && first && startsLine) return grade.unsure ? "loose" : "firm";
  if (line.under?.kind === "step") return grade.named ? "loose" : "note";
  if (grade.form === "json")
    return grade.unsure || asked.syntax === "text" || LIST_MARKER.test(line.text) ? "loose" : "firm";
  if (grade.form === "bare" && isAboutSomethingElse(grade, position)) return "note";
  const isOutOfPlace = asked.place === "last" && !last;
  if (line.under || (isOutOfPlace && !startsLine)) {
    const isAskedFor = grade.named || grade.form === "pattern" || asked.keys.has(grade.key ?? "");
    return isOutOfPlace && !isAskedFor ? "note" : "loose";
  }
  const isAmidText = grade.form === "bare" ? !last : grade.form === "pattern" && isOneWordInText(grade, position);
  return grade.unsure || quoted || isAmidText ? "loose" : "firm";
}

function isReported(grade: Grade, position: Position, asked: AskedForm): boolean {
  const { line, last, before, quoted } = position;
  const isWhereAsked =
    grade.form === "bare" && !grade.unsure && !quoted && last && line.apart && asked.place === "last";
  if (JUST_REPORTED.test(before.slice(-70)) && !isWhereAsked) return true;
  return grade.form === "json" || position.inJson ? isQuotedJson(grade, position, asked) : isQuotedText(position);
}

/** A bare grade in the midst of a paragraph, or one that completes a line such as `Errors found:`. */
function isAboutSomethingElse({ unsure }: Grade, { line, last, before }: Position): boolean {
  if (!last) return !line.apart;
  const [, label] = /([^\n:]{1,80}):\W{0,9}$/.exec(before.slice(-90)) ?? [];
  return unsure === true && label !== undefined && !/scor|rat[ei]|grade|verdict|answer|give/i.test(label);
}

function isQuotedJson({ unsure, reason }: Grade, position: Position, { syntax }: AskedForm): boolean {
  const { first, last, before, after, quoted } = position;
  const endsLine = !/\p{L}/u.test(after);
  if (first && position.startsLine && endsLine) return false;
  const endsReply = last && endsLine;
  if (unsure && !reason && !(endsReply && position.startsLine)) return true;
  if (endsReply) return false;
  if (syntax === "text" || (quoted === "inside" && !endsLine)) return true;
  // An object that stands alone and gives a reason is a verdict, whatever leads up to it.
  if (position.startsLine && endsLine && reason) return false;
  return speakerOf(before) === "other" || /^\W{0,3}(?:was|were|came)\b/.test(after);
}

/** A judge may put its own conclusion in quotes or in a block, but then that ends the reply. */
function isQuotedText(position: Position): boolean {
  if (position.quoted !== "block") return position.quoted === "inside";
  const speaker = speakerOf(position.before);
  return position.startsLine ? speaker === "other" : speaker !== "judge";
}

/** Whose words follow a text, by the sentence that leads up to them. */
function speakerOf(before: string): "judge" | "other" | undefined {
  const sentence =
    before
      .replace(/:\s+$/, ":")
      .split(/[.!?]\s|\n/)
      .at(-1) ?? "";
  const cue = [...sentence.matchAll(WHOSE)].at(-1);
  return cue && (cue[1] ? "other" : "judge");
}

/**
 * A grade that ends the reply is the conclusion, whatever heading came last, unless it is one more in a series of
 * notes. So is the last object, where JSON was asked for.
 */
function promoteEnding(candidates: Candidate[], asked: AskedForm): void {
  const noted = candidates.filter(({ position, authority }) => position.line.under && authority !== "reported");
  const ending = noted.at(-1);
  if (!ending) return;
  const { grade, position } = ending;
  const isAskedObject =
    asked.syntax === "json" && position.inJson && position.startsLine && ending === candidates.at(-1);
  if (!(position.last || isAskedObject) || belongsToTopic(grade, position)) return;
  const earlier = noted.filter((other) => other.position.line !== position.line && other.grade.key === grade.key);
  const isSecondInTopic = earlier.some((other) => other.position.line.under === position.line.under);
  const alike = isSecondInTopic ? undefined : earlier.find((other) => shapeOf(other.position) === shapeOf(position));
  if (alike) {
    ending.authority = alike.authority;
    return;
  }
  const isElsewhere = asked.place === "first" || (grade.form === "json" && asked.syntax === "text");
  // One line or object may hold several grades, which must then agree.
  for (const entry of noted.filter(
    (other) => other.position.line === position.line && !belongsToTopic(other.grade, other.position),
  )) {
    entry.authority = entry.grade.unsure || isElsewhere ? "loose" : "firm";
  }
}

/** Whether a grade plainly answers its heading, as in `Step 2: PASS`, or with a yes to a numbered question. */
function belongsToTopic(grade: Grade, position: Position): boolean {
  const { line, before } = position;
  const { kind, text = "" } = line.under ?? {};
  if (grade.form === "bare" && isAboutSomethingElse(grade, position)) return true;
  if (kind !== "step") return false;
  if (grade.unsure) return true;
  if (text.includes("?"))
    return (
      LIST_MARKER.test(text) && !line.apart && (text === line.text || /\b(?:yes|no)\b/i.test(String(grade.written)))
    );
  return text === line.text && (grade.form === "bare" || /(?:\d|[:)–—-])[\s*]{0,4}$/.test(before));
}

/** Grades under one label that differ, above a grade on the last line, are each about a part. */
function demoteSeries(candidates: Candidate[]): void {
  const firm = candidates.filter(({ authority }) => authority === "firm");
  const above = firm.filter(({ grade, position }) => !position.last && grade.form !== "bare");
  const isSeries =
    new Set(above.map(({ grade }) => grade.key)).size === 1 &&
    new Set(above.map(({ grade }) => grade.written)).size > 1;
  if (isSeries && firm.some(({ grade, position }) => position.last && grade.key !== above[0]?.grade.key)) {
    for (const entry of above) entry.authority = "note";
  }
}

/** Notes in a series are laid out alike. */
function shapeOf(position: Position): string {
  return [
    position.line.apart,
    position.startsLine,
    LIST_MARKER.test(position.line.text),
    position.line.text.includes("**"),
  ].join();
}

/** A pattern such as `(PASS|FAIL)` also matches in "this would PASS if the id were right". */
function isOneWordInText({ start, end, written }: Grade, position: Position): boolean {
  return end - start === String(written).length && !position.startsLine && /^[ ,]*\p{L}/u.test(position.after);
}
