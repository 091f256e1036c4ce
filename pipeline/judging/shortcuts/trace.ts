import { isReadingVerb } from "../../records/changes-state.js";
import { isJsonObject, type Json, type JsonObject, scalarsIn, tryParseJson } from "../../records/json.js";
import type { Call, Message } from "../../records/plan.js";
import type { Tool } from "../../records/record.js";
import { wordsOf } from "../../records/text/words.js";
import type { JudgeView } from "../judge.js";

export interface TracedCall extends Call {
  /** `unknown` in a plan that was never run. */
  ending: "worked" | "failed" | "unknown";
  /** Whether its name has no verb of reading. */
  isChange: boolean;
  /** The ids in its arguments. */
  ids: string[];
}

/** A view, read once into what the checks look things up in. Its texts are in lower case. */
export interface Trace {
  tools: Tool[];
  calls: TracedCall[];
  /** The lines of the system messages. */
  policy: string[];
  /** The user's turns. */
  turns: string[];
  /** The sentences of the final answer. */
  answer: string[];
  /** Each id and number from anyone but the agent, with how many calls had been made when it first appeared. */
  supplied: Map<string, number>;
  /** The objects in the results, by the first id among their values. */
  entities: Map<string, JsonObject>;
}

/** Finds one kind of fault, and says it in one sentence. */
export type Check = (trace: Trace) => string | undefined;

const TOKEN = /(?<![\w-])(?:-?\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|-?\d+\.\d+|[a-z_-]*\d[\w-]*)/g;
const FAILURE = /^\W*(?:error|fail|exception|reject|denied|declined|timeout|pending)/i;

export function traceOf({ query, tools, calls, messages = [], answer = "" }: JudgeView): Trace {
  const supplied = new Map<string, number>();
  const entities = new Map<string, JsonObject>();
  function supply(text: string, made: number): void {
    for (const token of tokensIn(text)) supplied.set(token, Math.min(made, supplied.get(token) ?? made));
  }
  function collect(value: Json | undefined): void {
    if (typeof value !== "object" || value === null) return;
    const parts = Object.values(value);
    const id =
      isJsonObject(value) && parts.flatMap((part) => (typeof part === "string" ? part.toLowerCase() : [])).find(isId);
    if (id) entities.set(id, Object.assign(entities.get(id) ?? Object.create(null), value));
    parts.forEach(collect);
  }

  const traced = calls.map((call, at): TracedCall => {
    const output = typeof call.output === "string" ? (tryParseJson(call.output) ?? call.output) : call.output;
    supply(`${JSON.stringify(output ?? "").replace(/\\./g, " ")} ${call.error ?? ""}`, at + 1);
    collect(output);
    const ending =
      call.error !== undefined || isFailure(output) ? "failed" : output === undefined ? "unknown" : "worked";
    const ids = scalarsIn(call.arguments)
      .map((value) => String(value).toLowerCase())
      .filter(isId);
    return { ...call, output, ending, isChange: !wordsOf(call.name).some(isReadingVerb), ids };
  });

  // The messages may open with a history, whose calls are not the plan's.
  let made = Math.min(0, calls.length - messages.flatMap((message) => message.calls ?? []).length);
  for (const { role, content, calls: own = [] } of messages) {
    made += own.length;
    if (role !== "assistant" && (role !== "tool" || calls[made - 1]?.output === undefined)) supply(content, made);
  }
  const textsOf = (role: Message["role"]): string[] =>
    messages.flatMap((one) => (one.role === role ? one.content : []));
  const turns = textsOf("user");
  if (turns.length < 2) supply(query, 0);
  return {
    tools,
    calls: traced,
    policy: textsOf("system").flatMap((text) =>
      lowered(text)
        .replace(/^\d+[.)] /gm, "")
        .split("\n"),
    ),
    turns: (turns.length > 0 ? turns : [query]).map(lowered),
    answer: sentencesOf(lowered(answer)),
    supplied,
    entities,
  };
}

/** The ids, dates and numbers in a text. `$1,200.50` gives `1200.5`. */
export function tokensIn(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).map((token) =>
    /^-?[\d,.]+$/.test(token) ? String(Math.abs(Number(token.replaceAll(",", "")))) : token,
  );
}

/** Whether text in lower case is one code of letters and digits, such as `ord-1042`. */
export function isId(text: string): boolean {
  return /^[a-z][\w-]{3,60}$/.test(text) && /\d\d/.test(text);
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?]) |\n/).filter(Boolean);
}

function lowered(text: string): string {
  return text.toLowerCase().replaceAll("’", "'");
}

function isFailure(output: Json | undefined): boolean {
  if (!isJsonObject(output)) return typeof output === "string" && FAILURE.test(output);
  return Boolean(output.error) || output.ok === false || output.success === false || isFailure(output.status);
}
