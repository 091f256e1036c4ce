import type { AskedForm } from "./asked-form.js";
import type { Grade } from "./grade.js";
import { LIST_MARKER, type ReplyLayout, type Setting } from "./reply-layout.js";

/**
 * - `firm`: the judge's word on the whole plan.
 * - `loose`: perhaps that, and perhaps about one part. It counts only where nothing is firm.
 * - `note`: about one step or question. It is never the grade.
 * - `hearsay`: what something else is said to say. It is never the grade.
 */
type Standing = "firm" | "loose" | "note" | "hearsay";

interface Weighed {
  grade: Grade;
  setting: Setting;
  standing: Standing;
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
  if (!layout)
    return foremost(found.map((grade) => ({ grade, standing: grade.unsure ? "loose" : "firm" }))).map(
      ({ grade }) => grade,
    );
  const weighed = found.flatMap((grade): Weighed[] => {
    const setting = layout.settingOf(grade);
    return setting ? [{ grade, setting, standing: standingOf(grade, setting, asked) }] : [];
  });
  promoteEnding(weighed, asked);
  if (asked.place === "last") demoteSeries(weighed);
  const own = foremost(weighed);
  // Within running text, nothing but a verb tells a grade from one of the same name that is only repeated.
  const keys = new Set(own.some(({ setting }) => setting.startsLine) ? [] : own.map(({ grade }) => grade.key));
  const rivals = weighed.filter(
    ({ grade, setting: { quoted, inJson }, standing }) =>
      standing === "hearsay" &&
      !quoted &&
      !(inJson && asked.syntax === "text") &&
      grade.written !== null &&
      keys.has(grade.key),
  );
  return [...rivals, ...own].map(({ grade }) => grade);
}

/** The usable grades of the best rank, and of those the firm ones if there are any. */
function foremost<Entry extends Omit<Weighed, "setting">>(weighed: Entry[]): Entry[] {
  const usable = weighed.filter(({ standing }) => standing === "firm" || standing === "loose");
  const rank = usable.reduce((best, { grade }) => Math.min(best, grade.rank ?? 0), Infinity);
  const ranked = usable.filter(({ grade }) => (grade.rank ?? 0) === rank);
  const firm = ranked.filter(({ standing }) => standing === "firm");
  return firm.length > 0 ? firm : ranked;
}

function standingOf(grade: Grade, setting: Setting, asked: AskedForm): Standing {
  if (isHearsay(grade, setting, asked)) return "hearsay";
  const { line, first, last, startsLine, quoted } = setting;
  if (grade.form === "bare" && first && startsLine) return grade.unsure ? "loose" : "firm";
  if (line.under?.kind === "step") return grade.named ? "loose" : "note";
  if (grade.form === "json")
    return grade.unsure || asked.syntax === "text" || LIST_MARKER.test(line.text) ? "loose" : "firm";
  if (grade.form === "bare" && isAboutSomethingElse(grade, setting)) return "note";
  const isOutOfPlace = asked.place === "last" && !last;
  if (line.under || (isOutOfPlace && !startsLine)) {
    const isAskedFor = grade.named || grade.form === "pattern" || asked.keys.has(grade.key ?? "");
    return isOutOfPlace && !isAskedFor ? "note" : "loose";
  }
  const isAmidText = grade.form === "bare" ? !last : grade.form === "pattern" && isOneWordInText(grade, setting);
  return grade.unsure || quoted || isAmidText ? "loose" : "firm";
}

function isHearsay(grade: Grade, setting: Setting, asked: AskedForm): boolean {
  const { line, last, before, quoted } = setting;
  const isWhereAsked =
    grade.form === "bare" && !grade.unsure && !quoted && last && line.apart && asked.place === "last";
  if (JUST_REPORTED.test(before.slice(-70)) && !isWhereAsked) return true;
  return grade.form === "json" || setting.inJson ? isQuotedJson(grade, setting, asked) : isQuotedText(setting);
}

/** A bare grade in the midst of a paragraph, or one that completes a line such as `Errors found:`. */
function isAboutSomethingElse({ unsure }: Grade, { line, last, before }: Setting): boolean {
  if (!last) return !line.apart;
  const [, label] = /([^\n:]{1,80}):\W{0,9}$/.exec(before.slice(-90)) ?? [];
  return unsure === true && label !== undefined && !/scor|rat[ei]|grade|verdict|answer|give/i.test(label);
}

