import { renumberCalls } from "../records/calls.js";
import type { Call, Message } from "../records/plan.js";

/** A plan with its conversation. The two hold the same calls, in the same order. */
export interface Transcript {
  calls: Call[];
  messages: Message[];
}

/** A message, and how many of the plan's calls it makes. Results are not turns: they follow from the calls. */
interface Turn {
  message: Message;
  size: number;
}

export function holdsItsCalls({ calls, messages }: Transcript): boolean {
  const made = messages.flatMap((message) => message.calls ?? []);
  return made.length === calls.length && made.every(({ name }, at) => name === calls[at]?.name);
}

/**
 * The conversation with other calls in it, as many to each turn as before. Every result is written anew from its call,
 * edited or not, so that no difference of layout marks the edit.
 */
export function withCalls(messages: Message[], calls: Call[]): Message[] {
  return messagesOf(turnsOf(messages), calls);
}

/**
 * The conversation after an edit that keeps the calls' ids: `shown` is the edit as a judge will see it. Undefined where
 * a call would leave the words that go with it, or cross a message.
 */
export function messagesAfterEdit(before: Transcript, edit: Call[], shown: Call[]): Message[] | undefined {
  const turns = turnsOf(before.messages);
  const turnOf = turns.flatMap((turn) => Array.from({ length: turn.size }, () => turn));
  const at = before.calls.findIndex((call, index) => call.id !== edit[index]?.id);
  if (edit.length < before.calls.length) {
    const turn = turnOf[at] as Turn;
    if (turn.size > 1 && turn.message.content !== "") return undefined;
    if (--turn.size === 0) turns.splice(turns.indexOf(turn), 1);
  } else if (edit.length > before.calls.length) {
    const turn = turnOf[(at < 0 ? before.calls.length : at) - 1];
    if (!turn) return undefined;
    // A bare turn would stand out where the agent speaks as it calls, and a shared one where it calls one at a time.
    if (turn.size > 1 || turn.message.content !== "") turn.size++;
    else turns.splice(turns.indexOf(turn), 0, { ...turn });
  } else if (at >= 0) {
    const last = before.calls.findLastIndex((call, index) => call.id !== edit[index]?.id);
    const crossed = turns.slice(turns.indexOf(turnOf[at] as Turn), turns.indexOf(turnOf[last] as Turn) + 1);
    if (crossed.length > 1 && !crossed.every(({ size, message }) => size === 1 && message.content === "")) {
      return undefined;
    }
  }
  return messagesOf(turns, shown);
}

/** The trace with one more call, in a silent turn that comes before the first turn from this message on. */
export function withTurnAt({ calls, messages }: Transcript, at: number, call: Call): Transcript {
  const position = messages.slice(0, at).reduce((sum, message) => sum + (message.calls?.length ?? 0), 0);
  const longer = renumberCalls(calls.toSpliced(position, 0, { ...call, id: "added" }));
  const turn: Message = { role: "assistant", content: "", calls: [call] };
  return { calls: longer, messages: withCalls(messages.toSpliced(at, 0, turn), longer) };
}

/** The position of the message that makes a call. */
export function messageOfCall(messages: Message[], { id }: Call): number {
  return messages.findIndex(({ calls }) => calls?.some((call) => call.id === id));
}

function turnsOf(messages: Message[]): Turn[] {
  return messages
    .filter(({ role }) => role !== "tool")
    .map((message) => ({ message, size: message.calls?.length ?? 0 }));
}

function messagesOf(turns: Turn[], calls: Call[]): Message[] {
  const left = [...calls];
  return turns.flatMap(({ message: { role, content }, size }) => {
    const own = left.splice(0, size);
    const made = own.map(({ id, name, arguments: args }) => ({ id, name, arguments: args }));
    return [{ role, content, ...(size > 0 && { calls: made }) }, ...own.flatMap(resultOf)];
  });
}

function resultOf({ id, output, error }: Call): Message[] {
  const result = error ?? output;
  if (result === undefined) return [];
  return [{ role: "tool", content: typeof result === "string" ? result : JSON.stringify(result), callId: id }];
}
