import { hash } from "node:crypto";
import { CACHE_MARKS, type CacheMark } from "../../models/cache-marks.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Message } from "../../records/plan.js";
import { Recent } from "../../records/recent.js";
import type { Condition } from "../../records/verdict.js";
import type { JudgeView } from "../judge.js";
import { filledMessages, fillingOf } from "./filling.js";
import { messagesUnder, type Rubric, type RubricMetric, replyFormatOf } from "./rubric.js";
import { needsWholeTrace } from "./shown.js";
import type { Filling, Placeholder, Template } from "./template.js";

/** Judges with equal rubrics are sent equal requests about a view. */
const requests = new Recent<JudgeView, Map<string, ChatRequest>>(32);

/**
 * Makes the requests that ask for the given metrics. They are shared, and so frozen. `at` is the place of the call that
 * a `per-call` request is about.
 */
export function renderer(
  rubric: Rubric,
  metrics: RubricMetric[],
): (view: JudgeView, condition: Condition, at?: number) => ChatRequest {
  const format = replyFormatOf(rubric, metrics);
  const rubricHash = hash("sha256", JSON.stringify([rubric, metrics]), "base64");

  function render(view: JudgeView, condition: Condition, at: number): ChatRequest {
    const wholeTrace = needsWholeTrace(rubric, condition);
    const filling = fillingOf({ view, metric: metrics[0], call: view.calls[at], wholeTrace, place: rubric.name });
    const templates = messagesUnder(rubric, condition);
    const messages = filledMessages(templates, filling);
    const marks = cacheMarksOf(
      templates.map(({ parts }) => parts),
      messages,
      filling,
    );
    return Object.freeze({ messages, ...format, [CACHE_MARKS]: marks });
  }

  return (view, condition, at = 0) => {
    const ofView = requests.get(view, () => new Map());
    const key = `${condition} ${at} ${rubricHash}`;
    const request = ofView.get(key) ?? render(view, condition, at);
    ofView.set(key, request);
    return request;
  };
}

/** No provider caches fewer than 512 tokens, which prose and JSON do not reach in fewer characters than this. */
const SHORTEST_CACHED = 1500;

/** The same in every request that one renderer makes. */
const CONSTANT = new Set<Placeholder>(["metric", "criteria"]);

interface Filled {
  placeholder: Placeholder;
  message: number;
  /** Where its text starts in the message. */
  start: number;
}

/** Where the instructions end, and where the tools end if nothing about the plan or the query comes before them. */
function cacheMarksOf(templates: Template[], messages: Message[], filling: Filling): CacheMark[] {
  const varying = templates.flatMap((template, message) => varyingIn(template, message, filling));
  const [first] = varying;
  const ownPart = varying.find(({ placeholder }) => placeholder !== "tools");
  if (!first || !ownPart) return [];
  const [instructions, tools] = [markBefore(first, messages), markBefore(ownPart, messages)];
  const marks: CacheMark[] = instructions ? [{ after: "instructions", ...instructions }] : [];
  const isFurther = tools && (tools.message !== instructions?.message || tools.length > instructions.length);
  return isFurther ? [...marks, { after: "tools", ...tools }] : marks;
}

function varyingIn(template: Template, message: number, filling: Filling): Filled[] {
  const found: Filled[] = [];
  let start = 0;
  const visit = (parts: Template): void => {
    for (const part of parts) {
      if (typeof part === "string") start += part.length;
      else if ("fill" in part) {
        if (!CONSTANT.has(part.fill)) found.push({ placeholder: part.fill, message, start });
        // Nothing past the first part of a request's own is shared, so its length is not needed.
        if (part.fill === "tools" || CONSTANT.has(part.fill)) start += filling.textOf(part.fill).length;
      } else if ("language" in part) found.push({ placeholder: "trace", message, start });
      else if ("section" in part && filling.has(part.section)) visit(part.parts);
    }
  };
  visit(template);
  return found;
}

/** The last end of a line or message before the placeholder. Providers refuse a part that is only white space. */
function markBefore({ message, start }: Filled, messages: Message[]): Omit<CacheMark, "after"> | undefined {
  const content = messages[message]?.content ?? "";
  const lineStart = content.slice(0, start).lastIndexOf("\n") + 1;
  const length = content.slice(0, lineStart).trim() && content.slice(lineStart).trim() ? lineStart : 0;
  const earlier = messages.slice(0, message).map((other) => other.content.length);
  if (earlier.reduce((sum, size) => sum + size, length) < SHORTEST_CACHED) return undefined;
  return length > 0 ? { message, length } : { message: message - 1, length: earlier.at(-1) ?? 0 };
}
