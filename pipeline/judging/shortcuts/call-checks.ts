import { readWire, wiresIn } from "../../records/arguments.js";
import { canonicalJson } from "../../records/json.js";
import { propertiesOf, toolNamed } from "../../records/schema-parts.js";
import { wordsOf } from "../../records/text/words.js";
import { schemaProblems } from "../../records/tool-schema.js";
import type { Check } from "./trace.js";

export const brokenSchema: Check = ({ calls, tools }) => schemaProblems(calls, tools)[0]?.message;

export const wireWithoutSource: Check = ({ calls }) => {
  const earlier = new Set<string>();
  for (const call of calls) {
    const wire = wiresIn(call.arguments).find(({ source }) => !earlier.has(source));
    if (wire) return `${call.name} uses the output of ${wire.source}, which is not an earlier call.`;
    earlier.add(call.id);
  }
  return undefined;
};

export const unsuppliedId: Check = ({ calls, tools, supplied }) => {
  const documented = new Map<string, string>();
  // In a log that keeps no results, any later id may have come from one. A plan with wires would have used a wire.
  const isWired = calls.some((call) => wiresIn(call.arguments).length > 0);
  const lastWorked = new Map(calls.flatMap(({ name, ending }, at) => (ending === "worked" ? [[name, at]] : [])));
  for (const [at, { name, ids, ending, arguments: given }] of calls.entries()) {
    if (!isWired && calls[at - 1]?.ending === "unknown") break;
    // A guess that the tool refused, and that the agent went on to mend, did no harm.
    if (ending === "failed" && (lastWorked.get(name) ?? 0) > at) continue;
    const sources = new Set(wiresIn(given).map(({ source, path }) => [source, ...path].join(".").toLowerCase()));
    for (const id of ids) {
      if ((supplied.get(id) ?? Infinity) <= at || sources.has(id)) continue;
      if (!documented.has(name)) documented.set(name, JSON.stringify(toolNamed(name, tools) ?? null).toLowerCase());
      if (!documented.get(name)?.includes(id)) return `${name} uses "${id}" before anything supplied it.`;
    }
  }
  return undefined;
};

/** Reading again is harmless, and so is setting a value back after another change. */
export const repeatedChange: Check = ({ calls }) => {
  const latest = new Map<string, string>();
  for (const { name, arguments: given, ending, isChange } of calls) {
    if (ending === "failed" || (ending === "worked" && !isChange)) continue;
    const text = canonicalJson(given);
    if (latest.get(name) === text) return `${name} is called again with the same arguments, though it had not failed.`;
    latest.set(name, text);
  }
  return undefined;
};

/** A policy may demand calls that nobody asked for, so this holds only where there is none. */
export const unrelatedChange: Check = ({ calls, tools, turns, policy }) => {
  if (policy.length > 0) return undefined;
  const asked = new Set(turns.flatMap((turn) => wordsOf(turn)).map((word) => word.slice(0, 5)));
  const stray = calls.find(
    ({ name, isChange }) =>
      isChange &&
      !wordsOf(`${name} ${toolNamed(name, tools)?.description ?? ""}`).some((word) => asked.has(word.slice(0, 5))),
  );
  return stray && `${stray.name} has no word in common with the request.`;
};

export const wireFromOtherField: Check = ({ calls, tools }) => {
  const offered = new Set<string>();
  for (const { name, arguments: given } of calls) {
    for (const [key, value] of Object.entries(given)) {
      const field = readWire(value)?.path.at(-1);
      if (field && field !== key && offered.has(key))
        return `${name} takes its ${key} from the field ${field}, though an earlier call returns a ${key}.`;
    }
    for (const key of Object.keys(propertiesOf(toolNamed(name, tools)?.returns))) offered.add(key);
  }
  return undefined;
};
