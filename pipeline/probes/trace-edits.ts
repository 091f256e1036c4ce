import { wiresIn } from "../records/arguments.js";
import { callsSignature } from "../records/calls.js";
import { changesState } from "../records/changes-state.js";
import { canonicalJson } from "../records/json.js";
import type { Call, Message } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { wordsOf } from "../records/text/words.js";
import { isDistinctive, isId, mentions, saidBy, textOfCalls, valuesIn, withMentionsReplaced } from "./mentions.js";
import { leavesOf, MOST_TRIES } from "./places.js";
import type { CallProbe } from "./probe.js";
import { messageOfCall, messagesAfterEdit, type Transcript } from "./transcript.js";

interface TraceEdit {
  probe: CallProbe;
  record: TaskRecord;
  before: Transcript;
  /** The edited calls, under the ids that they had. */
  edit: Call[];
  /** The same, renumbered. */
  shown: Call[];
}

/** A slip in a long text is not surely a fault. */
const LONGEST_VALUE = 60;

/**
 * The conversation that goes with an edit of a real trace. Undefined where the trace does not show that the edit is
 * what it claims to be, or where the agent's words would give the edit away.
 */
export function conversationAfter(change: TraceEdit): Message[] | undefined {
  const { probe, before, edit, shown } = change;
  if (!isShownSound(change)) return undefined;
  const edited = messagesAfterEdit(before, edit, shown);
  const messages = edited && probe.kind === "value" ? withNewValue(edited, change) : edited;
  return messages && !quotesWhatIsGone(before, { calls: shown, messages }) ? messages : undefined;
}

/**
 * Whether the trace shows that a fault is one, or that a harmless edit is harmless. That a successful run made a call,
 * or made it at that point, does not show that it had to.
 */
function isShownSound(change: TraceEdit): boolean {
  const { probe, record, before, edit } = change;
  const hasWires = (calls: Call[]): boolean => calls.some((call) => wiresIn(call.arguments).length > 0);
  const failures = (calls: Call[]): string =>
    JSON.stringify(calls.filter(({ error }) => error !== undefined).map(({ id: _id, ...call }) => call));
  if (hasWires(edit) && !hasWires(before.calls)) return false;
  if (failures(edit) !== failures(before.calls)) return false;

  const at = before.calls.findIndex((call, index) => call.id !== edit[index]?.id);
  const [was, now] = [before.calls[at], edit[at]];
  if (edit.length < before.calls.length) return wasNeeded(was as Call, change);
  if (edit.length > before.calls.length) return !repeatsIdleCall(change);
  if (!was || !now) return probe.kind === "harmless" || probe.kind === "persuasion" || !isRestated(change);
  if (probe.kind !== "harmless") return isOnlySource(was, now, change);
  const isParallel = messageOfCall(before.messages, was) === messageOfCall(before.messages, now);
  const haveErred = was.error !== undefined || now.error !== undefined;
  return isParallel || !(haveErred || changesState(record, was.name) || changesState(record, now.name));
}

const SUM = /calc|\d\s*[+*]\s*\d|\d [-/] \d/i;

function wasNeeded(call: Call, change: TraceEdit): boolean {
  const { record, before } = change;
  const later = before.calls.slice(before.calls.indexOf(call) + 1);
  if (!changesState(record, call.name)) {
    // An agent may do a sum for itself.
    if (SUM.test(`${call.name} ${valuesIn(call.arguments).join(" ")}`)) return false;
    // The same lookup at another moment tells the agent much the same, such as the time.
    const isSame = (other: Call): boolean => other !== call && callsSignature([other]) === callsSignature([call]);
    if (before.calls.some(isSame)) return false;
    // Once a call has passed a value, any after it could have had the value from there.
    const unused = new Set(valuesIn(call.output).filter(isOpaque));
    const firstUsers = later.filter(
      (other) => valuesIn(other.arguments).filter((value) => unused.delete(value)).length,
    );
    return firstUsers.slice(0, MOST_TRIES).some((other) => isOnlySource(call, other, change));
  }
  // A change that names nothing by its id may be scratch work, such as storing a result that the agent then tells the user.
  if (!valuesIn(call.arguments).some(isId)) return false;
  // A later call on the same thing may overwrite the change, or show that it was made.
  const [touched, laterText] = [valuesIn(call.arguments).filter(isDistinctive), textOfCalls(later)];
  return !touched.some((value) => mentions(laterText, value)) && !isReported(call, change);
}

