import { viewOf } from "../../judging/view.js";
import type { Json } from "../../records/json.js";
import type { Call, Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { type CaseConversation, trim } from "./case-set.js";

/** The turns of one case share this many characters, within the limits for each. */
const TURNS = { shared: 60_000, shortest: 300, longest: 8000 };

/** A plan's conversation as its judges saw it, with long texts trimmed. Undefined for a plan that is only calls. */
export function caseConversation(plan: Plan, record: TaskRecord): CaseConversation | undefined {
  if (!plan.messages && !record.history?.length) return undefined;
  const { messages = [], calls = [] } = viewOf(plan, record, { condition: "without-gt" }) ?? {};
  const historyTurns = record.history?.length ?? 0;
  const longest = longestThatFits(messages.map(({ content }) => content.length));
  const trimmed = (value: Json): Json => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length > longest ? trim(text, longest) : value;
  };
  const answered = new Set(messages.slice(historyTurns).map(({ callId }) => callId));
  const shown = ({ output, error, ...call }: Call): Call => ({
    ...call,
    arguments: Object.fromEntries(Object.entries(call.arguments).map(([key, value]) => [key, trimmed(value)])),
    ...(output !== undefined && !answered.has(call.id) && { output: trimmed(output) }),
    ...(error !== undefined && { error: trim(error, longest) }),
  });
  return {
    messages: messages.map((turn) => ({
      ...turn,
      content: trim(turn.content, longest),
      calls: turn.calls?.map(shown),
    })),
    calls: calls.map(shown),
    historyTurns,
  };
}

/** Short turns leave their room to the long ones. */
function longestThatFits(lengths: number[]): number {
  const sizeAt = (longest: number): number => lengths.reduce((sum, length) => sum + Math.min(length, longest), 0);
  let longest = TURNS.longest;
  while (longest > TURNS.shortest && sizeAt(longest) > TURNS.shared) longest = Math.floor(longest * 0.8);
  return longest;
}