function isQuotedJson({ unsure, reason }: Grade, setting: Setting, { syntax }: AskedForm): boolean {
  const { first, last, before, after, quoted } = setting;
  const endsLine = !/\p{L}/u.test(after);
  if (first && setting.startsLine && endsLine) return false;
  const endsReply = last && endsLine;
  if (unsure && !reason && !(endsReply && setting.startsLine)) return true;
  if (endsReply) return false;
  if (syntax === "text" || (quoted === "inside" && !endsLine)) return true;
  // An object that stands alone and gives a reason is a verdict, whatever leads up to it.
  if (setting.startsLine && endsLine && reason) return false;
  return speakerOf(before) === "other" || /^\W{0,3}(?:was|were|came)\b/.test(after);
}

/** A judge may put its own conclusion in quotes or in a block, but then that ends the reply. */
function isQuotedText(setting: Setting): boolean {
  if (setting.quoted !== "block") return setting.quoted === "inside";
  const speaker = speakerOf(setting.before);
  return setting.startsLine ? speaker === "other" : speaker !== "judge";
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
function promoteEnding(weighed: Weighed[], asked: AskedForm): void {
  const noted = weighed.filter(({ setting, standing }) => setting.line.under && standing !== "hearsay");
  const ending = noted.at(-1);
  if (!ending) return;
  const { grade, setting } = ending;
  const isAskedObject = asked.syntax === "json" && setting.inJson && setting.startsLine && ending === weighed.at(-1);
  if (!(setting.last || isAskedObject) || belongsToTopic(grade, setting)) return;
  const earlier = noted.filter((other) => other.setting.line !== setting.line && other.grade.key === grade.key);
  const isSecondInTopic = earlier.some((other) => other.setting.line.under === setting.line.under);
  const alike = isSecondInTopic ? undefined : earlier.find((other) => shapeOf(other.setting) === shapeOf(setting));
  if (alike) {
    ending.standing = alike.standing;
    return;
  }
  const isElsewhere = asked.place === "first" || (grade.form === "json" && asked.syntax === "text");
  // One line or object may hold several grades, which must then agree.
  for (const entry of noted.filter(
    (other) => other.setting.line === setting.line && !belongsToTopic(other.grade, other.setting),
  )) {
    entry.standing = entry.grade.unsure || isElsewhere ? "loose" : "firm";
  }
}

/** Whether a grade plainly answers its heading, as in `Step 2: PASS`, or with a yes to a numbered question. */
function belongsToTopic(grade: Grade, setting: Setting): boolean {
  const { line, before } = setting;
  const { kind, text = "" } = line.under ?? {};
  if (grade.form === "bare" && isAboutSomethingElse(grade, setting)) return true;
  if (kind !== "step") return false;
  if (grade.unsure) return true;
  if (text.includes("?"))
    return (
      LIST_MARKER.test(text) && !line.apart && (text === line.text || /\b(?:yes|no)\b/i.test(String(grade.written)))
    );
  return text === line.text && (grade.form === "bare" || /(?:\d|[:)–—-])[\s*]{0,4}$/.test(before));
}

/** Grades under one label that differ, above a grade on the last line, are each about a part. */
function demoteSeries(weighed: Weighed[]): void {
  const firm = weighed.filter(({ standing }) => standing === "firm");
  const above = firm.filter(({ grade, setting }) => !setting.last && grade.form !== "bare");
  const isSeries =
    new Set(above.map(({ grade }) => grade.key)).size === 1 &&
    new Set(above.map(({ grade }) => grade.written)).size > 1;
  if (isSeries && firm.some(({ grade, setting }) => setting.last && grade.key !== above[0]?.grade.key)) {
    for (const entry of above) entry.standing = "note";
  }
}

/** Notes in a series are laid out alike. */
function shapeOf(setting: Setting): string {
  return [
    setting.line.apart,
    setting.startsLine,
    LIST_MARKER.test(setting.line.text),
    setting.line.text.includes("**"),
  ].join();
}

/** A pattern such as `(PASS|FAIL)` also matches in "this would PASS if the id were right". */
function isOneWordInText({ start, end, written }: Grade, setting: Setting): boolean {
  return end - start === String(written).length && !setting.startsLine && /^[ ,]*\p{L}/u.test(setting.after);
}
