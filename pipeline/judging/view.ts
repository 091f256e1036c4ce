import { renumberCalls, stepsAsCalls, withoutResult } from "../records/calls.js";
import { type Call, holdsAnswer, type Message, type Plan } from "../records/plan.js";
import { oncePerObject } from "../records/recent.js";
import { queryAt, type Step, showTools, type TaskRecord } from "../records/record.js";
import type { Condition } from "../records/verdict.js";
import { HISTORY_TURNS, type JudgeView } from "./judge.js";

export interface ViewOptions {
  condition: Condition;
  /** The record whose ground truth stands in under `corrupted-gt`. */
  partner?: TaskRecord;
}

/** Each record's ground truth as calls, made once for all its judges and plans. */
const callsOfSteps = oncePerObject((steps: Step[]): Call[] => stepsAsCalls(steps).map(withoutResult));

/** What a judge sees of a plan under a condition, or undefined if the condition needs a partner and there is none. */
export function viewOf(plan: Plan, record: TaskRecord, { condition, partner }: ViewOptions): JudgeView | undefined {
  // Providers' call ids have telltale prefixes, so they would name the generator.
  const calls = renumberCalls(plan.calls).map(({ turn: _turn, ...call }) => call);
  const messages = conversationOf(plan, record, calls);
  const answer = answerOf(plan);
  const view: JudgeView = {
    query: userRequestOf(plan, record, messages),
    tools: showTools(record.tools),
    calls,
    ...(messages && { messages }),
    ...(record.history?.some((turn) => turn.calls) && { [HISTORY_TURNS]: record.history.length }),
    ...(answer !== undefined && { answer }),
  };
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

/** All that the user asked for, as a judge is shown it. */
export function queryOf(plan: Plan, record: TaskRecord): string {
  return userRequestOf(plan, record, conversationOf(plan, record, plan.calls));
}

/**
 * The query or, if the user spoke more than once, all their turns. "Yes, the second one" means nothing alone, so each
 * turn comes after what the agent had said to them.
 */
function userRequestOf(plan: Plan, record: TaskRecord, shown: Message[] = []): string {
  const opening: Message = { role: "user", content: firstQueryOf(plan, record) };
  const isShown = shown.some(({ content }) => content === opening.content);
  const messages = isShown ? shown : shown.toSpliced(record.history?.length ?? 0, 0, opening);
  const spoken = messages.filter(({ role, content }) => (role === "user" || role === "assistant") && content.trim());
  if (spoken.filter(({ role }) => role === "user").length < 2) return opening.content;
  return spoken
    .filter(({ role }, at) => role === "user" || spoken[at + 1]?.role === "user")
    .map(({ role, content }) => `${role === "user" ? "User" : "Agent"}: ${content}`)
    .join("\n\n");
}

/** A plan that states no answer still has one if its conversation ends in the agent's words. */
function answerOf({ answer, messages, skill }: Plan): string | undefined {
  const last = messages?.findLast(({ role }) => role === "assistant");
  const said = answer ?? (last?.calls?.length ? undefined : last?.content);
  return said?.trim() ? without(skill?.withheld, said) : undefined;
}

/** Trials of one task may open in different words, and the query must match the conversation shown beside it. */
export function firstQueryOf({ difficulty, messages = [] }: Plan, record: TaskRecord): string {
  const query = queryAt(record, difficulty) ?? "";
  const opening = messages.find(({ role }) => role !== "system");
  return opening?.role === "user" && !messages.some(({ content }) => content === query) ? opening.content : query;
}

export function groundTruthOf({ expected }: TaskRecord): Call[] {
  return callsOfSteps(expected);
}

/** The text without these passages. No mark is left in their place, since it too would tell that the agent had a skill. */
export function without(passages: string[] | undefined, text: string): string {
  const longestFirst = passages?.filter((passage) => text.includes(passage)).sort((a, b) => b.length - a.length) ?? [];
  if (longestFirst.length === 0) return text;
  return longestFirst
    .reduce((rest, passage) => rest.replaceAll(`${passage} `, "").replaceAll(passage, ""), text)
    .trim();
}

/** The record's history, then the plan's turns, and last its answer if they do not hold it. */
function conversationOf(plan: Plan, record: TaskRecord, shownCalls: Call[]): Message[] | undefined {
  const answer = answerOf(plan);
  if (!plan.messages && !record.history?.length && answer === undefined) return undefined;
  const newIds = new Map(plan.calls.map((call, index) => [call.id, shownCalls[index]?.id]));
  const own: Message[] = plan.messages?.map(({ role, content, calls, callId }) => ({
    role,
    content: role === "assistant" ? without(plan.skill?.withheld, content) : content,
    ...(calls && { calls: calls.map((call) => withoutResult({ ...call, id: newIds.get(call.id) ?? call.id })) }),
    ...(callId && { callId: newIds.get(callId) ?? callId }),
  })) ?? [{ role: "user", content: firstQueryOf(plan, record) }];
  if (answer !== undefined && !holdsAnswer(own, answer)) {
    // An answer straight after the request would look as if no call had been made.
    if (!plan.messages && shownCalls.length > 0) {
      own.push({ role: "assistant", content: "", calls: shownCalls.map(withoutResult) });
    }
    own.push({ role: "assistant", content: answer });
  }
  return [...(record.history ?? []), ...own];
}
