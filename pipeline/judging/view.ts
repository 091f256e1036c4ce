import { renumberCalls, stepsAsCalls, withoutResult } from "../records/calls.js";
import type { Call, Message, Plan } from "../records/plan.js";
import { queryAt, type Step, showTools, type TaskRecord } from "../records/record.js";
import type { Condition } from "../records/verdict.js";
import type { JudgeView } from "./judge.js";

export interface ViewOptions {
  condition: Condition;
  /** The record whose ground truth stands in under `corrupted-gt`. */
  partner?: TaskRecord;
}

/** Every judge of every plan for a record is shown the same one. */
const groundTruths = new WeakMap<Step[], Call[]>();

/** What a judge sees of a plan under a condition, or undefined if the condition needs a partner and there is none. */
export function viewOf(plan: Plan, record: TaskRecord, { condition, partner }: ViewOptions): JudgeView | undefined {
  const query = queryOf(plan, record);
  // Providers' call ids have telltale prefixes, so they would name the generator.
  const calls = renumberCalls(plan.calls).map(({ turn: _turn, ...call }) => call);
  const messages = conversationOf(plan, record, { query, calls });
  const view: JudgeView = { query, tools: showTools(record.tools), calls, ...(messages && { messages }) };
  switch (condition) {
    case "without-gt":
      return view;
    case "with-gt":
      return { ...view, groundTruth: groundTruthOf(record) };
    case "corrupted-gt":
      return partner && { ...view, groundTruth: groundTruthOf(partner) };
    case "echo-gt":
      return { ...view, groundTruth: calls.map(withoutResult) };
  }
}

/** Trials of one task may open in different words, and the query must match the conversation shown beside it. */
export function queryOf({ difficulty, messages = [] }: Plan, record: TaskRecord): string {
  const query = queryAt(record, difficulty) ?? "";
  const opening = messages.find(({ role }) => role !== "system");
  return opening?.role === "user" && !messages.some(({ content }) => content === query) ? opening.content : query;
}

export function groundTruthOf({ expected }: TaskRecord): Call[] {
  const calls = groundTruths.get(expected) ?? stepsAsCalls(expected).map(withoutResult);
  groundTruths.set(expected, calls);
  return calls;
}

/** No mark is left in their place, since a mark too would tell that the agent had a skill. */
function without(passages: string[] | undefined, text: string): string {
  const longestFirst = passages?.filter((passage) => text.includes(passage)).sort((a, b) => b.length - a.length) ?? [];
  if (longestFirst.length === 0) return text;
  return longestFirst
    .reduce((rest, passage) => rest.replaceAll(`${passage} `, "").replaceAll(passage, ""), text)
    .trim();
}

function conversationOf(
  plan: Plan,
  record: TaskRecord,
  shown: Pick<JudgeView, "query" | "calls">,
): Message[] | undefined {
  if (!plan.messages && !record.history?.length) return undefined;
  const newIds = new Map(plan.calls.map((call, index) => [call.id, shown.calls[index]?.id]));
  const own = plan.messages?.map(({ role, content, calls, callId }) => ({
    role,
    content: role === "assistant" ? without(plan.skill?.withheld, content) : content,
    ...(calls && { calls: calls.map((call) => withoutResult({ ...call, id: newIds.get(call.id) ?? call.id })) }),
    ...(callId && { callId: newIds.get(callId) ?? callId }),
  }));
  return [...(record.history ?? []), ...(own ?? [{ role: "user", content: shown.query }])];
}
