import type { Span } from "../../formats/json-spans.js";
import { GRADE_WORD } from "./grade.js";

/** A line that holds something, and what it is about. */
export interface Line extends Span {
  text: string;
  /** `step` is one numbered step or question. `part` is a list item, or what stands under some other heading. */
  under?: Topic;
  /** Whether an empty line comes before it. */
  apart: boolean;
}

interface Topic {
  kind: "step" | "part";
  /** The line that opened it. */
  text: string;
  /** A heading lasts past an empty line. */
  heading: boolean;
}

/** Where some words stand in a reply. */
export interface Position {
  line: Line;
  first: boolean;
  /** Whether no line follows, or only a labelled reason or confidence, or the grade's closing tag. */
  last: boolean;
  /** Whether only marks come before them on their line. */
  startsLine: boolean;
  /** The text before them, and the rest of their line. Both are cut short. */
  before: string;
  after: string;
  /** `inside` quotation marks, code or a block quote; or in a `block` of those that ends the reply. */
  quoted?: "inside" | "block";
  /** Whether they are in a JSON object, whose position this then is. */
  inJson: boolean;
}

export const LIST_MARKER: RegExp = /^[\s*#_]{0,12}(?:[-*•+]|\(?(?:\d{1,3}|[a-z])[.)])[*_]{0,2}\s/;
const STEP =
  /^[^\p{L}]{0,12}(?:(?:for|in|on) )?(?:(?:tool[ _])?call|step|turn|action|check|criterion|question|q|item|requirement)\s?#?\d|^[^\p{L}]{0,12}(?:the )?(?:first|second|third|fourth|next|last) (?:tool )?(?:call|step)\W{0,2}(?:[:(]|$)/iu;
const QUESTION = /\?[\s*_)]{0,4}(?:$|\p{L}{1,10}[.:]|\p{L}{1,3}$)/u;
const HEADING = /^\s{0,9}(?:#{1,6} .{1,80}|\*\*[^*]{1,80}\*\*:?|[^:.]{1,60}:[*_]{0,2}|[\w`() -]{1,30})\s{0,9}$/;
const ONLY_A_GRADE = new RegExp(String.raw`^\W*(?:${GRADE_WORD}|\d+|.*:\W*(?:${GRADE_WORD}|\d+))\W*$`, "i");
const SUMMING_UP =
  /^[^\p{L}]{0,12}(?:step \d+\W{1,4})?(?:(?:my|the|in) )?(?:(?:final|overall|total|revised)\b(?! (?:tool )?(?:call|step))|(?:verdict|conclusion|summary|decision|judge?ment|grade|score|rating|label|evaluation|assessment|analysis|review|explanation|reasoning|feedback)\W{0,4}$)/iu;
/** What may follow a conclusion. */
const AFTERWORD =
  /^\W{0,4}(?:reason|reasoning|explanation|justification|rationale|confidence)\W{0,2}:[\s*]{0,4}[^\s*]|^\s{0,9}<\/(?:result|answer|verdict|score|rating|grade|label)>\s{0,9}$/i;
const FENCE = /^\s{0,9}(?:```|~~~)\w{0,20}\s{0,9}$/;
/** One quoted word, as in `Verdict: "PASS"`, is no quotation. An apostrophe or an inch mark opens none. */
const QUOTATIONS = [
  /(?<![\w"])"(?![\w.]{1,20}")(?=[^\s,:}])[^"]{1,1000}"(?!\w)/,
  /“(?![\w.]{1,20}”)[^“”]{1,1000}”/,
  /(?<![\w'])'(?![\w.]{1,20}')(?=[^\s,:}])(?:[^'\n]|'(?=\w)){1,300}'(?!\w)/,
  /(?<!`)`(?![\w.]{1,20}`)(?=\S)[^`\n]{1,300}`(?!`)/,
  // The arguments of a call.
  /(?<=\w)\((?=[^()\n]{0,300}[=:])[^()\n]{1,300}\)/,
  /<(reasoning|scratchpad|thoughts?|reflection|tool_\w{1,10}|quote)>[\s\S]*?(?:<\/\1>|$)/,
];
const QUOTATION = new RegExp(QUOTATIONS.map(({ source }) => source).join("|"), "g");
const NEAR = 160;

/** The lines and quotations of a reply. `objects` are its JSON objects, whose own lines and quotes do not count. */
export class ReplyLayout {
  /** The reply, with each object turned into as many `…` as it has characters. */
  readonly prose: string;
  readonly lines: Line[] = [];
  private readonly lastLine: number;
  private readonly quotations: Span[];
  private readonly blocks: Span[] = [];

  constructor(
    answer: string,
    private readonly objects: Span[],
  ) {
    const pieces = objects.map(
      ({ start, end }, at) => answer.slice(objects[at - 1]?.end ?? 0, start) + "…".repeat(end - start),
    );
    this.prose = pieces.join("") + answer.slice(objects.at(-1)?.end ?? 0);
    this.quotations = Array.from(this.prose.matchAll(QUOTATION), ({ 0: text, index }) => ({
      start: index,
      end: index + text.length,
    }));
    this.readLines();
    this.lastLine = this.lines.findLast(({ text }) => !AFTERWORD.test(text))?.start ?? 0;
  }

  positionOf(span: Span): Position | undefined {
    const object = spanAt(this.objects, span.end - 1);
    const { start, end } = object ?? span;
    const line = spanAt(this.lines, end - 1);
    if (!line) return undefined;
    const enclosure = spanAt(this.blocks, start) ?? spanAt(this.quotations, start);
    const from = enclosure?.start ?? start;
    const atEdge =
      enclosure &&
      ((this.prose.startsWith("```") && from === 0) ||
        /^\W{0,9}$/.test(this.prose.slice(enclosure.end, enclosure.end + 10)));
    const before = this.prose.slice(Math.max(0, from - NEAR), from);
    return {
      line,
      startsLine: !/[\p{L}\p{N}]/u.test(before.slice(before.lastIndexOf("\n") + 1)),
      first: start < (this.lines[0]?.end ?? 0),
      last: line.start >= this.lastLine,
      before,
      after: this.prose.slice(end, Math.min(line.end, end + NEAR)),
      quoted: enclosure && (atEdge && !/[<(]/.test(this.prose.charAt(from)) ? "block" : "inside"),
      inJson: object !== undefined,
    };
  }

  private readLines(): void {
    let fence: Span | undefined;
    let topic: Topic | undefined;
    let apart = false;
    let end = -1;
    for (const text of this.prose.split("\n")) {
      const start = end + 1;
      end = start + text.length;
      if (FENCE.test(text)) {
        if (fence) fence.end = end;
        else this.blocks.push({ start, end: this.prose.length });
        fence = fence ? undefined : this.blocks.at(-1);
      } else if (!/[\p{L}\p{N}…]/u.test(text)) {
        apart = true;
        // A heading with no mark of its own covers one paragraph.
        const lasts = topic?.heading && (/^\s*[#*]/.test(topic.text) || this.lines.at(-1)?.text === topic.text);
        if (!lasts || text.includes("---")) topic = undefined;
      } else {
        if (!fence && /^\s{0,9}>/.test(text)) this.addBlockQuote({ start, end });
        const next = topicAfter(text, topic);
        // A heading is not under itself, or every short line would be a note.
        this.lines.push({
          start,
          end,
          text,
          apart,
          under: next?.kind === "part" && next.heading && next !== topic ? topic : next,
        });
        topic = next;
        apart = false;
      }
    }
  }

  private addBlockQuote(line: Span): void {
    const above = this.blocks.at(-1);
    if (above?.end === line.start - 1 && this.prose.slice(above.start, above.end).trimStart().startsWith(">"))
      above.end = line.end;
    else this.blocks.push(line);
  }
}

function topicAfter(text: string, topic: Topic | undefined): Topic | undefined {
  if (SUMMING_UP.test(text)) return undefined;
  const heading = HEADING.test(text) && !ONLY_A_GRADE.test(text);
  if (STEP.test(text)) return { kind: "step", text, heading };
  if (QUESTION.test(text)) return { kind: "step", text, heading: false };
  if (topic?.kind === "step" && !text.startsWith("#")) return topic;
  if (LIST_MARKER.test(text)) return { kind: "part", text, heading: false };
  return heading ? { kind: "part", text, heading } : topic;
}

/** The one of some ordered spans that holds a position. */
function spanAt<Found extends Span>(spans: Found[], position: number): Found | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= position) low = middle + 1;
    else high = middle;
  }
  const span = spans[low];
  return span && span.start <= position ? span : undefined;
}
