import type { Call, Message } from "../../records/plan.js";
import { oncePerObject } from "../../records/recent.js";
import type { Condition } from "../../records/verdict.js";
import type { JudgeView } from "../judge.js";
import { filledMessages, fillingOf } from "./filling.js";
import { messagesUnder, type Rubric } from "./rubric.js";

// A template can loop, test and pick fields, so only a filled prompt tells what it shows. Each part of these plans holds
// a mark, which is then looked for.

const PARTS = ["request", "tools", "policy", "answer", "calls", "arguments", "results", "groundTruth"] as const;

/** `calls` is the name of every call, and `order` is all of them in one request. */
export type Shown = (typeof PARTS)[number] | "order";

/** In lower-case letters, which no escaping changes. */
const mark = (part: (typeof PARTS)[number], which = ""): string => `qz${part.toLowerCase()}${which}zq`;
const STEPS = ["a", "b", "c"];

const CALLS: Call[] = STEPS.map((step, at) => ({
  id: `s${at + 1}`,
  name: mark("calls", step),
  arguments: { text: mark("arguments", step) },
  output: { text: mark("results", step) },
}));

const BARE_PLAN: JudgeView = {
  query: mark("request"),
  tools: CALLS.map(({ name }) => ({
    // The name of a tool must not pass for that of a call.
    name: name.slice(1),
    description: mark("tools", "a"),
    parameters: {
      type: "object",
      properties: { text: { type: "string", description: mark("tools", "b") } },
      required: ["text"],
    },
  })),
  calls: CALLS,
};

const CONVERSATION: JudgeView = {
  ...BARE_PLAN,
  query: `User: ${mark("request")}\n\nUser: ${mark("request", "b")}`,
  answer: mark("answer"),
  messages: [
    { role: "system", content: mark("policy") },
    { role: "user", content: mark("request") },
    { role: "assistant", content: "Which one?" },
    { role: "user", content: mark("request", "b") },
    ...CALLS.flatMap(({ output, ...call }): Message[] => [
      { role: "assistant", content: "", calls: [call] },
      { role: "tool", content: JSON.stringify(output), callId: call.id },
    ]),
    { role: "assistant", content: mark("answer") },
  ],
};

/** What a prompt shows. The calls and the ground truth count only if a plan with no conversation has them shown too. */
export function shownBy(rubric: Rubric, condition: Condition, place: string = rubric.name): Set<Shown> {
  const wholeTrace = needsWholeTrace(rubric, condition, place);
  const [bare, spoken] = [BARE_PLAN, CONVERSATION].map((view) =>
    foundIn(view, { rubric, condition, wholeTrace, place }),
  );
  const isOfConversation = (part: Shown): boolean => ["request", "tools", "policy", "answer"].includes(part);
  return new Set(spoken?.filter((part) => isOfConversation(part) || bare?.includes(part)));
}

const wholeTraceNeeds = oncePerObject((_: Rubric) => new Map<Condition, boolean>());

/** Whether the calls reach the judge only if `messages` holds them all, which a plan's own conversation may not. */
export function needsWholeTrace(rubric: Rubric, condition: Condition, place: string = rubric.name): boolean {
  const known = wholeTraceNeeds(rubric);
  const needs =
    known.get(condition) ?? !foundIn(BARE_PLAN, { rubric, condition, wholeTrace: false, place }).includes("arguments");
  known.set(condition, needs);
  return needs;
}

interface Trial {
  rubric: Rubric;
  condition: Condition;
  wholeTrace: boolean;
  place: string;
}

function foundIn(plan: JudgeView, { rubric, condition, wholeTrace, place }: Trial): Shown[] {
  const groundTruth = [{ id: "s1", name: mark("groundTruth"), arguments: { text: "" } }];
  const view = condition === "without-gt" ? plan : { ...plan, groundTruth };
  const metric = { name: "overall", reference: "overall", criteria: "" } as const;
  const requests = (rubric.requests === "per-call" ? CALLS : [undefined]).map((call) =>
    filledMessages(messagesUnder(rubric, condition), fillingOf({ view, metric, call, wholeTrace, place }))
      .map(({ content }) => content.toLowerCase())
      .join("\n"),
  );
  const holds = (text: string, part: (typeof PARTS)[number]): boolean => {
    const several: Partial<Record<Shown, string[]>> = {
      calls: STEPS,
      arguments: STEPS,
      tools: ["a", "b"],
      request: view.messages ? ["", "b"] : [""],
    };
    return (several[part] ?? [""]).every((which) => text.includes(mark(part, which)));
  };
  const inAny = PARTS.filter((part) => part !== "results" && holds(requests.join("\n"), part));
  // A call is judged by the results before it, so they must be in its own request.
  const hasResults = STEPS.slice(0, -1).every((step) => requests.at(-1)?.includes(mark("results", step)));
  const hasOrder = requests.some((text) => holds(text, "calls"));
  return [...inAny, ...(hasResults ? ["results" as const] : []), ...(hasOrder ? ["order" as const] : [])];
}
