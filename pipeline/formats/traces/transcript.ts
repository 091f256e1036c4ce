import { idAt } from "../../records/calls.js";
import type { Call, Message, Plan } from "../../records/plan.js";
import { type Note, unpack } from "../exact-json.js";
import type { Gap, ToolTurn, TraceCall, Turn } from "./trace.js";
import { gapIn } from "./turns.js";

export const UNANSWERING_RESULT: Gap = "a tool result answers no call";

interface Waiting {
  given: TraceCall;
  call: Call;
}

/** The calls and the messages of a plan. Both get the same new ids, because a trace's ids may be missing or reused. */
export function transcriptOf(turns: Turn[], note: Note): Pick<Plan, "calls" | "messages" | "answer"> & { gap?: Gap } {
  const calls: Call[] = [];
  const messages: Message[] = [];
  const waiting: Waiting[] = [];
  let gap: Gap | undefined;
  for (const turn of turns) {
    gap ??= gapIn(turn);
    if (turn.role === "tool") {
      const call = takeAnswered(waiting, turn);
      if (call) messages.push(answer(call, turn, note));
      else gap ??= UNANSWERING_RESULT;
    } else if (turn.role === "assistant" && turn.calls.length > 0) {
      const number = (calls.at(-1)?.turn ?? -1) + 1;
      const made = turn.calls.map((given) => {
        const call = { id: idAt(calls.length), name: given.name, arguments: given.arguments, turn: number };
        calls.push(call);
        waiting.push({ given, call });
        return { id: call.id, name: call.name, arguments: call.arguments };
      });
      messages.push({ role: turn.role, content: turn.text, calls: made });
    } else if (turn.text !== "" || !gapIn(turn)) messages.push({ role: turn.role, content: turn.text });
  }
  const last = messages.findLast(({ role }) => role === "assistant");
  // A list that grew by `push` keeps spare room, and its copy has none.
  return {
    calls: calls.slice(),
    messages: messages.slice(),
    gap,
    ...(last && !last.calls && { answer: last.content }),
  };
}

/** Whether a result could be this call's. Where both have an id it decides, and otherwise the name does. */
export function mayAnswer(result: Pick<ToolTurn, "id" | "name">, call: TraceCall): boolean {
  if (result.id !== undefined && call.id !== undefined) return result.id === call.id;
  return result.name === undefined || result.name === call.name;
}

/** Of the calls that fit, the first of the latest turn: an older one may never have been answered. */
function takeAnswered(waiting: Waiting[], result: ToolTurn): Call | undefined {
  let found = waiting.findLastIndex(({ given }) => mayAnswer(result, given));
  if (found < 0) return undefined;
  const turn = waiting[found]?.call.turn;
  for (let at = found - 1; at >= 0 && waiting[at]?.call.turn === turn; at--) {
    if (mayAnswer(result, (waiting[at] as Waiting).given)) found = at;
  }
  return waiting.splice(found, 1)[0]?.call;
}

function answer(call: Call, { output, failed }: ToolTurn, note: Note): Message {
  const content = typeof output === "string" ? output : JSON.stringify(output);
  if (failed) call.error = content;
  else call.output = unpack(output, note);
  return { role: "tool", content, callId: call.id };
}
