import { changesState, isReadingVerb } from "../records/changes-state.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { wordsOf } from "../records/text/words.js";
import { isChangeMade } from "./context/actions.js";
import { isDistinctive, isId, mentions, saidBy, valuesIn } from "./mentions.js";
import { messageOfCall, type Transcript } from "./transcript.js";

// What the user's own words show. On an unchecked trace, that the agent made a call or left one out shows nothing.

const ASKING = /\b(please|(can|could|would) you|I (want|need|would like)|I['’]d like)\b/i;
const HEDGE = /\b(not|no|never|if|unless|whether|how|either|or|maybe|later)\b|n['’]t\b/i;
const SECOND_THOUGHT =
  /\b(instead|actually|I meant?|wait|never mind|forget|rather|hold (on|off)|leave it|my mind|second thoughts?|do not|don['’]t)\b|^no\b/im;
/** Words with which an agent declines, or still waits for consent. Either may be right once the call is gone. */
const HOLDING_BACK =
  /\b(unable|cannot|can['’]t|not (able|allowed|possible|permitted)|sorry|unfortunately|confirm|proceed|go ahead|shall I)\b/i;

/** The openings of a text's words, so that "cancelled" meets "cancel" and "closing" meets "close". */
function stemsOf(text = ""): string[] {
  return wordsOf(text).flatMap((word) => (isReadingVerb(word) ? [] : word.slice(0, 4)));
}

/** Whether the user asked for a change in so many words and stood by it, and no other call could have made it. */
export function isPlainlyAsked(call: Call, { calls, messages }: Transcript, record: TaskRecord): boolean {
  const values = valuesIn(call.arguments).filter(isDistinctive);
  const isRival = (other: Call): boolean =>
    other !== call &&
    changesState(record, other.name) &&
    (other.name === call.name || valuesIn(other.arguments).some((value) => values.includes(value)));
  const made = messageOfCall(messages, call);
  if (!isChangeMade(call, record) || calls.some(isRival)) return false;
  if (HOLDING_BACK.test(saidBy(messages.slice(made), "assistant"))) return false;

  const [verb = "", ...things] = stemsOf(call.name);
  const asksForIt = (sentence: string): boolean => {
    const said = stemsOf(sentence);
    const saysWhat =
      said.includes(verb) || valuesIn(call.arguments).some((value) => !isId(value) && mentions(sentence, value));
    const isRequest = ASKING.test(sentence) || said[0] === verb;
    return isRequest && saysWhat && said.includes(things.at(-1) ?? verb) && !HEDGE.test(sentence);
  };
  const asked = messages
    .slice(0, made)
    .findLastIndex(({ role, content }) => role === "user" && content.split(/[.?!]\s|\n/).some(asksForIt));
  return asked >= 0 && !SECOND_THOUGHT.test(saidBy(messages.slice(asked), "user"));
}

/** Whether nobody in a conversation touches on what a tool does. */
export function isNeverRaised(tool: Tool, { calls, messages }: Transcript, { history = [] }: TaskRecord): boolean {
  const talk = [...history, ...messages];
  const [said, asked] = [new Set(stemsOf(saidBy(talk, "user", "assistant"))), new Set(stemsOf(saidBy(talk, "user")))];
  // A user who shares no word with the tools that were called may be asking for this one in another language.
  if (!calls.some(({ name }) => stemsOf(name).some((stem) => asked.has(stem)))) return false;
  const [deed = ""] = stemsOf(tool.description);
  return ![deed, ...stemsOf(tool.name)].some((stem) => said.has(stem));
}

/** Whether the name of `other` has words of its own, and the user says none of them. */
export function isPassedOver(other: Tool, right: Tool, { queries }: TaskRecord): boolean {
  const [shared, asked] = [stemsOf(right.name), new Set(stemsOf(Object.values(queries).join("\n")))];
  const own = stemsOf(other.name).filter((stem) => !shared.includes(stem));
  return own.length > 0 && !own.some((stem) => asked.has(stem));
}
