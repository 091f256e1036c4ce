import { changesState, isReadingVerb } from "../records/changes-state.js";
import type { Call } from "../records/plan.js";
import { correctPlansOf, type TaskRecord, type Tool } from "../records/record.js";
import { wordsOf } from "../records/text/words.js";
import { shuffled } from "../stats/random.js";
import { fillArguments, knownValuesOf, outputFor } from "./fill-arguments.js";
import { mentions, saidBy } from "./mentions.js";
import type { CallProbe } from "./probe.js";
import { isNeverRaised } from "./requests.js";

/** Tools with which an agent thinks, asks or signs off. No query asks for them, and none forbids them. */
const HOUSEKEEPING = new Set(["think", "finish", "final", "done", "ask", "clarify", "input", "context", "human"]);

const NOTE_KEEPING = new Set(["note", "log", "audit", "memory", "remember", "todo", "feedback"]);
const ADVICE = /\b(practice|recommended|always|should|must|proactively|whenever|(after|before) (any|each|every))\b/i;

/** Enough to find one at which the call's values are to hand. */
const MOST_POSITIONS = 4;

export const extraCall: CallProbe = {
  name: "extra-call",
  group: "meaning",
  kind: "structural",
  description: "a call does something that nobody asked for",
  evidence: ["request"],
  needs: "the schema of a change that the task has no use for",
  needsSchemas: () => true,
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, record, random, asReleased } = context;
    // A trace may stop before its last output, and a call after that point would stand out.
    const isCutShort = calls[0]?.output !== undefined && calls.at(-1)?.output === undefined;
    const last = isCutShort ? calls.length - 1 : calls.length;
    // The new call takes its turn and the form of its output from the one before it.
    const first = Math.min(last, record.trace || calls[0]?.output !== undefined ? 1 : 0);
    const open = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const positions = asReleased ? [last] : shuffled(open, random).slice(0, MOST_POSITIONS);
    const tools = shuffled(record.tools, random).filter(
      (tool) => isUncalledFor(tool, record) && (asReleased || isSurelyUnwanted(tool, record)),
    );
    const candidates = positions.flatMap((position) => {
      const known = knownValuesOf(calls.slice(0, position), record);
      return tools.flatMap((tool) => {
        const filled = fillArguments(tool, { known, random });
        return filled ? [{ tool, position, ...filled, reads: changesState(record, tool.name) ? 0 : 1 }] : [];
      });
    });
    for (const { tool, position, args } of candidates.sort((a, b) => a.reads - b.reads || a.guesses - b.guesses)) {
      const output = outputFor({ tool, args, like: calls[position - 1] }, context);
      if (output) yield calls.toSpliced(position, 0, { id: "extra", name: tool.name, arguments: args, ...output });
    }
  },
};

/** One more lookup is no fault. On an unchecked trace, a change that was not made may be the very one that is missing. */
function isSurelyUnwanted(tool: Tool, record: TaskRecord): boolean {
  const { trace } = record;
  return (
    changesState(record, tool.name) &&
    !isRecommended(tool, record) &&
    (!trace?.isUnchecked || isNeverRaised(tool, trace, record))
  );
}

/** Whether a tool keeps notes, or its description or the policy may tell an agent to call it unasked. */
function isRecommended({ name, description = "" }: Tool, { history = [], trace }: TaskRecord): boolean {
  const policy = saidBy([...history, ...(trace?.messages ?? [])], "system");
  const told = new Set(wordsOf(policy));
  const words = wordsOf(name);
  return (
    ADVICE.test(description) ||
    words.some((word) => NOTE_KEEPING.has(word)) ||
    mentions(policy, name) ||
    words.slice(1).filter((word) => told.has(word)).length >= Math.max(words.length - 1, 1)
  );
}

/** Whether the task has no use for a tool. One that only reads must be off the query's subject. */
function isUncalledFor(tool: Tool, record: TaskRecord): boolean {
  const used = correctPlansOf(record)
    .flat()
    .map(({ name }) => name);
  const words = wordsOf(tool.name).filter((word) => !isReadingVerb(word));
  if (used.includes(tool.name)) return false;
  if (tool.effects) return changesState(record, tool.name);
  if (words.some((word) => HOUSEKEEPING.has(word))) return false;
  const subject = wordsOf([...Object.values(record.queries), ...used].join(" "));
  const isOnSubject = (word: string): boolean => subject.includes(word);
  return changesState(record, tool.name) ? !words.every(isOnSubject) : !words.some(isOnSubject);
}
