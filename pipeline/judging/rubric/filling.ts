import { takeSame } from "../../records/calls.js";
import { InputError, messageOf } from "../../records/errors.js";
import type { Json, JsonObject } from "../../records/json.js";
import { withBareIntegers, withMarkedIntegers } from "../../records/long-integers.js";
import type { Call, Message } from "../../records/plan.js";
import { Recent } from "../../records/recent.js";
import type { Tool } from "../../records/record.js";
import { within } from "../../records/user-pattern.js";
import { HISTORY_TURNS, type JudgeView } from "../judge.js";
import { renderJinja } from "./jinja.js";
import { renderMustache } from "./mustache.js";
import type { RubricMetric } from "./rubric.js";
import {
  type Binding,
  type Filling,
  fillTemplate,
  type MessageTemplate,
  type Placeholder,
  type Script,
} from "./template.js";

/** What one request is about. */
export interface Subject {
  view: JudgeView;
  metric?: RubricMetric;
  /** The one call that is judged. */
  call?: Call;
  /** Whether `messages` is the whole trace, as it is for a prompt that has no other way to show the calls. */
  wholeTrace: boolean;
  /** The rubric's name or place, for an error. */
  place: string;
}

/** What a plain prompt says for a value that is not there. Not `[]`, which would say that no call is expected. */
const ABSENT: Partial<Record<Placeholder, string>> = {
  groundTruth: "(not provided)",
  answer: "(no final answer)",
  call: "(no call)",
};
const SCRIPT_SECONDS = 3;

/** Tools are most of a prompt, and every request about a record shares them. */
const toolTexts = new Recent<Tool[], string>(256);

export function fillingOf(subject: Subject): Filling {
  const { view, wholeTrace } = subject;
  // In quotes, an integer above 2^53 would look to the judge like an argument of the wrong type.
  const exact = (calls: Call[]): Call[] => withMarkedIntegers(calls, view.tools);
  return {
    has: (section) =>
      section === "messages" ? wholeTrace || Boolean(view.messages?.length) : view[section] !== undefined,
    textOf(placeholder): string {
      if (placeholder === "tools") return toolTexts.get(view.tools, () => listText(view.tools));
      const value = dataOf(placeholder, subject, exact) ?? ABSENT[placeholder] ?? "";
      return typeof value === "string" ? value : Array.isArray(value) ? listText(value) : jsonText(value);
    },
    run: (script) => runInTime(script, subject),
  };
}

export function filledMessages(templates: MessageTemplate[], filling: Filling): Message[] {
  return templates.map(({ role, trim, parts }) => {
    const content = fillTemplate(parts, filling);
    return { role, content: trim ? content.trim() : content };
  });
}

function dataOf(
  placeholder: Placeholder,
  { view, metric, call, wholeTrace }: Subject,
  shown: (calls: Call[]) => Call[],
): string | object | undefined {
  switch (placeholder) {
    case "query":
    case "tools":
    case "answer":
      return view[placeholder];
    case "calls":
      return shown(view.calls);
    case "call":
      return call && shown([call])[0];
    case "groundTruth":
      return view.groundTruth && shown(view.groundTruth);
    case "messages":
    case "trace":
    case "chat": {
      const spoken: Message[] = view.messages?.length ? view.messages : [{ role: "user", content: view.query }];
      const turns = placeholder === "messages" && !wholeTrace ? spoken : withEveryCall(spoken, view);
      if (placeholder === "chat") return chatOf(turns, view.tools);
      return turns.map((turn) => (turn.calls ? { ...turn, calls: shown(turn.calls) } : turn));
    }
    case "metric":
      return metric?.name;
    case "criteria":
      return metric?.criteria;
  }
}

function runInTime(whole: Script, subject: Subject): string {
  const integers = longIntegersIn(subject.view);
  const valueFor = (binding: Binding): Json => {
    if (typeof binding !== "string") return "value" in binding ? binding.value : run(binding);
    return JSON.parse(JSON.stringify(dataOf(binding, subject, (calls) => calls) ?? null));
  };
  const run = (script: Script): string => {
    const values = new Map(Object.entries(script.names).map(([name, binding]) => [name, valueFor(binding)]));
    return (script.language === "jinja" ? renderJinja : renderMustache)(script, values, integers);
  };
  try {
    const text = within(SCRIPT_SECONDS * 1000, () => run(whole));
    if (text === undefined) throw new Error(`it took more than ${SCRIPT_SECONDS} seconds`);
    return text;
  } catch (cause) {
    throw new InputError(`the template cannot be filled in (${messageOf(cause)})`, {
      place: subject.place,
      fix: "Check its filters, and the fields that it reads. A call may have no output, and a plan no call or answer.",
      cause,
    });
  }
}

/** The digits of the arguments that are held as text and are meant as integers. */
function longIntegersIn({ calls, groundTruth = [], messages = [], tools }: JudgeView): Set<string> {
  const all = [...calls, ...groundTruth, ...messages.flatMap((turn) => turn.calls ?? [])];
  const outsideTexts = jsonText(withMarkedIntegers(all, tools)).replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
  return new Set(outsideTexts.match(/-?\d{16,}/g));
}

/** The turns as OpenAI's chat messages. A result that only its call holds becomes a message after that call. */
function chatOf(turns: Message[], tools: Tool[]): JsonObject[] {
  const asking = (content: string, calls: Call[]): JsonObject => ({
    role: "assistant",
    content: content || null,
    tool_calls: withMarkedIntegers(calls, tools).map(({ id, name, arguments: values }) => ({
      id,
      type: "function",
      function: { name, arguments: jsonText(values) },
    })),
  });
  const resultOf = ({ id, output, error }: Call): JsonObject[] => {
    const result = error ?? output;
    if (result === undefined) return [];
    return [{ role: "tool", tool_call_id: id, content: typeof result === "string" ? result : JSON.stringify(result) }];
  };
  return turns.flatMap(({ role, content, calls, callId }, at): JsonObject[] => {
    if (!calls?.length) return [{ role, ...(callId !== undefined && { tool_call_id: callId }), content }];
    if (turns[at + 1]?.role !== "tool") {
      return calls.flatMap((call, index) => [asking(index === 0 ? content : "", [call]), ...resultOf(call)]);
    }
    const unanswered = calls.filter(({ id }) =>
      turns.slice(at + 1).every((turn) => turn.role !== "tool" || (turn.callId ?? id) !== id),
    );
    return [asking(content, calls), ...unanswered.flatMap(resultOf)];
  });
}

/** A conversation in which each call and each result stands once, also those that only the plan's list of calls has. */
function withEveryCall(messages: Message[], { calls, [HISTORY_TURNS]: start = 0 }: JudgeView): Message[] {
  const untold = [...calls];
  const told = messages.map((turn, at) => {
    if (at < start || !turn.calls) return turn;
    const later = messages.slice(at + 1);
    const hasUnnamedResults = later[0]?.role === "tool" && later[0].callId === undefined;
    const own = turn.calls.map((call) => {
      const listed = takeSame(call, untold);
      return hasUnnamedResults || later.some(({ callId }) => callId === call.id) ? call : (listed ?? call);
    });
    return { ...turn, calls: own };
  });
  return untold.length > 0 ? [...told, { role: "assistant", content: "", calls: untold }] : told;
}

/** JSON with an entry per line: easy to read, and no tokens go on indentation. */
function listText(entries: object[]): string {
  return entries.length === 0 ? "[]" : `[\n${entries.map(jsonText).join(",\n")}\n]`;
}

function jsonText(value: object): string {
  return withBareIntegers(JSON.stringify(value));
}
