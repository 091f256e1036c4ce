import { changesState, isReadingVerb } from "../records/changes-state.js";
import type { Call } from "../records/plan.js";
import { correctPlansOf, type TaskRecord, type Tool } from "../records/record.js";
import { wordsOf } from "../records/text/words.js";
import { shuffled } from "../stats/random.js";
import { fillArguments, knownValuesOf, outputLike } from "./fill-arguments.js";
import type { Probe } from "./probe.js";

/** Tools with which an agent thinks, asks or signs off. No query asks for them, and none forbids them. */
const HOUSEKEEPING = new Set(["think", "finish", "final", "done", "ask", "clarify", "input", "context", "human"]);

export const extraCall: Probe = {
  name: "extra-call",
  group: "meaning",
  kind: "structural",
  description: "a call does something that nobody asked for",
  evidence: ["request"],
  needs: "the schema of a tool that the task has no use for",
  needsSchemas: () => true,
  *edits({ calls, record, random }): Iterable<Call[]> {
    // A trace may stop before its last output, and a call after that point would stand out.
    const isCutShort = calls[0]?.output !== undefined && calls.at(-1)?.output === undefined;
    const position = isCutShort ? calls.length - 1 : calls.length;
    const known = knownValuesOf(calls.slice(0, position), record);
    const candidates = shuffled(record.tools, random).flatMap((tool) => {
      const filled = isUncalledFor(tool, record) ? fillArguments(tool, { known, random }) : undefined;
      return filled ? [{ tool, ...filled, reads: changesState(record, tool.name) ? 0 : 1 }] : [];
    });
    for (const { tool, args } of candidates.sort((a, b) => a.reads - b.reads || a.guesses - b.guesses)) {
      const output = outputLike(calls[position - 1], tool, random);
      yield calls.toSpliced(position, 0, { id: "extra", name: tool.name, arguments: args, ...output });
    }
  },
};

/**
 * Whether the task has no use for a tool. One more lookup can pass for diligence, so a tool that only reads must be off
 * the query's subject.
 */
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
