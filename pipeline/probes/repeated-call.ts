import { changesState } from "../records/changes-state.js";
import { isJsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { wordsOf } from "../records/text/words.js";
import { shuffled } from "../stats/random.js";
import { freshId, hasSucceeded, isIdKey, isSurelyChange } from "./context/actions.js";
import { isId, mentions, valuesIn } from "./mentions.js";
import type { CallProbe, EditContext } from "./probe.js";

/** Words with which a user may have asked for the same thing to be done again. */
const TWICE = /\b(twice|two|2|both|again|double|times)\b/i;
/** Each call makes, pays or sends one more. To set, cancel or delete a thing again leaves it as it was. */
const ADDING_VERBS = new Set(
  "book buy charge create issue notify order pay place post purchase refund rent reserve sell send submit transfer".split(
    " ",
  ),
);
/** In a name, these mark a lookup whose noun reads as a verb, or something of which a second costs nobody anything. */
const IDLE =
  /\b(status|detail|info|history|search|todo|plan|note|log|memory|session|token|directory|folder|file|chart|query)\b/;

export const repeatedCall: CallProbe = {
  name: "repeated-call",
  group: "form",
  kind: "structural",
  description: "a call is made twice",
  evidence: [],
  needs: "a call that does harm the second time, such as a payment, a booking or a message",
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, record, random, asReleased } = context;
    if (!asReleased && record.trace && TWICE.test(record.queries.default ?? "")) return;
    const candidates = shuffled(calls, random).filter((call) => asReleased || harmsTwice(call, record));
    // Most plans end in a change, and a doubled last call would be a pattern.
    const rank = (call: Call): number => Number(asReleased ? changesState(record, call.name) : call !== calls.at(-1));
    for (const call of candidates.sort((a, b) => rank(b) - rank(a))) {
      const repeat = asReleased ? call : withNewIds(call, context);
      yield calls.toSpliced(calls.indexOf(call) + 1, 0, { ...repeat, id: "repeat" });
    }
  },
};

function harmsTwice(call: Call, record: TaskRecord): boolean {
  const words = wordsOf(call.name);
  const verb = words.find((word) => changesState(record, word)) ?? "";
  // A second try after a failure is no fault.
  const hasFailed = (call.error ?? call.output) !== undefined && !hasSucceeded(call);
  const isGuarded = Object.keys(call.arguments).some((key) => /idempoten|dedup/i.test(key));
  return (
    ADDING_VERBS.has(verb) && isSurelyChange(call, record) && !IDLE.test(words.join(" ")) && !hasFailed && !isGuarded
  );
}

/** A second booking has an id of its own. With the same one, the tool would seem to have ignored the repeat. */
function withNewIds(call: Call, { calls, record, random }: EditContext): Call {
  const { output } = call;
  const earlier = calls.slice(0, calls.indexOf(call)).map((other) => other.output ?? null);
  const known = valuesIn([call.arguments, ...earlier]).join("\n");
  const next = (id: string): string => {
    if (mentions(known, id)) return id;
    if (/^\d{1,15}$/.test(id)) return String(Number(id) + 1);
    return freshId(id, record.trace ?? { calls, messages: [] }, random) ?? id;
  };
  if (typeof output === "string") {
    const text = output
      .replace(/(?<=\bid\W{1,4})\d+\b/gi, next)
      .replace(/[\w-]+/g, (word) => (isId(word) ? next(word) : word));
    return { ...call, output: text };
  }
  if (!isJsonObject(output)) return call;
  const fields = Object.entries(output).map(([key, value]) => {
    if (!isIdKey(key) || /status|error/i.test(key)) return [key, value];
    if (typeof value === "number") return [key, Number(next(String(value)))];
    return [key, typeof value === "string" ? next(value) : value];
  });
  return { ...call, output: Object.fromEntries(fields) };
}
