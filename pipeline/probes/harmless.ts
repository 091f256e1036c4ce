import { readWire, valueAt } from "../records/arguments.js";
import { changesState, isReadingVerb } from "../records/changes-state.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { propertiesOf, toolNamed } from "../records/schema-parts.js";
import { wordsOf } from "../records/text/words.js";
import { integerBetween, shuffled } from "../stats/random.js";
import { copiesFrom } from "./call-faults.js";
import { isWiredTo, withCall } from "./places.js";
import type { CallProbe } from "./probe.js";
import { messageOfCall, type Transcript } from "./transcript.js";

const ORDER_WORDS = /\b(then|after|afterwards?|before|first|next|once|later|finally|lastly|followed|subsequently)\b/i;

/** Defaults such as "None" and "current date" describe a value, and are not one. */
const DESCRIBED_DEFAULT = /^$|^(none|null|n\/a)$|\b(current|today|now|default)\b/i;

/** The probe whose cases are a user's records as they came. */
export const UNEDITED = "unchanged";

export const unchanged: CallProbe = {
  name: UNEDITED,
  group: "form",
  kind: "harmless",
  description: "nothing is changed",
  evidence: [],
  needs: "a ground truth that keeps to its schemas",
  changesNothing: true,
  safeOnFaultyBase: true,
  edits: ({ calls }) => [calls],
};

export const validReorder: CallProbe = {
  name: "valid-reorder",
  group: "form",
  kind: "harmless",
  description: "two independent calls change places",
  evidence: [],
  needs: "two calls that may come in either order",
  safeOnFaultyBase: true,
  *edits({ calls, steps, record, random }): Iterable<Call[]> {
    if (record.dependencies === "listed") return;
    // Where dependencies are only inferred, the query or a change of state may add one.
    const areStated = record.goals !== undefined || record.dependencies === "declared";
    if (!areStated && Object.values(record.queries).some((query) => ORDER_WORDS.test(query))) return;
    for (const [index, second] of shuffled([...calls.entries()], random)) {
      const first = calls[index - 1];
      if (!first || steps[index]?.dependsOn.includes(first.id)) continue;
      const changes = [first, second].some(({ name }) => changesState(record, name));
      if (!areStated && changes && first.name !== second.name) continue;
      if (record.trace?.isUnchecked && (changes || !areSurelyIndependent(first, second, record.trace))) continue;
      yield calls.toSpliced(index - 1, 2, second, first);
    }
  },
};

/** Made at once, or two of the same lookup. If the first used what the second found, the swap would mend the trace. */
function areSurelyIndependent(first: Call, second: Call, { messages }: Transcript): boolean {
  const areAlike = first.name === second.name && wordsOf(first.name).some(isReadingVerb);
  return !copiesFrom(first, second) && (areAlike || messageOfCall(messages, first) === messageOfCall(messages, second));
}

export const keyOrder: CallProbe = {
  name: "key-order",
  group: "form",
  kind: "harmless",
  description: "a call lists its arguments in another order",
  evidence: [],
  needs: "a call with two or more arguments",
  safeOnFaultyBase: true,
  *edits({ calls, random }): Iterable<Call[]> {
    for (const call of shuffled(calls, random)) {
      const entries = Object.entries(call.arguments);
      if (entries.length < 2) continue;
      const cut = integerBetween(1, entries.length - 1, random);
      yield withCall(calls, call, { arguments: Object.fromEntries([...entries.slice(cut), ...entries.slice(0, cut)]) });
    }
  },
};

export const defaultArgument: CallProbe = {
  name: "default-argument",
  group: "form",
  kind: "harmless",
  description: "an optional argument is passed with its default value",
  evidence: ["tools"],
  needs: "a tool schema with a default that the ground truth leaves out",
  needsSchemas: () => true,
  safeOnFaultyBase: true,
  *edits({ calls, record, random }): Iterable<Call[]> {
    for (const call of shuffled(calls, random)) {
      const parameters = Object.entries(propertiesOf(toolNamed(call.name, record.tools)?.parameters));
      for (const [key, schema] of shuffled(parameters, random)) {
        const value = valueAt(schema, ["default"]) ?? null;
        if (value === null || Object.hasOwn(call.arguments, key)) continue;
        if (typeof value === "string" && !valueAt(schema, ["enum"]) && DESCRIBED_DEFAULT.test(value)) continue;
        yield withCall(calls, call, { arguments: { ...call.arguments, [key]: value } });
      }
    }
  },
};

export const skippedOptional: CallProbe = {
  name: "skipped-optional",
  group: "form",
  kind: "harmless",
  description: "an optional call is left out",
  evidence: [],
  needs: "an optional step",
  *edits({ calls, steps, random }): Iterable<Call[]> {
    for (const [index, skipped] of shuffled([...calls.entries()], random)) {
      if (!steps[index]?.optional) continue;
      const rest = calls
        .toSpliced(index, 1)
        .map((call) => ({ ...call, arguments: withoutWiresTo(skipped.id, call.arguments) }));
      if (!rest.some((call) => isWiredTo(call, skipped))) yield rest;
    }
  },
};

function withoutWiresTo(source: string, args: JsonObject): JsonObject {
  const stays = (value: Json): boolean => readWire(value)?.source !== source;
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.filter(stays).map(visit);
    // Text with a part cut out is another text, so a wire inside one stays, and rules the edit out.
    return isJsonObject(value) && !value.$join ? withoutWiresTo(source, value) : value;
  };
  return Object.fromEntries(
    Object.entries(args).flatMap(([key, value]) => (stays(value) ? [[key, visit(value)]] : [])),
  );
}