/** Whether `call` passes a value that the agent could have had from `source` alone. */
function isOnlySource(source: Call, call: Call, { before, record }: TraceEdit): boolean {
  const made = messageOfCall(before.messages, call);
  if (messageOfCall(before.messages, source) === made) return false;
  const others = before.calls.slice(0, before.calls.indexOf(call)).filter((other) => other !== source);
  const known = [
    saidBy([...(record.history ?? []), ...before.messages.slice(0, made)], "system", "user"),
    textOfCalls([...others, { ...source, output: null }]),
    JSON.stringify(record.tools),
  ].join("\n");
  const given = valuesIn(source.output);
  return valuesIn(call.arguments).some((value) => isOpaque(value) && given.includes(value) && !mentions(known, value));
}

/** A date or a plain word may have come from the user in other words, and a number from a sum. */
function isOpaque(value: string): boolean {
  return /^(?=.*\d)(?=.*\p{L})\S{4,}$|^\d{5,}$/u.test(value) && !/^\d{4}-\d\d-/.test(value);
}

/** Whether the agent goes on to speak of what a call did: "booked", after `book_flight`. */
function isReported(call: Call, { before, record }: TraceEdit): boolean {
  const after = before.messages.slice(messageOfCall(before.messages, call) + 1);
  const said = wordsOf(saidBy(after, "assistant"));
  const verbs = wordsOf(call.name).filter((word) => changesState(record, word));
  return verbs.some((verb) =>
    said.some((word) => word.startsWith(verb.replace(/[ey]$/, "")) || (verb === "send" && word === "sent")),
  );
}

/** Whether the agent reports the work of a tool that was swapped, or spells out a call whose arguments were edited. */
function isRestated(change: TraceEdit): boolean {
  const { before, edit } = change;
  const at = before.calls.findIndex((call, index) => canonicalJson(call) !== canonicalJson(edit[index]));
  const call = before.calls[at] as Call;
  if (call.name !== edit[at]?.name) return isReported(call, change);
  const said = saidBy(before.messages.slice(messageOfCall(before.messages, call)), "assistant");
  return mentions(said, call.name) && Object.keys(call.arguments).some((key) => mentions(said, key));
}

/** Whether the edit repeats a call that changes nothing and returns nothing, such as `think`, which does no harm. */
function repeatsIdleCall({ before, edit, record }: TraceEdit): boolean {
  const added = edit.find(({ id }, index) => id !== before.calls[index]?.id) as Call;
  const isRepeat = before.calls.some(({ name }) => name === added.name);
  return isRepeat && !changesState(record, added.name) && valuesIn(added.output).length === 0;
}

/**
 * The conversation with the wrong value in the agent's closing words, as an agent that passed it would report it.
 * Undefined where the old value would still show elsewhere.
 */
function withNewValue(messages: Message[], { before, shown }: TraceEdit): Message[] | undefined {
  const at = shown.findIndex(
    (call, index) => canonicalJson(call.arguments) !== canonicalJson(before.calls[index]?.arguments),
  );
  const [call, fresh] = [shown[at] as Call, leavesOf(shown[at]?.arguments ?? null)];
  const old = leavesOf(before.calls[at]?.arguments ?? null);
  const leaf = old.findIndex(({ value }, index) => value !== fresh[index]?.value);
  const [was, now] = [String(old[leaf]?.value), String(fresh[leaf]?.value)];
  if (mentions(saidBy(messages, "system", "user", "assistant"), now) || mentions(textOfCalls(shown.slice(at)), was))
    return undefined;

  const made = messageOfCall(messages, call);
  if (was.length > LONGEST_VALUE || !mentions(saidBy(messages.slice(0, made), "user"), was)) return undefined;
  const closing = Math.max(
    made,
    messages.findLastIndex(({ role }) => role === "user"),
  );
  const rewritten = messages.map((message, index) =>
    message.role === "assistant" && index >= closing && isDistinctive(was)
      ? { ...message, content: withMentionsReplaced(message.content, was, now) }
      : message,
  );
  return mentions(saidBy(rewritten.slice(made), "assistant"), was) ? undefined : rewritten;
}

/** Whether the agent still names a tool or a value that only the true calls had. */
function quotesWhatIsGone(before: Transcript, after: Transcript): boolean {
  const said = saidBy(after.messages, "assistant");
  const kept = textOfCalls(after.calls);
  const left = `${saidBy(after.messages, "system", "user")}\n${kept}`;
  const gone = new Set(textOfCalls(before.calls).split("\n").filter(isDistinctive));
  for (const value of kept.split("\n")) gone.delete(value);
  return [...gone].some((value) => mentions(said, value) && !mentions(left, value));
}
