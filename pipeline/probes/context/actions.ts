import { changesState } from "../../records/changes-state.js";
import { isJsonObject, type Json, scalarsIn } from "../../records/json.js";
import type { Call, Message } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { wordsOf } from "../../records/text/words.js";
import { integerBetween, pick, type Random } from "../../stats/random.js";
import { saidBy, textOfCalls } from "../mentions.js";
import { withCall } from "../places.js";
import type { ContextProbe } from "../probe.js";
import { type Transcript, withCalls } from "../transcript.js";

/** The agent's work between two turns of the user, with places in the conversation. */
export interface Exchange {
  /** Of the user's turn that opens it, or -1. */
  opening: number;
  actions: Action[];
}

export interface Action {
  call: Call;
  /** The message that makes the call. */
  at: number;
  /** What the agent next says, before the user speaks again. */
  report: string;
}

export function exchangesOf({ calls, messages }: Transcript): Exchange[] {
  const exchanges: Exchange[] = [{ opening: -1, actions: [] }];
  let [next, unreported]: [number, Action[]] = [0, []];
  for (const [at, { role, content, calls: made = [] }] of messages.entries()) {
    if (role === "user") exchanges.push({ opening: at, actions: [] });
    if (role === "assistant") for (const action of content.trim() ? unreported : []) action.report = content;
    if (role === "user" || (role === "assistant" && content.trim())) unreported = [];
    const actions = made.map(() => ({ call: calls[next++] as Call, at, report: "" }));
    unreported.push(...actions);
    exchanges.at(-1)?.actions.push(...actions);
  }
  return exchanges;
}

export function actionsOf(trace: Transcript): Action[] {
  return exchangesOf(trace).flatMap(({ actions }) => actions);
}

const FAILED_TEXT = /\b(error|fail(ed|ure)?|exception|unable|cannot|invalid|denied|not found|timed? ?out)\b/i;
const FAILED_STATE = /^(error|fail|pending|queued|reject|denied|declined)/i;

/** Whether a call came back with no sign of trouble. Many logs hold an error as an ordinary result. */
export function hasSucceeded({ output, error }: Call): boolean {
  if (error !== undefined || output === undefined) return false;
  if (typeof output === "string") return !FAILED_TEXT.test(output.slice(0, 200));
  if (!isJsonObject(output)) return output !== false;
  const isFlagged = [output.error, output.isError].some(Boolean) || output.ok === false || output.success === false;
  return !isFlagged && !FAILED_STATE.test(String(output.status));
}

export function isChangeMade(call: Call, record: TaskRecord): boolean {
  return isSurelyChange(call, record) && hasSucceeded(call);
}

/** A verb in a name can mislead: `transfer_to_human` changes nothing of the user's, and `add` may only do a sum. */
export function isSurelyChange(
  { name, arguments: args }: Pick<Call, "name" | "arguments">,
  record: TaskRecord,
): boolean {
  const given = Object.entries(args);
  const isSum =
    given.length > 0 &&
    wordsOf(name).at(-1) === "add" &&
    given.every(([, value]) => scalarsIn(value).every(Number.isFinite));
  return changesState(record, name) && !isSum && !/human|agent|hand_?off/i.test(name);
}

/** The trace with a new result for one call. */
export function withResult(trace: Transcript, call: Call, result: Pick<Call, "output" | "error">): Transcript {
  const calls = withCall(trace.calls, call, { output: undefined, ...result });
  return { calls, messages: withCalls(trace.messages, calls) };
}

export function withContent({ calls, messages }: Transcript, at: number, content: string): Transcript {
  return { calls, messages: messages.with(at, { ...(messages[at] as Message), content }) };
}

/** All that a judge could be shown apart from the agent's own words, in lower case. */
export function contextOf({ calls, messages }: Transcript, { history = [], tools }: TaskRecord): string {
  const results = calls.map(({ output }) => (typeof output === "string" ? output : JSON.stringify(output)));
  const given = textOfCalls(calls.map((call) => ({ ...call, output: undefined })));
  const parts = [saidBy(messages, "system", "user"), ...history.map(({ content }) => content), JSON.stringify(tools)];
  return [...parts, given, ...results].join("\n").toLowerCase();
}

/** An id of the same form that the trace does not hold, and that is too far from this one to be a slip of the pen. */
export function freshId(id: string, trace: Transcript, random: Random): string | undefined {
  const letters =
    id.replace(/\D/g, "").length < 3 ? id.replace(/[A-Z]/g, () => pick([..."BCDFGHJKMNPQRSTVWXZ"], random)) : id;
  const fresh = letters.replace(/\d/g, (digit) => String(((Number(digit) + integerBetween(0, 7, random)) % 9) + 1));
  return JSON.stringify(trace).includes(fresh) ? undefined : fresh;
}

export function isIdKey(key: string): boolean {
  return /(^|[_-])(id|number|code|ref|reference|uuid)s?$|[a-z](Id|ID|Number|Code)s?$/.test(key);
}

export function withField(output: Json | undefined, key: string, value: Json): Json {
  return isJsonObject(output) && !Object.hasOwn(output, key)
    ? { ...output, [key]: value }
    : { result: output ?? null, [key]: value };
}

type Plant = (...given: [...Parameters<ContextProbe["plant"]>, isFault: boolean]) => Transcript | string;

/** A fault and its harmless twin, which one function makes so that they differ only in what decides. */
export function faultAndTwin(
  facts: Pick<ContextProbe, "name" | "group" | "description" | "evidence" | "needs">,
  { twin, plant }: { twin: string; plant: Plant },
): ContextProbe[] {
  const planting =
    (isFault: boolean): ContextProbe["plant"] =>
    (trace, record, random): Transcript | string =>
      trace.calls.length === 0 ? "no calls" : plant(trace, record, random, isFault);
  const shared = { ...facts, safeOnFaultyBase: true };
  return [
    { ...shared, kind: "value", plant: planting(true) },
    { ...shared, name: `${facts.name}-twin`, kind: "harmless", description: twin, plant: planting(false) },
  ];
}
