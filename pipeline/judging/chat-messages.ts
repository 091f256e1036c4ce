import { takeSame, withoutResult } from "../records/calls.js";
import { withBareIntegers, withMarkedIntegers } from "../records/long-integers.js";
import type { Call, Message } from "../records/plan.js";
import type { Tool } from "../records/record.js";
import { HISTORY_TURNS, type JudgeView } from "./judge.js";

/** A turn in the form of OpenAI's chat messages. `calls` and `callId` say the same in ours. */
export interface ChatMessage extends Message {
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

/** A call in a turn. No two have the same `id`, though a trace may use its own ids again. */
interface Made {
  call: Call;
  id: string;
  /** The same call in the plan's list, which may hold its result. */
  listed?: Call;
  isAnswered?: boolean;
}

/** The whole trace as OpenAI chat messages: the request, each call and each result once, and the answer. */
export function chatMessagesOf(view: JudgeView): ChatMessage[] {
  const untold = [...view.calls];
  const made: Made[][] = [];
  let others = 0;
  const spoken = (view.messages ?? []).map((turn, at): ChatMessage => {
    const own = (turn.calls ?? []).map((call): Made => {
      const listed = at < (view[HISTORY_TURNS] ?? 0) ? undefined : takeSame(call, untold);
      return { call, listed, id: listed?.id ?? `earlier${++others}` };
    });
    made.push(own);
    return turn.role === "tool" ? { ...turn, tool_call_id: answerOne(made, turn) } : withCalls(turn, own, view.tools);
  });
  const messages = spoken.flatMap((turn, at) => [turn, ...(made[at] ?? []).flatMap(missingResult)]);

  // A turn for each, since the calls of one turn are taken to be parallel.
  const added = untold.flatMap((listed) => {
    const own = { call: withoutResult(listed), listed, id: listed.id };
    return [withCalls({ role: "assistant", content: "", calls: [own.call] }, [own], view.tools), ...missingResult(own)];
  });
  const last = messages.at(-1);
  messages.splice(last?.role === "assistant" && !last.tool_calls ? -1 : messages.length, 0, ...added);
  if (messages.some(({ role }) => role === "user")) return messages;
  const start = messages.findIndex(({ role }) => role !== "system");
  return messages.toSpliced(start < 0 ? messages.length : start, 0, { role: "user", content: view.query });
}

/** Marks the call that a result answers, and gives its id. A result that names none answers the next of the last turn. */
function answerOne(made: Made[][], { callId }: Message): string {
  const isOpen = ({ call, isAnswered }: Made): boolean => !isAnswered && (callId === undefined || call.id === callId);
  const answered = made.findLast((turn) => turn.some(isOpen))?.find(isOpen);
  if (answered) answered.isAnswered = true;
  return answered?.id ?? callId ?? "unknown";
}

function withCalls(turn: Message, made: Made[], tools: Tool[]): ChatMessage {
  const calls = made.map(({ call, id }) => ({ ...call, id }));
  const tool_calls = withMarkedIntegers(calls, tools).map(({ id, name, arguments: args }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: withBareIntegers(JSON.stringify(args)) },
  }));
  return made.length > 0 ? { ...turn, tool_calls } : turn;
}

/** The result of a call that no turn answers, if it is known. */
function missingResult({ call, id, listed = call, isAnswered }: Made): ChatMessage[] {
  const result = listed.error ?? listed.output;
  if (isAnswered || result === undefined) return [];
  const content = typeof result === "string" ? result : JSON.stringify(result);
  return [{ role: "tool", content, callId: call.id, tool_call_id: id }];
}
