import type { Rubric } from "../rubric/rubric.js";
import type { AskedForm } from "./asked-form.js";
import { type Grade, readGrade } from "./grade.js";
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
  setting?: Setting;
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
export function ownGrades(found: Grade[], layout: ReplyLayout | undefined, asked: AskedForm, rubric: Rubric): Grade[] {
  const weighed = found.map((grade): Weighed => {
    const setting = layout?.settingOf(grade);
    return { grade, setting, standing: setting ? standingOf(grade, setting, asked) : grade.unsure ? "loose" : "firm" };
  });
  promoteEnding(weighed, asked);
  const usable = weighed.filter(({ standing }) => standing === "firm" || standing === "loose");
  const rank = usable.reduce((best, { grade }) => Math.min(best, grade.rank ?? 0), Infinity);
  const ranked = usable.filter(({ grade }) => (grade.rank ?? 0) === rank);
  const firm = ranked.filter(({ standing }) => standing === "firm");
  const own = firm.length > 0 ? firm : ranked;
  // Within running text, nothing but a verb tells a grade from one of the same name that is only repeated.
  const isInText = own.every(({ setting }) => setting && !setting.startsLine);
  const keys = new Set(own.map(({ grade }) => grade.key));
  const rivals = weighed.filter(({ grade, setting, standing }) => {
    const couldBeMeant = !setting?.quoted && (!setting?.inJson || asked.syntax !== "text");
    return (
      standing === "hearsay" &&
      couldBeMeant &&
      keys.has(grade.key) &&
      readGrade(grade.written, rubric) !== "unparseable"
    );
  });
  return [...(isInText ? rivals : []), ...own].map(({ grade }) => grade);
}

function standingOf(grade: Grade, setting: Setting, asked: AskedForm): Standing {
  const { line, first, last, before, quoted } = setting;
  const isWhereAsked =
    grade.form === "bare" && !grade.unsure && !quoted && last && asked.place === "last" && setting.startsLine;
  if (JUST_REPORTED.test(before.slice(-70)) && !(isWhereAsked && line.apart)) return "hearsay";
  const isJson = grade.form === "json" || setting.inJson;
  if (isJson ? isQuotedJson(grade, setting, asked) : isQuotedText(setting)) return "hearsay";
  if (line.under?.kind === "step" && !(first && setting.startsLine && grade.form === "bare"))
    return grade.named ? "loose" : "note";
  if (grade.form === "json") return grade.unsure || asked.syntax === "text" || isItem(setting) ? "loose" : "firm";
  const isInPassing = asked.place === "last" && !last && !setting.startsLine;
  if (grade.unsure || quoted || isInPassing || (line.under && !(first && grade.form === "bare"))) return "loose";
  const isAmidText =
    grade.form === "pattern" ? isOneWordInText(grade, setting) : grade.form === "bare" && !first && !last;
  return isAmidText ? "loose" : "firm";
}

function isQuotedJson({ unsure, reason }: Grade, setting: Setting, { syntax }: AskedForm): boolean {
  const { first, last, before, after, quoted } = setting;
  const endsLine = !/\p{L}/u.test(after);
  if (first && setting.startsLine && endsLine) return false;
  const endsReply = last && endsLine;
  if (unsure && !reason && !(endsReply && setting.startsLine)) return true;
  if (endsReply) return false;
  if (syntax === "text" || (quoted === "inside" && !endsLine)) return true;
  return speakerOf(before) === "other";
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
 * notes, or the answer to a numbered question.
 */
function promoteEnding(weighed: Weighed[], asked: AskedForm): void {
  const endings = weighed.filter(
    ({ setting, standing }) => setting?.last && setting.line.under && standing !== "hearsay",
  );
  const isNoted = (entry: Weighed): boolean => entry.setting?.line.under !== undefined && entry.standing !== "hearsay";
  for (const ending of endings.slice(-1)) {
    const { grade, setting } = ending;
    const topic = setting?.line.under;
    if (!setting || !topic || (topic.text === setting.line.text && topic.kind === "step" && !topic.text.includes("?")))
      continue;
    const earlier = weighed.filter((other) => isNoted(other) && !other.setting?.last && other.grade.key === grade.key);
    const isSecondInTopic = earlier.some((other) => other.setting?.line.under === topic);
    const isInSeries =
      !isSecondInTopic && earlier.some((other) => other.setting && shapeOf(other.setting) === shapeOf(setting));
    const answersQuestion =
      topic.text.includes("?") &&
      LIST_MARKER.test(topic.text) &&
      !setting.line.apart &&
      /\b(?:yes|no)\b/i.test(String(grade.written));
    if (isInSeries || answersQuestion || (grade.unsure && topic.kind === "step")) continue;
    const isElsewhere = asked.place === "first" || (grade.form === "json" && asked.syntax === "text");
    ending.standing = grade.unsure || isElsewhere ? "loose" : "firm";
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

function isItem({ line }: Setting): boolean {
  return LIST_MARKER.test(line.text);
}

/** A pattern such as `(PASS|FAIL)` also matches in "this would PASS if the id were right". */
function isOneWordInText({ start, end, written }: Grade, setting: Setting): boolean {
  return end - start === String(written).length && !setting.startsLine && /^[ ,]*\p{L}/u.test(setting.after);
}
