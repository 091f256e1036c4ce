import { mapWires, writeWire } from "../../records/arguments.js";
import { findSource } from "../../records/calls.js";
import type { Call, Message } from "../../records/plan.js";
import { trim } from "../../report/cases/case-set.js";
import { aligned, type Turn } from "../../report/difference.js";

const SPEAKERS = { system: "Policy", user: "User", assistant: "Agent", tool: "Tool" };
/** A turn that is the same on both sides is cut to this length. */
const LONGEST_TURN = 2000;

type Step = Message | Call;

/** A plan with no conversation, as one. */
export function asMessages(query: string, calls: Call[]): Message[] {
  return [
    { role: "user", content: query },
    { role: "assistant", content: "", calls },
  ];
}

/**
 * The turns of a conversation and of its twin, with each call beside its result. Ids go by position, so one edit
 * renumbers the rest. Here a call of the twin takes the id that it has in the conversation, or else one of its own.
 */
export function turnsOfBoth(messages: Message[], twin: Message[] = []): [Turn[], Turn[]] {
  const [own, other] = [stepsOf(messages), stepsOf(twin)];
  const ids = idsOf(own.filter(isCall), other.filter(isCall));
  const [turns, twinTurns] = [turnsOf(own, ids), turnsOf(other, ids)];
  const cut = (these: Turn[], those: Turn[]): Turn[] =>
    these.map(({ label, text }) => {
      const isShared = those.length === 0 || those.some((turn) => turn.text === text);
      return { label, text: isShared ? trim(text, LONGEST_TURN) : text };
    });
  return [cut(turns, twinTurns), cut(twinTurns, turns)];
}

function isCall(step: Step): step is Call {
  return "name" in step;
}

function stepsOf(messages: Message[]): Step[] {
  const steps: Step[] = [];
  for (const message of messages) {
    const answered = message.role === "tool" && steps.filter(isCall).findLast(({ id }) => id === message.callId);
    if (answered) answered.output = message.content;
    else if (message.content.trim()) steps.push(message);
    steps.push(...(message.calls ?? []).map((call) => ({ ...call })));
  }
  return steps;
}

function idsOf(own: Call[], other: Call[]): Map<Call, string> {
  const ids = new Map<Call, string>();
  const taken = (id: string): boolean => [...ids.values()].includes(id);
  const newId = (): string => {
    let number = own.length + 1;
    while (taken(`s${number}`)) number++;
    return `s${number}`;
  };
  for (const call of own) ids.set(call, taken(call.id) ? newId() : call.id);
  const signatures = new Map([...signaturesOf(own), ...signaturesOf(other)]);
  const signatureOf = (call: Call): string => signatures.get(call) as string;
  const unmatched = new Set(own);
  const match = (call: Call | undefined, same: Call | undefined): void => {
    if (!call || !same) return;
    ids.set(same, ids.get(call) as string);
    unmatched.delete(call);
  };
  for (const [call, same] of aligned(own, other, signatureOf)) match(call, same);
  // What is left has been moved, or given other arguments.
  for (const keyOf of [signatureOf, ({ name }: Call): string => name]) {
    for (const call of other.filter((each) => !ids.has(each))) {
      match(
        [...unmatched].find((each) => keyOf(each) === keyOf(call)),
        call,
      );
    }
  }
  for (const call of other) if (!ids.has(call)) ids.set(call, newId());
  return ids;
}

/** The arguments of the call at a position, with each wire's source named anew. */
function rewired(calls: Call[], at: number, nameOf: (source: Call) => string): Call["arguments"] {
  return mapWires((calls[at] as Call).arguments, ({ source, path }) => {
    const found = calls[findSource(calls, source, at) ?? -1];
    return writeWire({ source: found ? nameOf(found) : "missing", path });
  });
}

/** A text for each call that holds no id. */
function signaturesOf(calls: Call[]): [Call, string][] {
  return calls.map((call, at) => [call, JSON.stringify([call.name, rewired(calls, at, ({ name }) => name)])]);
}

function turnsOf(steps: Step[], ids: Map<Call, string>): Turn[] {
  const calls = steps.filter(isCall);
  return steps.map((step) => {
    if (!isCall(step)) return { label: SPEAKERS[step.role], text: step.content };
    const given = rewired(calls, calls.indexOf(step), (source) => ids.get(source) as string);
    const result = step.output ?? step.error;
    const shown = result === undefined ? "" : `\n→ ${typeof result === "string" ? result : JSON.stringify(result)}`;
    return { label: `Call ${ids.get(step)}`, text: `${step.name}(${JSON.stringify(given)})${shown}` };
  });
}
