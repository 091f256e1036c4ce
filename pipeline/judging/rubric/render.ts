import { hash } from "node:crypto";
import { CACHE_MARKS, type CacheMark } from "../../models/cache-marks.js";
import type { ChatRequest } from "../../models/chat.js";
import { callsSignature } from "../../records/calls.js";
import { withBareIntegers, withMarkedIntegers } from "../../records/long-integers.js";
import type { Call, Message } from "../../records/plan.js";
import { Recent } from "../../records/recent.js";
import type { Tool } from "../../records/record.js";
import type { Condition } from "../../records/verdict.js";
import { HISTORY_TURNS, type JudgeView } from "../judge.js";
import { promptUnder, type Rubric, type RubricMetric, responseSchemaOf } from "./rubric.js";
import { type Filling, fillTemplate, type Placeholder, type Template } from "./template.js";

/** Not `[]`, which would say that no call is expected. */
const NO_GROUND_TRUTH = "(not provided)";
const NO_ANSWER = "(no final answer)";

/** Tools are most of a prompt, and every request about a record shares them. */
const toolTexts = new Recent<Tool[], string>(256);
/** Judges with equal rubrics are sent equal requests about a view. */
const requests = new Recent<JudgeView, Map<string, ChatRequest>>(32);

/** Makes the requests that ask for the given metrics. They are shared, and so frozen. */
export function renderer(
  rubric: Rubric,
  metrics: RubricMetric[],
): (view: JudgeView, condition: Condition) => ChatRequest {
  const format = rubric.responseSchema ? { responseSchema: responseSchemaOf(rubric, metrics) } : {};
  const rubricHash = hash("sha256", JSON.stringify([rubric, metrics]), "base64");

  function render(view: JudgeView, condition: Condition): ChatRequest {
    const filling: Filling = {
      has: (section) => (section === "messages" ? Boolean(view.messages?.length) : view[section] !== undefined),
      textOf: (placeholder) => textOf(placeholder, view, metrics[0]),
    };
    const system: Message[] = rubric.system ? [{ role: "system", content: fillTemplate(rubric.system, filling) }] : [];
    const prompt = promptUnder(rubric, condition);
    const messages: Message[] = [...system, { role: "user", content: fillTemplate(prompt, filling) }];
    const marks = cacheMarksOf(rubric.system ? [rubric.system, prompt] : [prompt], messages, filling);
    return Object.freeze({ messages, ...format, [CACHE_MARKS]: marks });
  }

  return (view, condition) => {
    const ofView = requests.get(view, () => new Map());
    const key = `${condition} ${rubricHash}`;
    const request = ofView.get(key) ?? render(view, condition);
    ofView.set(key, request);
    return request;
  };
}

function textOf(placeholder: Placeholder, view: JudgeView, metric: RubricMetric | undefined): string {
  // In quotes, an integer above 2^53 would look to the judge like an argument of the wrong type.
  const exact = (calls: Call[]): Call[] => withMarkedIntegers(calls, view.tools);
  switch (placeholder) {
    case "query":
      return view.query;
    case "tools":
      return toolTexts.get(view.tools, () => listText(view.tools));
    case "calls":
      return listText(exact(view.calls));
    case "messages":
    case "trace": {
      const spoken: Message[] = view.messages?.length ? view.messages : [{ role: "user", content: view.query }];
      const turns = placeholder === "trace" ? withEveryCall(spoken, view) : spoken;
      return listText(turns.map((turn) => (turn.calls ? { ...turn, calls: exact(turn.calls) } : turn)));
    }
    case "answer":
      return view.answer ?? NO_ANSWER;
    case "groundTruth":
      return view.groundTruth ? listText(exact(view.groundTruth)) : NO_GROUND_TRUTH;
    case "metric":
      return metric?.name ?? "";
    case "criteria":
      return metric?.criteria ?? "";
  }
}

/** A conversation in which each call and each result stands once, also those that only the plan's list of calls has. */
function withEveryCall(messages: Message[], { calls, [HISTORY_TURNS]: start = 0 }: JudgeView): Message[] {
  const untold = [...calls];
  const told = messages.map((turn, at) => {
    if (at < start || !turn.calls) return turn;
    const later = messages.slice(at + 1);
    const hasUnnamedResults = later[0]?.role === "tool" && later[0].callId === undefined;
    const own = turn.calls.map((call) => {
      // Ids may repeat from turn to turn, so they decide only where no call is the same.
      const signature = callsSignature([call]);
      const listed =
        untold.find((other) => callsSignature([other]) === signature) ?? untold.find(({ id }) => id === call.id);
      if (listed) untold.splice(untold.indexOf(listed), 1);
      return hasUnnamedResults || later.some(({ callId }) => callId === call.id) ? call : (listed ?? call);
    });
    return { ...turn, calls: own };
  });
  return untold.length > 0 ? [...told, { role: "assistant", content: "", calls: untold }] : told;
}

/** JSON with an entry per line: easy to read, and no tokens go on indentation. */
function listText(entries: object[]): string {
  return entries.length === 0
    ? "[]"
    : `[\n${entries.map((entry) => withBareIntegers(JSON.stringify(entry))).join(",\n")}\n]`;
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
      } else if (filling.has(part.section)) visit(part.parts);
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
